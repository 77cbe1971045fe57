package dev.plumbline.estimation;

import dev.plumbline.support.Words;

/** Something wrong with an estimate, and the best status that it allows. Later releases may add more. */
public enum Reason {
    NO_DATA(Status.INVALID, "No fresh sample from the board. Check its cable and power."),
    STUCK(Status.INVALID, "The sensor repeats one reading. Check its wiring and reset it."),
    NO_GRAVITY(
            Status.INVALID,
            "The accelerometer does not show gravity. Check its unit, and that gravity is not removed."),
    TILT_UNKNOWN(Status.INVALID, "Tilt is too uncertain to show. Hold steady until it recovers."),
    TILT_UNCERTAIN(Status.DEGRADED, "Tilt is uncertain. It firms up at rest, or with a speed input."),
    GYRO_CLIPPED(Status.DEGRADED, "The gyro reached the end of its range. Set a wider range."),
    ACCEL_CLIPPED(Status.OK, "The accelerometer reached the end of its range. Set a wider range, or damp the mount."),
    GAP(Status.DEGRADED, "Samples were missing. Check the link."),
    LOW_RATE(Status.DEGRADED, "Samples come too slowly to follow motion. Send at least 10 a second; 100 is better."),
    MODEL_MISFIT(Status.INVALID, "No kind of motion explains the readings. Check the units and the mount."),
    GYRO_MISMATCH(Status.INVALID, "The gyro does not follow gravity's turning. Check its unit, the rate and the axes."),
    AIRSPEED_LOST(Status.OK, "Airspeed has stopped or is not believable, so speed is estimated. Check the pitot."),
    GNSS_LOST(Status.OK, "Ground speed has stopped or is not believable. Check the receiver and its view of the sky."),
    MAG_DISTURBED(
            Status.OK,
            "The magnetic field is disturbed, so heading runs on the gyro. Move away from iron, or calibrate."),
    MAG_LOST(Status.OK, "The magnetometer has stopped, so heading runs on the gyro."),
    LATE(
            Status.INVALID,
            "Samples were held up, and are of the past. If it lasts, raise the baud rate, lower the sample rate, or check the network."),
    BAD_CLOCK(Status.INVALID, "The samples' times have frozen, or leap by over 2 s each. They must be in seconds."),
    GARBLED(
            Status.INVALID,
            "The readings leap about as no motion makes them. Check the wiring, and the order of the bytes."),
    WRONG_RANGE(
            Status.INVALID,
            "The readings are twice too large or more, as when a dip in power resets the chip's ranges. Restart the board, and check its supply."),
    GX_FAILED(
            Status.INVALID,
            "The gyro's x axis is dead, stuck or at its rail. If a restart does not cure it, replace the chip."),
    GY_FAILED(
            Status.INVALID,
            "The gyro's y axis is dead, stuck or at its rail. If a restart does not cure it, replace the chip."),
    GZ_FAILED(
            Status.INVALID,
            "The gyro's z axis is dead, stuck or at its rail. If a restart does not cure it, replace the chip."),
    AX_FAILED(
            Status.INVALID,
            "The accelerometer's x axis is dead, stuck or at its rail. If a restart does not cure it, replace the chip."),
    AY_FAILED(
            Status.INVALID,
            "The accelerometer's y axis is dead, stuck or at its rail. If a restart does not cure it, replace the chip."),
    AZ_FAILED(
            Status.INVALID,
            "The accelerometer's z axis is dead, stuck or at its rail. If a restart does not cure it, replace the chip."),
    HEADING_LOST(Status.OK, "The true heading has stopped or is not believable. Check its source.");

    private final Status allows;
    private final String explanation;
    private final String word = Words.of(this);

    Reason(Status allows, String explanation) {
        this.allows = allows;
        this.explanation = explanation;
    }

    /** The best status that an estimate with this reason can have. */
    public Status allows() {
        return allows;
    }

    /** The cause and the cure, in plain words. */
    public String explanation() {
        return explanation;
    }

    /** As the outputs spell it. */
    public String word() {
        return word;
    }
}
