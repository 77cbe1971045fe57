package dev.plumbline.input.binary;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.LoggedAttitude;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.Scales;
import dev.plumbline.input.judge.CompassReadings;
import dev.plumbline.support.Words;

/** Turns the oldest reading of a series into a sample or an event, in SI units, and hands it on. */
final class Delivery {
    /** In Pa. Beyond these it is a depth gauge, or a pitot's difference. */
    private static final double LEAST_PRESSURE = 1000;

    private static final double MOST_PRESSURE = 120_000;

    private static final Quat NED_FROM_ENU = new Quat().set(0, Math.sqrt(0.5), Math.sqrt(0.5), 0);

    private final DecoderOutput out;
    private final LogFacts facts;
    private final ImuReading how;
    private final ImuSample sample = new ImuSample();
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();
    private final LoggedAttitude attitude = new LoggedAttitude();
    private Scales scales;
    private boolean knowsCompassUnit;

    Delivery(DecoderOutput out, LogFacts facts, ImuReading how, ReadingOptions options) {
        this.out = out;
        this.facts = facts;
        this.how = how;
        scales = how.scales();
        knowsCompassUnit = facts.isAutopilot() || options.magUnit() != null;
    }

    void countDamage(long places) {
        out.count(InputFault.BAD_FRAME, places);
    }

    /** The time is on the samples' clock, or NaN. A compass's reading joins the next sample. */
    void deliver(Series from, double time) {
        double x = from.get(0, LogMessage.VECTOR);
        double y = from.get(0, LogMessage.VECTOR + 1);
        double z = from.get(0, LogMessage.VECTOR + 2);
        switch (from.kind) {
            case IMU -> {
                double clipped = from.get(0, LogMessage.CLIPPED);
                sample.clipped(false, false);
                scales.gyro(sample, x, y, z);
                scales.accel(
                        sample,
                        from.get(0, LogMessage.ACCEL),
                        from.get(0, LogMessage.ACCEL + 1),
                        from.get(0, LogMessage.ACCEL + 2));
                sample.clipped(
                        sample.gyroClipped() || clipped == 1 || clipped == 3, sample.accelClipped() || clipped >= 2);
                attitude(from, time);
                out.sample(
                        sample.temperature(from.get(0, LogMessage.TEMPERATURE)).time(time));
                sample.at(Double.NaN);
            }
            case COMPASS -> {
                double size = Math.sqrt(x * x + y * y + z * z);
                if (size > 0) {
                    findCompassUnit(size);
                    scales.mag(sample, x, y, z);
                }
            }
            case FIX, VELOCITY -> fix(from, time);
            case AIRSPEED -> out.accept(air.set(time, x));
            case PRESSURE -> {
                if (x > LEAST_PRESSURE && x < MOST_PRESSURE) {
                    out.accept(pressure.set(time, x));
                }
            }
            case ATTITUDE -> attitude(from, time);
        }
    }

    private void findCompassUnit(double size) {
        if (!knowsCompassUnit) {
            knowsCompassUnit = true;
            scales = new Scales(scales.time(), scales.gyro(), scales.accel(), compassUnit(size), scales.magAxes());
        }
    }

    private Unit compassUnit(double size) {
        Unit unit = CompassReadings.unit(size, facts.compassUnit());
        if (unit.equals(Scales.UNKNOWN)) {
            out.say(Words.format(
                    "the compass reads %.3g, which fits no unit, so it is left out; give --mag-unit", size));
        } else if (!unit.equals(facts.compassUnit())) {
            out.say("the compass is not in tesla, as it should be; by its size it is taken to be in " + unit
                    + ", which --mag-unit overrides");
        }
        return unit;
    }

    private void attitude(Series from, double time) {
        Quat rotation = attitude.rotation.set(
                from.get(0, LogMessage.ROTATION),
                from.get(0, LogMessage.ROTATION + 1),
                from.get(0, LogMessage.ROTATION + 2),
                from.get(0, LogMessage.ROTATION + 3));
        if (Math.abs(rotation.dot(rotation) - 1) < 0.1) {
            boolean turned = from.kind == Series.Kind.IMU && how.eastNorthUp();
            if (turned) {
                rotation.premultiply(NED_FROM_ENU);
            }
            rotation.normalize();
            attitude.northEastDown = turned || from.kind == Series.Kind.ATTITUDE;
            attitude.time(time);
            out.accept(attitude);
        }
    }

    private void fix(Series from, double time) {
        out.accept(fix.at(time)
                .position(from.get(0, LogMessage.POSITION), from.get(0, LogMessage.POSITION + 1))
                .altitude(from.get(0, LogMessage.POSITION + 2))
                .groundSpeed(from.get(0, LogMessage.VELOCITY))
                .track(from.get(0, LogMessage.VELOCITY + 1))
                .verticalSpeed(from.get(0, LogMessage.VELOCITY + 2))
                .quality(quality((int) from.get(0, LogMessage.RECEIVER)))
                .satellites(from.get(0, LogMessage.RECEIVER + 1))
                .hdop(from.get(0, LogMessage.RECEIVER + 2))
                .utc(from.get(0, LogMessage.UTC)));
    }

    private static FixQuality quality(int fixType) {
        return switch (fixType) {
            case 2 -> FixQuality.FIX_2D;
            case 3 -> FixQuality.FIX_3D;
            case 4 -> FixQuality.DIFFERENTIAL;
            case 5 -> FixQuality.RTK_FLOAT;
            case 6 -> FixQuality.RTK_FIXED;
            default -> FixQuality.UNKNOWN;
        };
    }
}
