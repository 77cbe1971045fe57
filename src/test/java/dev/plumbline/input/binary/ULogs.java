package dev.plumbline.input.binary;

import static dev.plumbline.input.binary.Rocking.AIRSPEED;
import static dev.plumbline.input.binary.Rocking.ALTITUDE;
import static dev.plumbline.input.binary.Rocking.CLIMB;
import static dev.plumbline.input.binary.Rocking.EAST;
import static dev.plumbline.input.binary.Rocking.EVERY;
import static dev.plumbline.input.binary.Rocking.HERTZ;
import static dev.plumbline.input.binary.Rocking.LATITUDE;
import static dev.plumbline.input.binary.Rocking.LONGITUDE;
import static dev.plumbline.input.binary.Rocking.NORTH;
import static dev.plumbline.input.binary.Rocking.PASCALS;
import static dev.plumbline.input.binary.Rocking.UTC;
import static dev.plumbline.input.binary.Rocking.accel;
import static dev.plumbline.input.binary.Rocking.field;
import static dev.plumbline.input.binary.Rocking.gyro;
import static dev.plumbline.input.binary.Rocking.micros;
import static dev.plumbline.input.binary.Rocking.roll;
import static dev.plumbline.input.binary.Rocking.slowStep;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** Writes ULog. The older layout has the compass and barometer inside sensor_combined, and whole-number positions. */
final class ULogs {
    private ULogs() {}

    static byte[] message(char type, Bytes body) {
        return new Bytes()
                .whole(2, body.size())
                .whole(1, type)
                .raw(body.array())
                .array();
    }

    static byte[] header(long incompatibleFlags, long appendedAt) {
        return new Bytes()
                .text("ULog")
                .whole(1, 1, 0x12, 0x35, 1)
                .whole(8, 0)
                .raw(message('B', new Bytes().whole(8, 0, incompatibleFlags, appendedAt, 0, 0)))
                .array();
    }

    static void write(OutputStream out, int steps, boolean old, int vehicleType) throws IOException {
        out.write(header(0, 0));
        String slower = "int32_t magnetometer_timestamp_relative;float[3] magnetometer_ga;"
                + "int32_t baro_timestamp_relative;float baro_alt_meter;";
        String place = old
                ? "int32_t lat;int32_t lon;int32_t alt;"
                : "double latitude_deg;double longitude_deg;double altitude_msl_m;";
        List<String> formats = List.of(
                "sensor_combined:uint64_t timestamp;float[3] gyro_rad;pair[2] nested;float[3] accelerometer_m_s2;"
                        + (old ? slower : "") + "uint8_t[4] _padding0;",
                "vehicle_gps_position:uint64_t timestamp;uint64_t time_utc_usec;" + place
                        + "float vel_n_m_s;float vel_e_m_s;float vel_d_m_s;uint8_t fix_type;uint8_t satellites_used;",
                "vehicle_attitude:uint64_t timestamp;float[4] q;",
                "airspeed:uint64_t timestamp;float indicated_airspeed_m_s;float true_airspeed_m_s;",
                "vehicle_magnetometer:uint64_t timestamp;float[3] magnetometer_ga;",
                "vehicle_air_data:uint64_t timestamp;float baro_pressure_pa;",
                "vehicle_imu:uint64_t timestamp;float[3] delta_angle;float[3] delta_velocity;"
                        + "uint16_t delta_angle_dt;uint16_t delta_velocity_dt;");
        for (String format : formats) {
            out.write(message('F', new Bytes().text(format)));
        }
        out.write(message('F', new Bytes().text("pair:uint8_t a;uint8_t b;")));
        out.write(message('P', new Bytes().whole(1, 16).text("int32_t MAV_TYPE").whole(4, vehicleType)));
        for (int id = 0; id < formats.size(); id++) {
            String name = formats.get(id).replaceFirst(":.*", "");
            out.write(message(
                    'A', new Bytes().whole(1, id == 6 ? 1 : 0).whole(2, id).text(name)));
        }
        for (int step = 0; step < steps; step++) {
            Bytes imu = data(0, step).floats(gyro(step)).whole(4, 0).floats(accel(step));
            if (old) {
                long age = -(step % EVERY) * (1_000_000L / HERTZ);
                imu.whole(4, age)
                        .floats(field(step - step % EVERY, 100))
                        .whole(4, age)
                        .floats(540.35);
            }
            out.write(message('D', imu));
            if (slowStep(step) >= 0) {
                writeSlower(out, slowStep(step), old);
            }
        }
    }

    private static void writeSlower(OutputStream out, int step, boolean old) throws IOException {
        Bytes fix = data(1, step).whole(8, UTC * 1_000_000);
        if (old) {
            fix.whole(4, Math.round(LATITUDE * 1e7), Math.round(LONGITUDE * 1e7), Math.round(ALTITUDE * 1e3));
        } else {
            fix.doubles(LATITUDE, LONGITUDE, ALTITUDE);
            out.write(message('D', data(4, step).floats(field(step, 100))));
            out.write(message('D', data(5, step).floats(PASCALS)));
            out.write(
                    message('D', data(6, step).floats(0.002, 0, 0, 0, 0, -0.04).whole(2, 4000, 4000)));
        }
        out.write(message('D', fix.floats(NORTH, EAST, -CLIMB).whole(1, 4, 12)));
        out.write(message('D', data(2, step).floats(Math.cos(roll(step) / 2), Math.sin(roll(step) / 2), 0, 0)));
        out.write(message('D', data(3, step).floats(0, AIRSPEED)));
    }

    private static Bytes data(int id, int step) {
        return new Bytes().whole(2, id).whole(8, micros(step));
    }
}
