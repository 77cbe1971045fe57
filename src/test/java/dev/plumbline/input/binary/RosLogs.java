package dev.plumbline.input.binary;

import static dev.plumbline.input.binary.Rocking.ALTITUDE;
import static dev.plumbline.input.binary.Rocking.CLIMB;
import static dev.plumbline.input.binary.Rocking.EAST;
import static dev.plumbline.input.binary.Rocking.LATITUDE;
import static dev.plumbline.input.binary.Rocking.LONGITUDE;
import static dev.plumbline.input.binary.Rocking.NORTH;
import static dev.plumbline.input.binary.Rocking.PASCALS;
import static dev.plumbline.input.binary.Rocking.accel;
import static dev.plumbline.input.binary.Rocking.field;
import static dev.plumbline.input.binary.Rocking.forwardLeftUp;
import static dev.plumbline.input.binary.Rocking.gyro;
import static dev.plumbline.input.binary.Rocking.micros;
import static dev.plumbline.input.binary.Rocking.roll;
import static dev.plumbline.input.binary.Rocking.slowStep;

import dev.plumbline.testing.Extras;
import io.airlift.compress.zstd.ZstdOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;

/** Writes a bag or an MCAP file, with no index. Topics are declared as they are first used. */
final class RosLogs implements AutoCloseable {
    private static final int CHUNK_BYTES = 1 << 18;

    private final OutputStream out;
    private final boolean bag;
    private final boolean cdr;
    private final String compression;
    private final List<String> topics = new ArrayList<>();
    private String definition = "";
    private Bytes chunk = new Bytes();

    /** The compression is "" for none. */
    RosLogs(OutputStream out, boolean bag, boolean cdr, String compression) throws IOException {
        this.out = out;
        this.bag = bag;
        this.cdr = cdr;
        this.compression = compression;
        out.write(new Bytes().text(bag ? "#ROSBAG V2.0\n" : "\u0089MCAP0\r\n").array());
    }

    void rock(int steps) throws IOException {
        for (int step = 0; step < steps; step++) {
            imu("/imu/data", "imu_link", step, 1);
            int slow = slowStep(step);
            if (slow >= 0) {
                compass("imu_link", slow, 1e6);
                fix(slow, slow);
                twist("/gps/fix_velocity", slow);
                Bytes pressure = header(slow, "baro").aligned(width(8)).doubles(PASCALS, 0);
                put("/baro", "sensor_msgs/FluidPressure", slow, pressure);
            }
        }
    }

    /** The accelerometer is in units of so many m/s². Facing north is a yaw of 90° in east-north-up. */
    void imu(String topic, String frame, int step, double unit) throws IOException {
        double c = Math.cos(roll(step) / 2) * Math.sqrt(0.5);
        double s = Math.sin(roll(step) / 2) * Math.sqrt(0.5);
        double[] accel =
                Arrays.stream(forwardLeftUp(accel(step))).map(a -> a / unit).toArray();
        imu(topic, frame, step, new double[] {s, s, c, c}, 0, accel);
    }

    void imu(String topic, String frame, int step, double[] xyzw, double variance, double[] accel) throws IOException {
        Bytes body = header(step, frame).aligned(width(8));
        body.doubles(xyzw).doubles(variance).doubles(new double[8]);
        body.doubles(forwardLeftUp(gyro(step))).doubles(new double[9]);
        put(topic, "sensor_msgs/Imu", step, body.doubles(accel).doubles(new double[9]));
    }

    /** The same reading, in a driver's own type. */
    void wrapped(int step) throws IOException {
        definition =
                "# From the driver\nuint8 OK=0\nuint8 status\nstd_msgs/Header header\nsensor_msgs/Imu imu\nfloat32[] more\n";
        Bytes body = new Bytes()
                .whole(1, 0)
                .aligned(width(4))
                .raw(header(step, "outer").array())
                .aligned(width(4));
        body.raw(header(step, "imu").array()).aligned(width(8)).doubles(new double[13]);
        body.doubles(forwardLeftUp(gyro(step))).doubles(new double[9]);
        put(
                "/reading",
                "driver/Reading",
                step,
                body.doubles(forwardLeftUp(accel(step))).doubles(new double[9]));
    }

    void twist(String topic, int step) throws IOException {
        put(
                topic,
                "geometry_msgs/TwistStamped",
                step,
                header(step, "gps").aligned(width(8)).doubles(EAST, NORTH, CLIMB, 0, 0, 0));
    }

    void compass(String frame, int step, double unit) throws IOException {
        Bytes body = header(step, frame).aligned(width(8)).doubles(forwardLeftUp(field(step, unit)));
        put("/imu/mag", "sensor_msgs/MagneticField", step, body.doubles(new double[9]));
    }

    void fix(int stamped, int logged) throws IOException {
        Bytes body =
                header(stamped, "gps").whole(1, 1).aligned(width(2)).whole(2, 1).aligned(width(8));
        body.doubles(LATITUDE, LONGITUDE, ALTITUDE).doubles(new double[9]).whole(1, 0);
        put("/gps/fix", "sensor_msgs/NavSatFix", logged, body);
    }

    private int width(int size) {
        return cdr ? size : 1;
    }

    private Bytes header(int step, String frame) {
        return (cdr ? new Bytes() : new Bytes().whole(4, step)).raw(stamp(step)).counted(cdr ? frame + "\0" : frame);
    }

    private static byte[] stamp(int step) {
        return new Bytes()
                .whole(4, micros(step) / 1_000_000, micros(step) % 1_000_000 * 1000)
                .array();
    }

    void put(String topic, String type, int step, Bytes body) throws IOException {
        boolean known = topics.contains(topic);
        if (!known) {
            topics.add(topic);
        }
        int id = topics.indexOf(topic) + 1;
        if (bag) {
            Bytes connection = new Bytes().text("conn=").whole(4, id);
            if (!known) {
                chunk.counted(op(7).counted(connection).counted("topic=" + topic));
                chunk.counted(new Bytes().counted("md5sum=*").counted("type=" + type));
            }
            chunk.counted(
                    op(2).counted(connection).counted(new Bytes().text("time=").raw(stamp(step))));
            chunk.counted(body);
        } else {
            if (!known) {
                String name = cdr ? type.replace("/", "/msg/") : type;
                chunk.raw(record(
                        3, new Bytes().whole(2, id).counted(name).counted("").counted(definition)));
                Bytes channel = new Bytes().whole(2, id, id).counted(topic).counted(cdr ? "cdr" : "ros1");
                chunk.raw(record(4, channel.counted("")));
            }
            Bytes message = new Bytes().whole(2, id).whole(4, step).whole(8, micros(step) * 1000, 0);
            chunk.raw(record(5, message.text(cdr ? "\0\1\0\0" : "").raw(body.array())));
        }
        if (chunk.size() > CHUNK_BYTES) {
            flush();
        }
    }

    private static Bytes op(int code) {
        return new Bytes().counted("op=" + (char) code);
    }

    static byte[] record(int opcode, Bytes body) {
        return new Bytes()
                .whole(1, opcode)
                .whole(8, body.size())
                .raw(body.array())
                .array();
    }

    void flush() throws IOException {
        Bytes packed = new Bytes().raw(pack(compression, chunk.array()));
        if (bag) {
            Bytes header = op(5).counted("compression=" + (compression.isEmpty() ? "none" : compression));
            header.counted(new Bytes().text("size=").whole(4, chunk.size()));
            out.write(new Bytes().counted(header).counted(packed).array());
        } else {
            CRC32 crc = new CRC32();
            crc.update(chunk.array());
            Bytes header = new Bytes().whole(8, 0, 0, chunk.size()).whole(4, crc.getValue());
            out.write(record(
                    6, header.counted(compression).whole(8, packed.size()).raw(packed.array())));
        }
        chunk = new Bytes();
    }

    static byte[] pack(String compression, byte[] plain) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        if (compression.equals("lz4")) {
            // The library's own compressor takes seconds over a chunk, so the reference program does it.
            Path file = Files.write(Files.createTempFile("chunk", ""), plain);
            try {
                return new ProcessBuilder(Extras.program("lz4").toString(), "-B4", "-c", file.toString())
                        .start()
                        .getInputStream()
                        .readAllBytes();
            } finally {
                Files.delete(file);
            }
        }
        try (OutputStream packer = switch (compression) {
            case "bz2" -> new BZip2CompressorOutputStream(packed, 1);
            case "zstd" -> new ZstdOutputStream(packed);
            default -> packed;
        }) {
            packer.write(plain);
        }
        return packed.toByteArray();
    }

    @Override
    public void close() throws IOException {
        flush();
        out.write(bag ? new byte[0] : record(15, new Bytes().whole(4, 0)));
    }
}
