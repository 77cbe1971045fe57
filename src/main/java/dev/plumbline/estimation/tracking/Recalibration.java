package dev.plumbline.estimation.tracking;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Lets a filter outlive a change of mounting or of the gyro's offset. It goes on in the axes and with the offset that it
 * began with, so nothing that it knows is disturbed, and its estimates are converted on their way out.
 */
final class Recalibration implements Stateful {
    private final Quat filterFromSensor;
    private final Quat filterFromBody = new Quat();

    /** What the calibration now takes off the gyro beyond what it did at first, in the filter's axes. */
    private final Vec3 gyroOffset = new Vec3();

    private final Estimate converted = new Estimate();
    private final Mat3 matrix = new Mat3();
    private boolean active;

    Recalibration(Quat frdFromSensor) {
        filterFromSensor = frdFromSensor;
    }

    /** The new mounting, and how much more now comes off the gyro, in the sensor's axes. */
    void change(Quat frdFromSensor, Vec3 moreOffset) {
        filterFromBody.set(frdFromSensor).invert().premultiply(filterFromSensor);
        gyroOffset.add(moreOffset.rotate(filterFromSensor));
        active = true;
    }

    /** Turns a vector, in place, from the sensor's axes to the filter's. */
    Vec3 fromSensor(Vec3 vector) {
        return vector.rotate(filterFromSensor);
    }

    /** Puts the offset back. */
    void undo(Reading reading) {
        if (active) {
            reading.rate.add(gyroOffset);
        }
    }

    Estimate convert(Estimate own) {
        if (!active) {
            return own;
        }
        Estimate e = converted.copyFrom(own);
        e.nedFromBody.multiply(filterFromBody);
        e.rate.rotateBack(filterFromBody);
        e.force.rotateBack(filterFromBody);
        e.field.rotateBack(filterFromBody);
        e.dampedRate.rotateBack(filterFromBody);
        e.dampedForce.rotateBack(filterFromBody);
        e.bias.subtract(gyroOffset).rotateBack(filterFromBody);
        e.hardIron.rotateBack(filterFromBody);
        matrix.set(filterFromBody);
        e.hardIronSigma.set(sigma(own, 0), sigma(own, 1), sigma(own, 2));
        return e;
    }

    private double sigma(Estimate own, int axis) {
        double variance = 0;
        for (int i = 0; i < 3; i++) {
            double part = matrix.get(i, axis) * own.hardIronSigma.get(i);
            variance += part * part;
        }
        return Math.sqrt(variance);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("filter from sensor", filterFromSensor);
        state.part("filter from body", filterFromBody);
        state.part("gyro offset", gyroOffset);
        active = state.value("active", active);
    }
}
