package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ReplayIT {
    private static final Path HAND = Path.of("test-data/hand.csv");

    @TempDir
    Path folder;

    static Stream<String> replays() throws IOException {
        return Files.readAllLines(Path.of("test-data/replays.txt")).stream().filter(line -> !line.startsWith("#"));
    }

    @ParameterizedTest
    @MethodSource("replays")
    void everyLogGivesItsExpectedOutput(String line) throws Exception {
        Table actual = Table.parse(Product.run((Object[]) ("replay test-data/" + line).split(" ", -1))
                .out());
        Table expected = Table.read(Path.of("test-data", line.replaceFirst("\\..*", ".expected.csv")));
        assertThat(expected.size()).isPositive().isEqualTo(actual.size() / 50);
        for (int i = 0; i < expected.size(); i++) {
            assertThat(actual.text(50 * i + 49, "t")).isEqualTo(expected.text(i, "t"));
            assertThat(actual.text(50 * i + 49, "status")).isEqualTo(expected.text(i, "status"));
            assertThat(Poses.totalError(actual.quaternion(50 * i + 49), expected.quaternion(i)))
                    .isLessThan(1e-3);
        }
    }

    @Test
    void aSimulatedLogReplaysToItsTruthInAnotherFrame() throws Exception {
        Path log = folder.resolve("log.csv.gz");
        Path truth = folder.resolve("truth.csv");
        Product.run(
                "simulate",
                "hand",
                "--errors",
                "noise",
                "--duration",
                20,
                "--frame",
                "enu",
                "-o",
                log,
                "--truth",
                truth);
        Table estimate = Table.parse(
                Product.pipe(log, "replay", "-", "--frame", "enu", "--dcm").out());
        assertThat(String.join(",", estimate.names()))
                .startsWith("t,qw,qx,qy,qz,yaw,pitch,roll,status,")
                .contains("r32,r33,latitude");
        assertThat(estimate.size()).isEqualTo(4000);
        assertThat(Poses.totalError(estimate.quaternion(3999), Table.read(truth).quaternion(3999)))
                .isLessThan(3);
        assertThat(estimate.number(3999, "r31"))
                .isCloseTo(-Math.sin(Math.toRadians(estimate.number(3999, "pitch"))), within(1e-5));
    }

    @Test
    void playsToUdpTheAnglesThatItWrites() throws Exception {
        try (Display display = new Display()) {
            Path csv = folder.resolve("out.csv");
            assertThat(Product.run("replay", HAND, "--udp", display.url("json"), "--speed", 20, "-o", csv)
                            .status())
                    .isZero();
            display.awaitLast("no_data");
            Json last = display.texts().stream()
                    .map(Json::parse)
                    .filter(j -> j.text("status").equals("ok"))
                    .reduce((a, b) -> b)
                    .orElseThrow();
            assertThat(last.number("roll")).isEqualTo(Table.read(csv).number(999, "roll"));
        }
    }

    @Test
    void loopsUntilStopped() throws Exception {
        try (Display display = new Display();
                Product replay = Product.start("replay", HAND, "--udp", display.url("json"), "--speed", 50, "--loop")) {
            Await.until(replay::err, () -> display.datagrams().size() > 2100);
            assertThat(replay.stop().status()).isZero();
        }
    }

    @Test
    void oneBadLogStopsNeitherTheRestNorLeavesAFile() throws Exception {
        Path bad = Files.writeString(folder.resolve("bad.csv"), "hello\n");
        Path out = folder.resolve("out");
        assertThat(Product.run("replay", bad, HAND, "--out-dir", out).status()).isEqualTo(1);
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("hand.attitude.csv", "summary.csv");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "1 | no such file | replay nowhere.csv",
                "1 | no such file or folder | replay test-data/hand.csv -o nowhere/out.csv",
                "1 | found no samples | replay .gitattributes",
                "1 | not a serial port | run pom.xml",
                "2 | would overwrite | replay test-data/hand.csv -o test-data/../test-data/hand.csv",
                "2 | did you mean --frame | replay test-data/hand.csv --fram enu",
                "2 | ned, enu, rfu | replay test-data/hand.csv --frame nwu",
                "2 | it is frd | replay test-data/hand.csv --mount fru",
                "2 | json, gdl90 | replay test-data/hand.csv --udp xml://127.0.0.1",
                "2 | from 0.5 to 100000 | replay test-data/hand.csv --rate NaN",
                "2 | PORT | run"
            })
    void aFailureIsOneClearLine(int status, String words, String call) throws Exception {
        Product.Result result = Product.run((Object[]) call.split(" ", -1));
        assertThat(result.err()).hasLineCount(1).contains(words).doesNotContain("Exception");
        assertThat(result.status()).isEqualTo(status);
        assertThat(result.out()).isEmpty();
    }
}
