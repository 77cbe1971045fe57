package dev.plumbline.device.i2c;

import dev.plumbline.framing.WireWriter;
import dev.plumbline.support.Notices;
import org.jspecify.annotations.Nullable;

/** The barometer, and a pitot if there is one. Neither has a queue, so their readings belong to the newest sample. */
final class AirSensors {
    private static final long PERIOD_MICROS = 40_000;

    private final Barometer barometer;
    private final @Nullable Ms4525 sensor;
    private final Pitot pitot;
    private final Notices notices;
    private long nextMicros;

    AirSensors(Barometer barometer, @Nullable Ms4525 sensor, Pitot pitot, Notices notices) {
        this.barometer = barometer;
        this.sensor = sensor;
        this.pitot = pitot;
        this.notices = notices;
    }

    void feel(short[] gyro, double countsPerDegree) {
        pitot.feel(gyro, countsPerDegree);
    }

    /** Writes their frames, if they are due at that time. */
    void read(long micros, WireWriter writer) {
        if (micros < nextMicros) {
            return;
        }
        nextMicros = micros + PERIOD_MICROS;
        double pascals = barometer.read();
        if (Double.isNaN(pascals)) {
            return;
        }
        writer.pressure(pascals);
        if (sensor != null && sensor.read()) {
            boolean zeroed = pitot.isZeroed();
            double speed = pitot.trueAirspeed(sensor.pascals(), pascals, sensor.celsius());
            if (!Double.isNaN(speed)) {
                writer.speeds(speed, Double.NaN, Double.NaN);
            }
            if (!zeroed && pitot.isZeroed()) {
                notices.say("the pitot has been zeroed at rest");
            }
        }
    }
}
