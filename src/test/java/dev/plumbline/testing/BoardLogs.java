package dev.plumbline.testing;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Words;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.common.GpsFixType;
import io.dronefleet.mavlink.common.GpsRawInt;
import io.dronefleet.mavlink.common.HighresImu;
import io.dronefleet.mavlink.common.RawImu;
import io.dronefleet.mavlink.common.ScaledImu;
import io.dronefleet.mavlink.common.SysStatus;
import io.dronefleet.mavlink.common.VfrHud;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One simulated motion as each kind of board would send it, written without the product's own tables. The board rests,
 * then turns to {@link #END}. These are the files in {@code test-data/boards}.
 */
public final class BoardLogs {
    public static final int HERTZ = 50;
    public static final Quaternion END = Poses.degrees(40, 10, 30);
    public static final List<ImuSample> SAMPLES = samples();

    private static final double G = ImuSample.GRAVITY;
    private static final double DEGREES = Math.toDegrees(1);

    public record Log(String name, boolean timed, boolean compass, Function<ImuSample, byte[]> encoder) {
        public Path path() {
            return Path.of("test-data/boards", name);
        }

        public boolean forwardRightDown() {
            return name.startsWith("mavlink");
        }

        public byte[] bytes() {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            if (name.endsWith(".txt")) {
                bytes.writeBytes("Initializing I2C devices...\r\nAccelerometer range set to: +-8G\r\n"
                        .getBytes(StandardCharsets.UTF_8));
            }
            SAMPLES.forEach(sample -> bytes.writeBytes(encoder.apply(sample)));
            return bytes.toByteArray();
        }

        @Override
        public String toString() {
            return name;
        }
    }

    private BoardLogs() {}

    private static List<ImuSample> samples() {
        Ramps move = Ramps.from(0).then(1.6, 1.4, 1);
        SimulatedBoard board = new SimulatedBoard(
                t -> Quaternion.IDENTITY.slerp(END, move.at(t)), SimulatedChip.perfect(Chip.ICM_20948), HERTZ, 1);
        return Stream.generate(() -> new ImuSample().copyFrom(board.next()))
                .limit(4 * HERTZ)
                .toList();
    }

    public static List<Log> all() {
        return List.of(
                text(
                        "i2cdevlib.txt",
                        false,
                        false,
                        "a/g:\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f\t%.0f",
                        s -> join(a(s, 16_384 / G), g(s, 131 * DEGREES))),
                text(
                        "adafruit-basic.txt",
                        false,
                        false,
                        "Acceleration X: %.2f, Y: %.2f, Z: %.2f m/s^2\r\nRotation X: %.2f, Y: %.2f, Z: %.2f rad/s\r\nTemperature: 26.41 degC\r\n",
                        s -> join(a(s, 1), g(s, 1))),
                text(
                        "adafruit-plotter.txt",
                        false,
                        false,
                        "AccelX:%.2f,AccelY:%.2f,AccelZ:%.2f, GyroX:%.2f,GyroY:%.2f,GyroZ:%.2f",
                        s -> join(a(s, 1), g(s, 1))),
                text(
                        "adafruit-icm.txt",
                        false,
                        true,
                        "\t\tTemperature 26.41 deg C\r\n\t\tAccel X: %.2f \tY: %.2f \tZ: %.2f m/s^2 \r\n\t\tMag X: %.2f \tY: %.2f \tZ: %.2f uT\r\n\t\tGyro X: %.2f \tY: %.2f \tZ: %.2f radians/s \r\n",
                        s -> join(a(s, 1), ak09916(s, 1), g(s, 1))),
                text(
                        "sparkfun-icm.txt",
                        false,
                        true,
                        "Scaled. Acc (mg) [ % 09.2f, % 09.2f, % 09.2f ], Gyr (DPS) [ % 09.2f, % 09.2f, % 09.2f ], Mag (uT) [ % 09.2f, % 09.2f, % 09.2f ], Tmp (C) [  00026.41 ]",
                        s -> join(a(s, 1000 / G), g(s, DEGREES), ak09916(s, 1))),
                text(
                        "playground.txt",
                        false,
                        false,
                        "AcX = %.0f | AcY = %.0f | AcZ = %.0f | Tmp = 26.41 | GyX = %.0f | GyY = %.0f | GyZ = %.0f",
                        s -> join(a(s, 16_384 / G), g(s, 131 * DEGREES))),
                text(
                        "motioncal.txt",
                        false,
                        true,
                        "Raw:" + "%.0f,".repeat(8) + "%.0f\r\nUni:%.2f,%.2f,%.2f,%.4f,%.4f,%.4f,%.2f,%.2f,%.2f",
                        s -> join(a(s, 8192 / G), g(s, 16 * DEGREES), ak09916(s, 10), a(s, 1), g(s, 1), ak09916(s, 1))),
                text(
                        "artemis.txt",
                        true,
                        true,
                        "01/31/2000,00:00:%05.2f," + "%.2f,".repeat(9) + "26.41,50.00,",
                        s -> join(new double[] {s.time()}, a(s, 1000 / G), g(s, DEGREES), ak09916(s, 1))),
                text(
                        "razor.txt",
                        true,
                        true,
                        "%.0f" + ", %.2f".repeat(9),
                        s -> join(new double[] {s.time() * 1000}, a(s, 1 / G), g(s, DEGREES), new double[] {
                            s.my(), s.mx(), -s.mz()
                        })),
                text(
                        "plotter.txt",
                        false,
                        false,
                        "ax:%.3f ay:%.3f az:%.3f\tgx:%.2f gy:%.2f gz:%.2f",
                        s -> join(a(s, 1 / G), g(s, DEGREES))),
                text(
                        "json.txt",
                        true,
                        true,
                        "{\"id\": \"imu 1\", \"millis\": %.0f, \"accel\": {\"x\": %.3f, \"y\": %.3f, \"z\": %.3f}, \"gyro\": [%.4f, %.4f, %.4f], \"mx\": %.1f, \"my\": %.1f, \"mz\": %.1f}",
                        s -> join(new double[] {s.time() * 1000}, a(s, 1), g(s, 1), new double[] {s.mx(), s.my(), s.mz()
                        })),
                text(
                        "lines.txt",
                        true,
                        false,
                        "%.2f" + ",%.4f".repeat(6),
                        s -> join(new double[] {s.time()}, g(s, 1), a(s, 1))),
                new Log("witmotion-11.bin", false, false, BoardLogs::witMotionShort),
                new Log(
                        "witmotion-20.bin",
                        false,
                        false,
                        s -> words(0x61, join(a(s, 2048 / G), witGyro(s), new double[3]))),
                new Log("mavlink1-scaled.bin", true, true, s -> mavlink(false, scaled(s))),
                new Log("mavlink2-raw.bin", true, true, s -> mavlink(true, raw(s))),
                new Log("mavlink2-highres.tlog", true, true, BoardLogs::tlog));
    }

    private static Log text(
            String name, boolean timed, boolean compass, String format, Function<ImuSample, double[]> values) {
        return new Log(
                name,
                timed,
                compass,
                s -> Words.format(
                                format + "\r\n",
                                DoubleStream.of(values.apply(s)).boxed().toArray())
                        .getBytes(StandardCharsets.UTF_8));
    }

    private static double[] a(ImuSample s, double scale) {
        return new double[] {s.ax() * scale, s.ay() * scale, s.az() * scale};
    }

    private static double[] g(ImuSample s, double scale) {
        return new double[] {s.gx() * scale, s.gy() * scale, s.gz() * scale};
    }

    private static double[] ak09916(ImuSample s, double scale) {
        return new double[] {s.mx() * scale, -s.my() * scale, -s.mz() * scale};
    }

    private static double[] join(double[]... parts) {
        return Stream.of(parts).flatMapToDouble(DoubleStream::of).toArray();
    }

    private static double[] witGyro(ImuSample s) {
        return DoubleStream.of(g(s, 16.384 * DEGREES))
                .map(counts -> Math.abs(counts) < 7 ? 0 : counts)
                .toArray();
    }

    private static byte[] words(int type, double[] values) {
        ByteBuffer frame = ByteBuffer.allocate(2 + 2 * values.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) 0x55)
                .put((byte) type);
        DoubleStream.of(values).forEach(value -> frame.putShort((short) Math.round(value)));
        return frame.array();
    }

    private static byte[] witMotionShort(ImuSample s) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        List<double[]> triples = List.of(a(s, 2048 / G), witGyro(s), new double[3], ak09916(s, 7));
        for (int i = 0; i < triples.size(); i++) {
            byte[] frame = words(0x51 + i, join(triples.get(i), new double[] {2500}));
            bytes.writeBytes(frame);
            bytes.write(IntStream.range(0, frame.length).map(k -> frame[k]).sum());
        }
        return bytes.toByteArray();
    }

    private static int[] nine(ImuSample s) {
        double[] v = join(a(s, 1000 / G), g(s, 1000), new double[] {10 * s.mx(), 10 * s.my(), 10 * s.mz()});
        return IntStream.range(0, 9)
                .map(i -> (int) Math.round(i % 3 == 0 ? v[i] : -v[i]))
                .toArray();
    }

    private static Object scaled(ImuSample s) {
        int[] v = nine(s);
        return ScaledImu.builder()
                .timeBootMs(Math.round(s.time() * 1e3))
                .xacc(v[0])
                .yacc(v[1])
                .zacc(v[2])
                .xgyro(v[3])
                .ygyro(v[4])
                .zgyro(v[5])
                .xmag(v[6])
                .ymag(v[7])
                .zmag(v[8])
                .build();
    }

    private static Object raw(ImuSample s) {
        int[] v = nine(s);
        return RawImu.builder()
                .timeUsec(BigInteger.valueOf(Math.round(s.time() * 1e6)))
                .xacc(v[0])
                .yacc(v[1])
                .zacc(v[2])
                .xgyro(v[3])
                .ygyro(v[4])
                .zgyro(v[5])
                .xmag(v[6])
                .ymag(v[7])
                .zmag(v[8])
                .build();
    }

    /** With a receiver and a pitot that both say that it stands still, and a message that the product does not know. */
    private static byte[] tlog(ImuSample s) {
        Object imu = HighresImu.builder()
                .timeUsec(BigInteger.valueOf(Math.round(s.time() * 1e6)))
                .xacc((float) s.ax())
                .yacc((float) -s.ay())
                .zacc((float) -s.az())
                .xgyro((float) s.gx())
                .ygyro((float) -s.gy())
                .zgyro((float) -s.gz())
                .xmag((float) s.mx() / 100)
                .ymag((float) -s.my() / 100)
                .zmag((float) -s.mz() / 100)
                .build();
        List<Object> messages = Math.round(s.time() * HERTZ) % 10 != 0
                ? List.of(imu)
                : List.of(
                        SysStatus.builder().load(253).build(),
                        GpsRawInt.builder()
                                .timeUsec(BigInteger.ONE)
                                .fixType(GpsFixType.GPS_FIX_TYPE_3D_FIX)
                                .vel(12)
                                .cog(27_000)
                                .build(),
                        VfrHud.builder().airspeed(1.5f).build(),
                        imu);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (Object message : messages) {
            bytes.writeBytes(ByteBuffer.allocate(8)
                    .putLong(1_700_000_000_000_000L + Math.round(s.time() * 1e6))
                    .array());
            bytes.writeBytes(mavlink(true, message));
        }
        return bytes.toByteArray();
    }

    public static byte[] mavlink(boolean second, Object message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MavlinkConnection link = MavlinkConnection.create(InputStream.nullInputStream(), bytes);
        try {
            if (second) {
                link.send2(1, 1, message);
            } else {
                link.send1(1, 1, message);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
