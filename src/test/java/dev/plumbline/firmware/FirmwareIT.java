package dev.plumbline.firmware;

import static dev.plumbline.testing.Toolchain.MODELS;
import static dev.plumbline.testing.Toolchain.SIMULATOR;
import static dev.plumbline.testing.Toolchain.SKETCH;
import static dev.plumbline.testing.Toolchain.execute;
import static dev.plumbline.testing.Toolchain.gcc;
import static dev.plumbline.testing.Toolchain.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reference sketch, built for an Uno and run under simavr, with its UART on a pty of the packaged daemon. */
class FirmwareIT {
    private static final double ROLL = 20;
    private static final double PITCH = -10;
    private static final double HEADING = 130;
    private static final String NO_SENSOR = "finds no sensor";
    private static final String BUS_STUCK = "cannot talk to its sensor";

    @TempDir
    static Path built;

    @TempDir
    Path folder;

    @Test
    void theCEncoderGivesTheGoldenFrames() throws Exception {
        Path golden = folder.resolve("golden");
        gcc(
                golden,
                "-std=c99",
                "-pedantic",
                "-Wconversion",
                SIMULATOR.resolve("golden.c"),
                SKETCH.resolve("plumbline_wire.c"));
        assertThat(execute(golden, "firmware-protocol/golden-frames.txt").lines())
                .containsExactly(
                        "agrees: board",
                        "agrees: six",
                        "agrees: speeds",
                        "agrees: nine",
                        "agrees: pressure",
                        "agrees: position");
    }

    @ParameterizedTest
    @CsvSource({"MPU-6050,0x68,200,false", "MPU-9250,0x68,200,true", "ICM-20948,0x69,225,true"})
    void theDaemonFollowsThePoseThroughAFastTurn(String chip, String address, int hertz, boolean hasCompass)
            throws Exception {
        try (Bench bench = new Bench(folder, chip, address, "BMP280")) {
            Json before = bench.awaitAttitude(hasCompass ? FirmwareIT::isMagnetic : any -> true);
            assertThat(bench.daemon.err()).contains(chip + " at " + hertz + " Hz", "1998 deg/s and 16 g");
            assertThat(before.number("temperature")).isCloseTo(31, within(0.5));

            bench.cause("turn");
            bench.awaitAttitude(now -> turned(before, now) > 45);
            Json after = bench.awaitAttitude(now -> Math.abs(now.number("rate[2]")) < 1);
            assertThat(turned(before, after)).isCloseTo(90, within(3.0));
            assertThat(isMagnetic(after)).isEqualTo(hasCompass);
            if (hasCompass) {
                assertThat(before.number("yaw")).isCloseTo(HEADING, within(2.0));
                assertThat(after.number("yaw")).isCloseTo(HEADING + 90, within(3.0));
            }
            bench.assertEveryReadingWasTrue();
            assertThat(Captured.of(bench.sent.toByteArray()).pressures)
                    .isNotEmpty()
                    .allSatisfy(pascals -> assertThat(pascals).isCloseTo(100_653.27, within(0.1)));

            // These are the simulated board's own times, whatever the load on this machine. The chip runs 1 % fast.
            List<Double> times = Captured.of(bench.sent.toByteArray()).times();
            double period = 1 / (1.01 * hertz);
            for (int i = 1; i < times.size(); i++) {
                assertThat(times.get(i) - times.get(i - 1)).isCloseTo(period, within(period / 4));
            }
            assertThat((times.get(times.size() - 1) - times.get(0)) / (times.size() - 1))
                    .isCloseTo(period, within(period / 500));
        }
    }

    @Test
    void aMissingSensorIsReportedAndFoundOnceItIsThere() throws Exception {
        try (Bench bench = new Bench(folder, "MPU-6500", "0x69", "unplug")) {
            bench.daemon.awaitErr(NO_SENSOR);
            assertThat(bench.samples()).isEmpty();
            bench.cause("plug");
            bench.awaitAttitude(any -> true);

            // This chip comes out of a reset awake, and goes on giving data at other scales.
            bench.cause("reset");
            bench.awaitStarts("MPU-6500", 2);
            assertThat(bench.daemon.err()).doesNotContain(BUS_STUCK);
            bench.assertEveryReadingWasTrue();
        }
    }

    @Test
    void samplesResumeAfterAStuckBusAndAfterAResetIntoSleep() throws Exception {
        try (Bench bench = new Bench(folder, "MPU-6050", "0x69", "short")) {
            bench.daemon.awaitErr(BUS_STUCK);
            bench.cause("mend");
            bench.awaitStarts("MPU-6050", 1);

            bench.cause("jam");
            bench.awaitStarts("MPU-6050", 2);
            assertThat(bench.timesSaid(BUS_STUCK)).isEqualTo(2);

            bench.cause("reset");
            bench.awaitStarts("MPU-6050", 3);
            bench.assertEveryReadingWasTrue();
        }
    }

    @Test
    void aMagnetometerThatOverflowsOrStopsCostsOnlyItsOwnReadings() throws Exception {
        try (Bench bench = new Bench(folder, "ICM-20948", "0x68")) {
            bench.awaitAttitude(FirmwareIT::isMagnetic);
            bench.cause("magnet");
            bench.awaitMagnetometerSilent();
            bench.cause("no-magnet");
            bench.awaitSamples(ImuSample::hasMag);

            int before = bench.samples().size();
            bench.cause("reset-compass");
            Await.until(
                    () -> "a reading after a silence",
                    () -> bench.magnetometerMarks(before).contains("-".repeat(50) + "m"));
            bench.awaitAttitude(FirmwareIT::isMagnetic);
            assertThat(bench.daemon.err()).doesNotContain(NO_SENSOR, BUS_STUCK);
            bench.assertEveryReadingWasTrue();
        }
    }

    private static boolean isMagnetic(Json attitude) {
        return attitude.text("heading_reference").equals("magnetic");
    }

    private static double turned(Json from, Json to) {
        return Math.IEEEremainder(to.number("yaw") - from.number("yaw"), 360);
    }

    private static Path firmware() throws IOException, InterruptedException {
        Path elf = built.resolve("sketch/plumbline_imu.ino.elf");
        if (!Files.exists(elf)) {
            Extras.program("avr-gcc");
            Extras.require(Files.exists(Path.of("/usr/share/arduino/hardware/arduino/avr")), "arduino-core-avr");
            execute(
                    Extras.program("arduino-builder"),
                    "-compile",
                    "-hardware=/usr/share/arduino/hardware",
                    "-hardware=/usr/share/arduino-builder",
                    "-tools=/usr/bin",
                    "-fqbn=arduino:avr:uno",
                    "-build-path=" + Files.createDirectories(elf.getParent()),
                    // Debian's core does not compile with Debian's compiler without this.
                    "-prefs=compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__",
                    SKETCH.resolve("plumbline_imu.ino"));
        }
        return elf;
    }

    private static Path simulator() throws IOException, InterruptedException {
        Path uno = built.resolve("uno");
        if (!Files.exists(uno)) {
            Extras.require(Files.exists(Path.of("/usr/include/simavr/sim_avr.h")), "libsimavr-dev");
            Extras.require(Files.exists(Path.of("/usr/include/libelf.h")), "libelf-dev");
            gcc(
                    uno,
                    SIMULATOR.resolve("uno.c"),
                    SIMULATOR.resolve("bus_model.c"),
                    MODELS,
                    List.of("-isystem", "/usr/include/simavr", "-lsimavr", "-lelf", "-lm"));
        }
        return uno;
    }

    /** The simulated Uno, the daemon and a display, joined up. */
    private static final class Bench implements AutoCloseable {
        final Product daemon;
        final ByteArrayOutputStream sent = new ByteArrayOutputStream();
        private final Pty pty;
        private final Display display;
        private final Process uno;
        private final CompletableFuture<Void> cable;

        Bench(Path folder, String chip, String address, String... firstEvents) throws Exception {
            List<String> command = new ArrayList<>(words(simulator(), firmware(), chip, address, ROLL, PITCH, HEADING));
            command.addAll(List.of(firstEvents));
            pty = new Pty(folder.resolve("imu"));
            display = new Display();
            Product started = null;
            try {
                started = Product.startOnPort(
                        "run",
                        pty.path(),
                        "--clock-scale=1",
                        "--baud",
                        115200,
                        "--udp",
                        display.url("json"),
                        "--http",
                        "off");
                started.awaitErr("opened");
                uno = new ProcessBuilder(command).start();
            } catch (Exception | AssertionError e) {
                try (Product unused = started) {
                    display.close();
                    pty.close();
                }
                throw e;
            }
            daemon = started;
            cable = CompletableFuture.runAsync(this::carry, task -> new Thread(task).start());
        }

        private void carry() {
            try {
                byte[] bytes = new byte[1024];
                for (int count; (count = uno.getInputStream().read(bytes)) > 0; ) {
                    sent.write(bytes, 0, count);
                    pty.write(Arrays.copyOf(bytes, count));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** One of the events that the simulator takes on its standard input. */
        void cause(String event) throws IOException {
            uno.getOutputStream().write((event + "\n").getBytes(StandardCharsets.US_ASCII));
            uno.getOutputStream().flush();
        }

        List<ImuSample> samples() {
            return Captured.of(sent.toByteArray()).samples;
        }

        /** A letter for each sample from that one on: m with a magnetometer reading, a dash without. */
        String magnetometerMarks(int from) {
            StringBuilder marks = new StringBuilder();
            samples().stream().skip(from).forEach(sample -> marks.append(sample.hasMag() ? 'm' : '-'));
            return marks.toString();
        }

        void awaitMagnetometerSilent() {
            int from = samples().size();
            Await.until(() -> "no magnetometer", () -> magnetometerMarks(from).endsWith("-".repeat(50)));
        }

        void awaitSamples(Predicate<ImuSample> wanted) {
            int from = samples().size();
            Await.until(daemon::err, () -> samples().stream().skip(from).anyMatch(wanted));
        }

        long timesSaid(String part) {
            return daemon.err().lines().filter(line -> line.contains(part)).count();
        }

        /** Waits until the daemon has been told of the chip that often, and shows an attitude again. */
        void awaitStarts(String chip, int count) {
            Await.until(daemon::err, () -> timesSaid("the board is " + chip) >= count);
            awaitAttitude(any -> true);
        }

        /** The first attitude from now on that is ok and as wanted. */
        Json awaitAttitude(Predicate<Json> wanted) {
            int[] next = {display.datagrams().size()};
            Json[] found = new Json[1];
            Await.until(() -> "an attitude; the last was " + display.last() + " after " + daemon.err(), () -> {
                for (List<byte[]> all = display.datagrams(); next[0] < all.size(); next[0]++) {
                    found[0] = Json.parse(new String(all.get(next[0]), StandardCharsets.UTF_8));
                    if (found[0].text("status").equals("ok") && wanted.test(found[0])) {
                        return true;
                    }
                }
                return false;
            });
            return found[0];
        }

        /** The only motion is about the vertical, so the tilt and the strength of both fields never change. */
        void assertEveryReadingWasTrue() {
            assertThat(display.texts().stream()
                            .map(Json::parse)
                            .filter(json -> json.values().get("roll") != null))
                    .isNotEmpty()
                    .allSatisfy(attitude -> {
                        assertThat(attitude.number("roll")).isCloseTo(ROLL, within(1.0));
                        assertThat(attitude.number("pitch")).isCloseTo(PITCH, within(1.0));
                    });
            assertThat(samples()).isNotEmpty().allSatisfy(s -> {
                assertThat(Math.hypot(s.ax(), Math.hypot(s.ay(), s.az()))).isCloseTo(ImuSample.GRAVITY, within(0.2));
                if (s.hasMag()) {
                    assertThat(Math.hypot(s.mx(), Math.hypot(s.my(), s.mz()))).isCloseTo(50, within(2.0));
                }
            });
        }

        @Override
        public void close() throws IOException {
            try (pty;
                    display;
                    daemon) {
                // The end of its input stops the simulator, and so the cable, while the pty is still being read.
                uno.getOutputStream().close();
                Await.until(() -> "the simulator to stop", cable::isDone);
                cable.join();
            } finally {
                uno.destroyForcibly().onExit().join();
            }
        }
    }
}
