package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.RecordFile;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import dev.plumbline.testing.Table;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged daemon under the faults that it must outlast, over a real pty and real sockets. */
class FaultsIT {
    private static final Path WIRE = Path.of("test-data/wire-v1.bin");

    @TempDir
    Path folder;

    private static byte[] frames(BoardFrame frame, double from, double seconds, Consumer<ImuSample> meddle) {
        SimulatedBoard board = new SimulatedBoard(
                t -> Poses.degrees(0, 10, 30), SimulatedChip.calibrated(Chip.ICM_20948, 1), 100, (long) from);
        WireEncoder encoder = new WireEncoder(frame);
        ByteBuffer bytes = ByteBuffer.allocate((int) (seconds * 4000) + 200);
        for (int i = 0; i < seconds * 100; i++) {
            ImuSample sample = board.next();
            meddle.accept(sample.time(sample.time() + from));
            bytes.put(encoder.encode(sample));
        }
        return Arrays.copyOf(bytes.array(), bytes.position());
    }

    private static byte[] rest(double from, double seconds) {
        return frames(BoardFrame.widest(Chip.ICM_20948, 100), from, seconds, s -> {});
    }

    /** The datagram of the sample with that time. */
    private static Json at(Display json, String time) {
        Supplier<Optional<String>> found = () -> json.texts().stream()
                .filter(text -> text.contains("\"t\":" + time + ","))
                .findFirst();
        Await.until(json::last, () -> found.get().isPresent());
        return Json.parse(found.get().orElseThrow());
    }

    @Test
    void outlastsALatePortAStuckSensorARebootANewRangeAndCorruption() throws Exception {
        Path port = folder.resolve("imu");
        try (Display json = new Display();
                Product daemon =
                        Product.startOnPort("run", port, "--clock-scale=1", "--udp", json.url("json"), "--http", 0)) {
            daemon.awaitErr("there is no port");
            json.awaitLast("no_data");
            try (Pty pty = new Pty(port)) {
                daemon.awaitErr("opened");
                pty.write(rest(100, 3));
                assertThat(at(json, "102").text("status")).isEqualTo("ok");
                pty.write(frames(
                        BoardFrame.widest(Chip.ICM_20948, 100),
                        103,
                        1,
                        s -> s.gyro(0.001, 0.002, 0.003).accel(1.7, 4.8, 8.4)));
                assertThat(at(json, "103.24").text("reasons[0]")).isEqualTo("stuck");

                pty.write(frames(
                        new BoardFrame(1, 0, 0, 100, 131, 16_384, 6.6f, 0, 0, "ICM-20948", false, false),
                        1,
                        4,
                        s -> {}));
                assertThat(at(json, "3.9").number("roll")).isCloseTo(30, within(1.0));

                byte[] noisy = rest(5, 6);
                new Random(1).ints(noisy.length / 100, 0, noisy.length - 200).forEach(i -> noisy[i] ^= 0x24);
                pty.write(noisy);
                assertThat(at(json, "10.99").number("roll")).isCloseTo(30, within(1.0));
                assertThat(daemon.err())
                        .containsOnlyOnce("damaged frame")
                        .containsOnlyOnce("time goes back")
                        .containsOnlyOnce("there is no port");
                assertThat(daemon.get("/metrics").body())
                        .containsPattern("input_faults_total\\{kind=\"bad_frame\"} [1-9]")
                        .contains(
                                "plumbline_latency_seconds_count",
                                "plumbline_gyro_bias",
                                "jvm_memory_used_bytes",
                                "plumbline_restarts_total 1");
            }
        }
    }

    @Test
    void aHundredUnpluggingsLeakNothing() throws Exception {
        Path port = folder.resolve("imu");
        try (Display json = new Display();
                Product daemon = Product.startOnPort(
                        "run", port, "--clock-scale=1", "--udp", json.url("json"), "--http", "off")) {
            Extras.require(new File("/proc/" + daemon.pid()).exists(), "/proc");
            Function<String, Integer> count = what -> new File("/proc/" + daemon.pid() + "/" + what).list().length;
            List<Integer> early = null;
            for (int cycle = 1; cycle <= 100; cycle++) {
                try (Pty pty = new Pty(port)) {
                    int opened = cycle;
                    Await.until(daemon::err, () -> daemon.err().split("opened", -1).length > opened);
                    pty.write(rest(10 * cycle, cycle % 20 == 0 ? 3 : 0.1));
                    if (cycle % 20 == 0) {
                        assertThat(at(json, 10 * cycle + 2 + ".9").text("status"))
                                .isEqualTo("ok");
                        early = early == null ? List.of(count.apply("fd"), count.apply("task")) : early;
                        assertThat(count.apply("fd")).isLessThanOrEqualTo(early.get(0) + 2);
                        assertThat(count.apply("task")).isLessThanOrEqualTo(early.get(1) + 2);
                    }
                }
            }
        }
    }

    @Test
    void aRecordingSurvivesKillAndReplaysAndExports() throws Exception {
        Path recordings = folder.resolve("recordings");
        try (Pty pty = new Pty(folder.resolve("imu"));
                Display json = new Display()) {
            Json live;
            try (Product daemon = Product.startOnPort(
                    "run",
                    pty.path(),
                    "--clock-scale=1",
                    "--udp",
                    json.url("json"),
                    "--http",
                    "off",
                    "--record",
                    recordings,
                    "--mount",
                    "rfu")) {
                daemon.awaitErr("opened");
                pty.write(Files.readAllBytes(WIRE));
                live = at(json, "11.99");
                Await.until(
                        daemon::err,
                        () -> Files.exists(recordings)
                                && RecordFile.find(recordings).stream()
                                                .mapToLong(file -> file.toFile().length())
                                                .sum()
                                        > WIRE.toFile().length());
            }
            Path export = folder.resolve("export.csv");
            assertThat(Table.parse(Product.run("replay", recordings, "--export", export)
                                    .out())
                            .number(1199, "roll"))
                    .isEqualTo(live.number("roll"));
            Quaternion exported = Table.parse(
                            Product.run("replay", export, "--mount", "rfu").out())
                    .quaternion(1199);
            assertThat(Poses.tiltError(exported, Poses.degrees(0, live.number("pitch"), live.number("roll"))))
                    .isLessThan(1);
        }
    }

    @Test
    void learnedBiasIsKeptAndADamagedFileIsSetAside() throws Exception {
        Path state = Files.createDirectory(folder.resolve("state"));
        Files.writeString(state.resolve("old.state.toml"), "gyro_bias = [");
        Files.copy(Path.of("test-data/learned-v1.state.toml"), state.resolve("sample.state.toml"));
        Consumer<ImuSample> biased = s -> s.gyro(s.gx() + 0.2, s.gy(), s.gz());
        for (int start = 0; start < 2; start++) {
            try (Pty pty = new Pty(folder.resolve("imu"));
                    Display json = new Display();
                    Product daemon = Product.startOnPort(
                            "run",
                            pty.path(),
                            "--clock-scale=1",
                            "--udp",
                            json.url("json"),
                            "--http",
                            "off",
                            "--state",
                            state)) {
                daemon.awaitErr("opened");
                // The first start turns between two rests, which confirms the bias. The second is in a steady turn,
                // which without the saved bias would pass for rest.
                Vector3 down = Poses.degrees(0, 10, 30).inverse().rotate(Vector3.Z);
                Ramps turn = start == 0 ? Ramps.from(0).pulse(4, 12, 1, 0.3) : Ramps.from(0.1);
                AtomicInteger second = new AtomicInteger();
                Await.until(daemon::err, () -> {
                    try {
                        pty.write(frames(
                                BoardFrame.widest(Chip.ICM_20948, 100),
                                second.getAndIncrement(),
                                1,
                                biased.andThen(s -> {
                                    Vector3 rate = down.times(turn.at(s.time()));
                                    s.gyro(s.gx() + rate.x(), s.gy() - rate.y(), s.gz() - rate.z())
                                            .mag(Double.NaN, 0, 0);
                                })));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    return at(json, second.get() - 1 + ".99").text("status").equals("ok")
                            && second.get() > 18
                            && state.toFile().list((in, name) -> name.contains(".state.toml")).length == 3;
                });
                assertThat(at(json, second.get() - 1 + ".99").number("turn_rate"))
                        .isCloseTo(Math.toDegrees(0.1 * start), within(0.5));
                assertThat(daemon.stop().status()).isZero();
            }
        }
        assertThat(state.toFile().list()).contains("old.state.toml.damaged", "sample.state.toml");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "motoin = 'free' | did you mean motion",
                "motion = 'submarine' | free, aircraft, ground, boat, auto",
                "baud = 5 | from 300",
                "no-mag = 3 | true or false",
                "udp = [ | damaged"
            })
    void aBadConfigurationIsRefusedWithItsLine(String line, String words) throws Exception {
        Product.Result result = Product.run(
                "run", "--check", "--config", Files.writeString(folder.resolve("c.toml"), "port = 'x'\n" + line));
        assertThat(result.err()).hasLineCount(1).contains("line 2", words);
        assertThat(result.status()).isNotZero();
    }

    @Test
    void theExampleNamesEveryFlagAndFlagsWin() throws Exception {
        String example = Files.readString(Path.of("packaging/plumbline.toml"));
        assertThat(Pattern.compile("(?m)^ +--([\\w-]+)")
                        .matcher(Product.run("run", "--help").out())
                        .results()
                        .map(flag -> flag.group(1)))
                .filteredOn(flag -> !Set.of("config", "check").contains(flag))
                .hasSizeGreaterThan(25)
                .allMatch(flag -> example.contains("# " + flag + " = "));
        Path all = Files.writeString(
                folder.resolve("all.toml"), example.replaceAll("(?m)^# (?!calibration)([\\w-]+ = )", "$1"));
        assertThat(Product.run("run", "--check", "--config", all).err()).contains("good");
        assertThat(Product.run("run", "--check", "--config", "test-data/config-v1.toml")
                        .status())
                .isZero();
        assertThat(Product.run("run", "--check", "--config", Files.writeString(all, "baud = 5"), "--baud", 9600, "x")
                        .status())
                .isZero();
        assertThat(Product.run("run", folder.resolve("missing"), "--no-wait").status())
                .isEqualTo(1);
    }
}
