package dev.plumbline.input.binary;

import static dev.plumbline.input.binary.Rocking.AIRSPEED;
import static dev.plumbline.input.binary.Rocking.ALTITUDE;
import static dev.plumbline.input.binary.Rocking.CLIMB;
import static dev.plumbline.input.binary.Rocking.EAST;
import static dev.plumbline.input.binary.Rocking.GPS_MILLIS;
import static dev.plumbline.input.binary.Rocking.GPS_WEEK;
import static dev.plumbline.input.binary.Rocking.LATITUDE;
import static dev.plumbline.input.binary.Rocking.LONGITUDE;
import static dev.plumbline.input.binary.Rocking.NORTH;
import static dev.plumbline.input.binary.Rocking.PASCALS;
import static dev.plumbline.input.binary.Rocking.accel;
import static dev.plumbline.input.binary.Rocking.field;
import static dev.plumbline.input.binary.Rocking.gyro;
import static dev.plumbline.input.binary.Rocking.micros;
import static dev.plumbline.input.binary.Rocking.roll;
import static dev.plumbline.input.binary.Rocking.slowStep;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes ArduPilot's logs, binary or text. The older layout has times in ms, and a message for each instance. The second
 * IMU is the primary, and the first reads a constant.
 */
final class DataFlashLogs {
    private static final double TRIM = 0.05;

    /** Equivalent airspeed for each unit of true, from the standard atmosphere's density at the logs' pressure. */
    private static final double THINNESS = 0.97424;

    private final OutputStream out;
    private final boolean text;
    private final boolean old;
    private final List<String> names = new ArrayList<>();
    private final List<String> letters = new ArrayList<>();

    DataFlashLogs(OutputStream out, boolean text, boolean old) {
        this.out = out;
        this.text = text;
        this.old = old;
    }

    void write(int steps, String firmware, Map<String, Double> parameters) throws IOException {
        String time = old ? "TimeMS" : "TimeUS";
        String t = old ? "I" : "Q";
        String imu = ",GyrX,GyrY,GyrZ,AccX,AccY,AccZ";
        declare("FMT", "BBnNZ", "Type,Length,Name,Format,Columns");
        declare("PARM", "Nf", "Name,Value");
        declare("MSG", "Z", "Message");
        declare("IMU", t + (old ? "" : "B") + "ffffff", time + (old ? "" : ",I") + imu);
        declare("IMU2", t + "ffffff", time + imu);
        declare("MAG", t + "hhh", time + ",MagX,MagY,MagZ");
        declare("BARO", t + "f", time + ",Press");
        declare("ARSP", t + "f", time + ",Airspeed");
        declare("ATT", t + "ccC", time + ",Roll,Pitch,Yaw");
        declare(
                "GPS",
                t + "BIHBLLefff",
                (old ? "T,Status,TimeMS,Week" : "TimeUS,Status,GMS,GWk") + ",NSats,Lat,Lng,Alt,Spd,GCrs,VZ");
        put("MSG", firmware);
        put("PARM", "INS_USE", 0);
        put("PARM", "AHRS_TRIM_X", TRIM);
        for (Map.Entry<String, Double> parameter : parameters.entrySet()) {
            put("PARM", parameter.getKey(), parameter.getValue());
        }
        for (int step = 0; step < steps; step++) {
            double[] g = gyro(step);
            double[] a = accel(step);
            if (old) {
                put("IMU", time(step), 0.5, 0, 0, 0, 0, -10);
                put("IMU2", time(step), g[0], g[1], g[2], a[0], a[1], a[2]);
            } else {
                put("IMU", time(step), 0, 0.5, 0, 0, 0, 0, -10);
                put("IMU", time(step), 1, g[0], g[1], g[2], a[0], a[1], a[2]);
            }
            if (slowStep(step) >= 0) {
                writeSlower(slowStep(step));
            }
        }
    }

    private void writeSlower(int step) throws IOException {
        double[] m = field(step, 0.1);
        long t = time(step);
        double track = Math.toDegrees(Math.atan2(EAST, NORTH));
        put("MAG", t, m[0], m[1], m[2]);
        put("BARO", t, PASCALS);
        put("ARSP", t, AIRSPEED * THINNESS);
        put("ATT", t, Math.toDegrees(roll(step) - TRIM), 0, 0);
        put("GPS", t, 4, GPS_MILLIS, GPS_WEEK, 12, LATITUDE, LONGITUDE, ALTITUDE, 0.05, track, -CLIMB);
    }

    private long time(int step) {
        return micros(step) / (old ? 1000 : 1);
    }

    private void declare(String name, String format, String columns) throws IOException {
        names.add(name);
        letters.add(format);
        put(
                "FMT",
                127 + names.size(),
                3 + format.chars().map(DataFlashLogs::size).sum(),
                name,
                format,
                columns);
    }

    private static int size(int letter) {
        return switch (letter) {
            case 'B' -> 1;
            case 'h', 'H', 'c', 'C' -> 2;
            case 'Q' -> 8;
            case 'N' -> 16;
            case 'Z' -> 64;
            default -> 4;
        };
    }

    private void put(String name, Object... values) throws IOException {
        if (text) {
            String cells = Stream.of(values).map(String::valueOf).collect(Collectors.joining(", "));
            out.write(new Bytes().text(name + ", " + cells + "\r\n").array());
            return;
        }
        Bytes record = new Bytes().whole(1, 0xA3, 0x95, 128L + names.indexOf(name));
        for (int i = 0; i < values.length; i++) {
            char letter = letters.get(names.indexOf(name)).charAt(i);
            if (!(values[i] instanceof Number number)) {
                record.padded(values[i].toString(), size(letter));
            } else if (letter == 'f') {
                record.floats(number.doubleValue());
            } else {
                double scale = letter == 'L' ? 1e7 : "cCe".indexOf(letter) >= 0 ? 100 : 1;
                record.whole(size(letter), Math.round(scale * number.doubleValue()));
            }
        }
        out.write(record.array());
    }
}
