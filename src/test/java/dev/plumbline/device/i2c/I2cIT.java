package dev.plumbline.device.i2c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.ReadingFlag;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Toolchain;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The real system calls, on a file of the test's own that a preloaded library turns into a bus with chip models. */
class I2cIT {
    private static final double ROLL = 20;
    private static final double PITCH = -10;
    private static final double HEADING = 130;

    @TempDir
    static Path built;

    @TempDir
    Path folder;

    @BeforeAll
    static void build() throws Exception {
        Toolchain.gcc(
                built.resolve("bus.so"),
                List.of("-shared", "-fPIC", "-U_FORTIFY_SOURCE", Toolchain.SIMULATOR.resolve("linux_bus.c")),
                Toolchain.MODELS,
                "-lm");
    }

    private Path bus() {
        return folder.resolve("i2c-7");
    }

    private List<String> preloaded() {
        return List.of("env", "LD_PRELOAD=" + built.resolve("bus.so"), "SIMULATED_BUS=" + bus());
    }

    /** Events are separated by spaces. */
    private void wire(String chipAndAddress, String events) throws IOException {
        Files.writeString(bus(), chipAndAddress + " " + ROLL + " " + PITCH + " " + HEADING + "\n");
        if (!events.isEmpty()) {
            cause(events);
        }
    }

    private void cause(String events) throws IOException {
        Files.writeString(bus(), events.replace(' ', '\n') + "\n", StandardOpenOption.APPEND);
    }

    @ParameterizedTest
    @CsvSource({
        "MPU-6050 0x69, DS3231 BME280, 'MPU-6050 at 0x69, BME280 at 0x77', 200, false",
        "MPU-9250 0x68, BMP280, 'MPU-9250 at 0x68, BMP280 at 0x76', 200, true",
        "ICM-20948 0x69, claim=0x68 BMP280, 'ICM-20948 at 0x69, BMP280 at 0x76', 225, true",
        "MPU-6050 0x68, revision-C BNO055 BMP280, 'MPU-6050 at 0x68, BMP280 at 0x76', 200, false",
        "ICM-42688-P 0x68, QMC5883L BMP280, 'ICM-42688-P at 0x68, QMC5883L at 0x0D, BMP280', 200, true",
        "LSM6DS3 0x6A, DS3231 BMP280, LSM6DS3 at 0x6A, 208, false",
        "LSM6DS3TR-C 0x6A, BMP280, LSM6DS3TR-C at 0x6A, 208, false",
        "LSM6DSO 0x6B, BMP280, LSM6DSO at 0x6B, 208, false",
        "ISM330DHCX 0x6A, LIS3MDL BMP280, 'ISM330DHCX at 0x6A, LIS3MDL at 0x1C', 208, true"
    })
    void everyReadingIsTrueAtTheFullRateOnA100KilohertzBus(
            String chip, String events, String found, int hertz, boolean hasCompass) throws Exception {
        wire(chip, events);
        try (Dump dump = new Dump()) {
            dump.await(read -> !read.samples.isEmpty());
            cause("turn");
            // On a loaded machine a FIFO may overflow, so the test waits for a whole second without that.
            Captured read = dump.await(
                    now -> endsUnbroken(now, hertz, hertz) && dump.err().contains("allocated 0 b"));
            assertThat(dump.err()).contains(found).doesNotContain("MS4525DO");
            assertReadingsAreTrue(read);
            assertThat(read.samples.get(0).temperature()).isCloseTo(31, within(0.5));
            assertThat(read.samples.stream().anyMatch(ImuSample::hasMag)).isEqualTo(hasCompass);
            assertThat(read.samples.stream()
                            .mapToDouble(I2cIT::degreesPerSecond)
                            .max()
                            .orElseThrow())
                    .isCloseTo(360, within(5.0));
            assertThat(read.pressures)
                    .hasSizeGreaterThan(5)
                    .allSatisfy(pascals -> assertThat(pascals).isCloseTo(100_653.27, within(0.05)));
        }
    }

    @Test
    void aShortStallLosesNothingAndALongOneIsAGapOfItsTrueLength() throws Exception {
        wire("MPU-6050 0x68", "pace=1.09");
        try (Dump dump = new Dump()) {
            long lost = dump.await(read -> endsUnbroken(read, 200, 200)).tally.faults(InputFault.LOST_FRAME);
            // The turn goes on during the stall, so its whole angle shows that the FIFO kept every sample.
            cause("turn stall=0.15");
            Captured kept = dump.await(read -> turned(read) > 80 * 1.09 && isStill(read));
            assertThat(turned(kept) / 1.09).isCloseTo(90, within(0.5));
            assertThat(kept.tally.faults(InputFault.LOST_FRAME)).isEqualTo(lost);

            cause("stall=2");
            Captured read = dump.await(now -> now.tally.faults(InputFault.LOST_FRAME) > lost + 300);
            assertReadingsAreTrue(read);
            assertThat(dump.err()).containsOnlyOnce("FIFO overflowed");
            List<Double> times = read.times();
            double span = times.get(times.size() - 1) - times.get(0);
            assertThat(times.size() + read.tally.faults(InputFault.LOST_FRAME)).isEqualTo(Math.round(span * 200) + 1);
            // Two seconds are 436 samples at the pace of this chip, and only 400 at the nominal one.
            assertThat(read.tally.faults(InputFault.LOST_FRAME) - lost).isBetween(425L, 520L);
        }
    }

    /** At 21 °C the first one's temperature is near zero, as the gyro's words are. */
    @ParameterizedTest
    @CsvSource({"ICM-20948 0x68, celsius=21, 225", "ICM-42688-P 0x68, QMC5883L, 200", "LSM6DS3 0x6A, LIS3MDL, 208"})
    void aFailedTransferOrLostBytesCostAFewSamplesAndNoWrongOne(String chip, String events, int hertz)
            throws Exception {
        wire(chip, events);
        try (Dump dump = new Dump()) {
            long lost = dump.await(read -> endsUnbroken(read, 20, hertz)).tally.faults(InputFault.LOST_FRAME);
            cause("slip");
            int count = dump.await(read -> read.tally.faults(InputFault.LOST_FRAME) > lost)
                    .samples
                    .size();
            cause("glitch reset-compass");
            assertReadingsAreTrue(
                    dump.await(read -> read.samples.stream().skip(count + 100).anyMatch(ImuSample::hasMag)));
            assertThat(dump.process.isAlive()).isTrue();
        }
    }

    @Test
    void aBusThatSlowsLaterLowersTheRateToo() throws Exception {
        wire("MPU-9250 0x68", "");
        try (Display display = new Display();
                Product daemon =
                        Product.startBehind(preloaded(), "run", bus(), "--udp", display.url("json"), "--http", "off")) {
            display.awaitLast("\"ok\"");
            cause("hertz=40000");
            daemon.awaitErr("at 100 Hz");
            int from = display.datagrams().size();
            Await.until(
                    daemon::err, () -> display.texts().stream().skip(from).anyMatch(text -> text.contains("\"ok\"")));
            assertThat(daemon.err()).contains("has slowed", "lowered to 100");
        }
    }

    @Test
    void aPitotIsZeroedAtRestAndGivesTrueAirspeed() throws Exception {
        wire("LSM6DSO 0x6A", "BMP280 MS4525DO");
        try (Dump dump = new Dump()) {
            assertThat(dump.await(read -> !read.airData.isEmpty())
                            .airData
                            .get(0)
                            .airspeed())
                    .isZero();
            // Half the density times the square of 30 m/s, at 31 °C and the barometer's pressure.
            cause("pitot=" + 0.5 * 100_653 / (287.05 * 304.15) * 30 * 30);
            List<AirData> air =
                    dump.await(read -> read.airData.get(read.airData.size() - 1).airspeed() > 0).airData;
            assertThat(air.get(air.size() - 1).airspeed()).isCloseTo(30, within(0.3));
        }
    }

    @Test
    void aSeparateCompassGivesNoHeadingUntilItsAxesAreKnown() throws Exception {
        wire("LSM6DSO 0x6A", "LIS3MDL");
        try (Display display = new Display();
                Product daemon =
                        Product.startBehind(preloaded(), "run", bus(), "--udp", display.url("json"), "--http", "off")) {
            daemon.awaitErr("not used until its axes are known");
            display.awaitLast("\"ok\"");
            assertThat(display.texts()).noneMatch(text -> text.contains("\"magnetic\""));
            daemon.stop();
        }
        try (Display display = new Display();
                Product daemon = Product.startBehind(
                        preloaded(),
                        "run",
                        bus(),
                        "--udp",
                        display.url("json"),
                        "--http",
                        "off",
                        "--mag-axes=-y,x,z")) {
            display.awaitLast("\"magnetic\"");
            display.awaitLast("\"ok\"");
            assertThat(Json.parse(display.last()).number("yaw"))
                    .as(daemon.err())
                    .isCloseTo(HEADING, within(3.0));
        }
    }

    @Test
    void aSlowBusLowersTheRateAndSaysSo() throws Exception {
        wire("MPU-9250 0x68", "hertz=10000 BMP280");
        try (Dump dump = new Dump()) {
            assertReadingsAreTrue(dump.await(read -> endsUnbroken(read, 25, 25) && !read.pressures.isEmpty()));
            assertThat(dump.err()).contains("lowered to 25", "i2c_arm_baudrate");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "identity=0x72, MPU clone 0x72 at 0x68",
        "identity=0x74, MPU-6515 at 0x68",
        "identity=0x98, MPU clone 0x98 at 0x68",
        "identity=0x98 gain=0.5, reads gravity as 0.5 g",
        "identity=0x75, MPU clone 0x75 at 0x68",
        "identity=0x5A, unknown identity 0x5A",
        "unplug, nothing answers at 0x68 to 0x6B",
        "unplug DS3231, a real-time clock is at 0x68",
        "claim=0x68, 0x68 belongs to a driver of the kernel",
        "short, has failed (connection timed out); check SDA and SCL"
    })
    void whatIsOnTheBusIsNamed(String events, String words) throws Exception {
        wire("MPU-6500 0x68", events);
        try (Dump dump = new Dump()) {
            Await.until(dump::err, () -> dump.err().contains("\n"));
            assertThat(dump.err()).contains(words);
        }
    }

    @Test
    void aBusThatIsMissingForbiddenOrNoBusHasItsCure() throws Exception {
        assertThat(refusal("inspect", bus())).contains("there is no bus", "raspi-config");
        assertThat(refusal("inspect", Files.createFile(folder.resolve("i2c-8"))))
                .contains("is not an I2C bus");
        Files.createFile(bus(), PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("r--------")));
        assertThat(refusal("inspect", bus())).contains("no permission", "adduser", " i2c'");
        assertThat(refusal("run", "--check", "-", "--gnss", bus())).contains("cannot be read over I2C");
    }

    @Test
    void theDaemonIsInvalidDuringEachFailureRecoversAndReplaysExactly() throws Exception {
        wire("MPU-9250 0x68", "BMP280");
        Path recordings = folder.resolve("recordings");
        try (Display display = new Display();
                Product daemon = Product.startBehind(
                        preloaded(),
                        "run",
                        bus(),
                        "--udp",
                        display.url("json"),
                        "--http",
                        "off",
                        "--record",
                        recordings)) {
            display.awaitLast("\"magnetic\"");
            display.awaitLast("\"ok\"");
            assertThat(Json.parse(display.last()).number("yaw")).isCloseTo(HEADING, within(3.0));
            assertThat(refusal("inspect", bus())).contains("another Plumbline");
            for (List<String> fault : List.of(
                    List.of("reset", "has reset itself", "mend"),
                    List.of("short", "has failed", "mend"),
                    List.of("unplug", "nothing answers", "plug"))) {
                int from = display.datagrams().size();
                cause(fault.get(0));
                daemon.awaitErr(fault.get(1));
                Await.until(
                        daemon::err, () -> display.texts().stream().skip(from).anyMatch(t -> t.contains("no_data")));
                cause(fault.get(2));
                display.awaitLast("\"ok\"");
            }
            assertThat(daemon.stop().err()).doesNotContain("trespass", "time goes back");

            List<Json> good = display.texts().stream()
                    .map(Json::parse)
                    .filter(json -> json.text("status").equals("ok"))
                    .toList();
            assertThat(good).allSatisfy(attitude -> {
                assertThat(attitude.number("roll")).isCloseTo(ROLL, within(1.0));
                assertThat(attitude.number("pitch")).isCloseTo(PITCH, within(1.0));
            });
            List<String> rows = Product.run("replay", recordings).out().lines().toList();
            int yaw = List.of(rows.get(0).split(",", -1)).indexOf("yaw");
            Json last = good.get(good.size() - 1);
            assertThat(rows.stream().skip(1).map(row -> row.split(",", -1)))
                    .filteredOn(cells -> Double.parseDouble(cells[0]) == last.number("t"))
                    .singleElement()
                    .satisfies(
                            cells -> assertThat(Double.parseDouble(cells[yaw])).isEqualTo(last.number("yaw")));
        }
    }

    @Test
    void theJarHasNativesForBothKindsOfPiAndLoadsThemOnlyForABus() throws Exception {
        try (ZipFile jar = new ZipFile("target/plumbline.jar")) {
            assertThat(List.of("arm", "aarch64"))
                    .allMatch(cpu -> jar.getEntry("com/sun/jna/linux-" + cpu + "/libjnidispatch.so") != null);
        }
        List<String> verbose = List.of("env", "JAVA_TOOL_OPTIONS=-verbose:class");
        try (Product check = Product.startBehind(verbose, "run", "--check", bus())) {
            assertThat(check.result().out()).contains("I2cSource").doesNotContain("com.sun.jna");
        }
    }

    private String refusal(Object... args) throws Exception {
        try (Product product = Product.startBehind(preloaded(), args)) {
            Product.Result result = product.result();
            assertThat(result.status()).isNotZero();
            return result.err();
        }
    }

    /** The only motion is about the vertical, so the force and the strength of the field never change. */
    private static void assertReadingsAreTrue(Captured read) {
        double up = ImuSample.GRAVITY * Math.cos(Math.toRadians(ROLL)) * Math.cos(Math.toRadians(PITCH));
        assertThat(read.samples).allSatisfy(s -> {
            assertThat(s.az()).isCloseTo(up, within(0.2));
            if (s.hasMag()) {
                double dip = (s.ax() * s.mx() + s.ay() * s.my() + s.az() * s.mz()) / ImuSample.GRAVITY;
                assertThat(dip).isCloseTo(-50 * Math.sin(Math.toRadians(60)), within(2.5));
            }
        });
    }

    private static boolean endsUnbroken(Captured read, int count, double hertz) {
        List<Double> times = read.times();
        return times.size() > count
                && IntStream.range(times.size() - count, times.size())
                        .allMatch(i -> Math.abs(times.get(i) - times.get(i - 1) - 1 / hertz) < 2e-6);
    }

    private static double degreesPerSecond(ImuSample s) {
        return Math.toDegrees(Math.hypot(s.gx(), Math.hypot(s.gy(), s.gz())));
    }

    /** Degrees to the right about the vertical, at 200 Hz. */
    private static double turned(Captured read) {
        return read.samples.stream()
                        .mapToDouble(s -> -Math.toDegrees(s.gx() * s.ax() + s.gy() * s.ay() + s.gz() * s.az()))
                        .sum()
                / ImuSample.GRAVITY
                / 200;
    }

    private static boolean isStill(Captured read) {
        return degreesPerSecond(read.samples.get(read.samples.size() - 1)) < 1;
    }

    /** {@link BusDump} at work on the test's bus. */
    private final class Dump implements AutoCloseable {
        final Process process;
        private final Path out = folder.resolve("out");
        private final Path err = folder.resolve("err");
        private Captured latest;
        private long latestSize;

        Dump() throws IOException {
            process = new ProcessBuilder(Toolchain.words(
                            preloaded(),
                            Path.of(System.getProperty("java.home"), "bin", "java"),
                            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"),
                            List.of("-cp", System.getProperty("java.class.path"), BusDump.class.getName(), bus())))
                    .redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
        }

        String err() {
            return new String(bytes(err), StandardCharsets.UTF_8);
        }

        Captured await(Predicate<Captured> wanted) {
            Await.until(this::err, () -> {
                if (out.toFile().length() < latestSize + 512) {
                    return false;
                }
                latestSize = out.toFile().length();
                // A separate compass lies turned.
                boolean separate = err().contains("QMC5883L") || err().contains("LIS3MDL");
                latest = Captured.of(
                        bytes(out),
                        separate ? ReadingFlag.MAG_AXES.set(ReadingOptions.NONE, "-y,x,z") : ReadingOptions.NONE,
                        1 << 16);
                return wanted.test(latest);
            });
            return latest;
        }

        private byte[] bytes(Path file) {
            try {
                return Files.readAllBytes(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() {
            process.destroyForcibly().onExit().join();
            assertThat(err()).doesNotContain("trespass");
        }
    }
}
