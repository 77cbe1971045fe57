package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Angle;
import dev.plumbline.support.Words;
import dev.plumbline.testing.BoardLogs;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import dev.plumbline.testing.Table;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsIT {
    private static final Path HAND = Path.of("test-data/hand.csv");
    private static final Path TRUTH = Path.of("test-data/hand.truth.csv.gz");

    @TempDir
    Path folder;

    private double roll(Object... logs) throws Exception {
        Product.Result result =
                Product.run(Stream.concat(Stream.of("replay"), Stream.of(logs)).toArray());
        assertThat(result.status()).as(result.err()).isZero();
        return Table.parse(result.out()).number(199, "roll");
    }

    /** The accelerometer runs on a clock of its own, at half the rate. */
    private static String sensor(String header, String row, boolean gyro) {
        return header + "\n"
                + IntStream.range(0, 200)
                        .filter(i -> gyro || i % 2 == 1)
                        .mapToObj(BoardLogs.SAMPLES::get)
                        .map(s -> Words.format(
                                row + "\n",
                                s.time() + (gyro ? 0 : 0.003),
                                gyro ? s.gx() : s.ax(),
                                gyro ? s.gy() : s.ay(),
                                gyro ? s.gz() : s.az()))
                        .collect(Collectors.joining());
    }

    @Test
    void aPhonesExportIsJoinedFromFilesAFolderOrAZip() throws Exception {
        Path logger = Files.createDirectory(folder.resolve("logger"));
        String reversed = "1700000000000000000,%1$.3f,%4$.4f,%3$.4f,%2$.4f";
        Path gyro = Files.writeString(
                logger.resolve("Gyroscope.csv"), sensor("time,seconds_elapsed,z,y,x", reversed, true));
        Path accel = Files.writeString(
                logger.resolve("TotalAcceleration.csv"), sensor("time,seconds_elapsed,z,y,x", reversed, false));
        Files.writeString(logger.resolve("Accelerometer.csv"), sensor("time,seconds_elapsed,z,y,x", reversed, true));
        Path zip = folder.resolve("phyphox.zip");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(zip))) {
            for (String name : List.of("Gyroscope", "Acceleration")) {
                String unit = name.startsWith("G") ? " (rad/s)\"" : " (m/s^2)\"";
                out.putNextEntry(new ZipEntry(name + ".csv"));
                String header = "\"Time (s)\""
                        + Stream.of("x", "y", "z")
                                .map(axis -> ";\"" + name + " " + axis + unit)
                                .collect(Collectors.joining());
                out.write(sensor(header, "%.6E;%.6E;%.6E;%.6E", name.startsWith("G"))
                        .getBytes(StandardCharsets.UTF_8));
            }
        }
        assertThat(new double[] {roll(accel, gyro), roll(logger), roll(zip)})
                .containsExactly(new double[] {30, 30, 30}, within(0.5));
        assertThat(Product.run("replay", accel).err()).contains("no gyro");

        // An iPhone's accelerometer reads the other way, which only the file beside the others says.
        Files.writeString(logger.resolve("Metadata.csv"), "version,platform,standardisation\n3,ios,false\n");
        assertThat(roll(accel, gyro)).isCloseTo(-150, within(0.5));
        assertThat(Product.run("replay", logger).err()).contains("upside down");
    }

    @Test
    void noOutputReplacesTheProfile() throws Exception {
        Path profile = Files.writeString(folder.resolve("profile.toml"), "version = 1\n");
        for (String command : List.of("replay", "report")) {
            assertThat(Product.run(command, "test-data/hand.csv", "--calibration", profile, "-o", profile)
                            .err())
                    .contains("would overwrite");
        }
        assertThat(profile).hasContent("version = 1\n");
    }

    @Test
    void utf16ReadsLikeUtf8() throws Exception {
        assertThat(roll(Files.writeString(
                        folder.resolve("wide.csv"), "\uFEFF" + Files.readString(HAND), StandardCharsets.UTF_16LE)))
                .isEqualTo(roll(HAND));
    }

    @Test
    void whatIsNoLogIsRefusedInASmallHeap() throws Exception {
        byte[] noise = new byte[5 << 20];
        new Random(1).nextBytes(noise);
        Path bomb = folder.resolve("bomb.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(bomb))) {
            out.write(Files.readAllBytes(HAND));
            for (int i = 0; i < 100; i++) {
                out.write(new byte[1 << 20]);
            }
        }
        for (Path file : List.of(
                bomb,
                Files.write(folder.resolve("noise"), noise),
                Files.writeString(folder.resolve("line"), "1,".repeat(5 << 20)),
                Files.writeString(folder.resolve("wide"), ("1,".repeat(3000) + "\n").repeat(900)))) {
            Product.Result result = Product.run("replay", file, "-o", folder.resolve("out.csv"));
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.err()).contains(";").doesNotContain("memory", "internal");
            assertThat(folder.resolve("out.csv")).doesNotExist();
        }
    }

    @Test
    void compareFindsTheOffsetsOfAThinnerEulerReference() throws Exception {
        Table truth = Table.read(TRUTH);
        Path reference = Files.writeString(
                folder.resolve("reference.csv"),
                "time,roll,pitch,yaw\n"
                        + IntStream.range(0, 300)
                                .mapToObj(i -> Words.format(
                                        "%f,%s,%s,%f\n",
                                        truth.number(3 * i, "t") + 0.37,
                                        truth.text(3 * i, "roll"),
                                        truth.text(3 * i, "pitch"),
                                        truth.number(3 * i, "yaw") - 25))
                                .collect(Collectors.joining()));
        Json fitted = Json.parse(Product.run("compare", TRUTH, reference, "--fit-time", "--fit-heading", "--json")
                .out());
        assertThat(fitted.number("time_offset")).isCloseTo(-0.37, within(0.001));
        assertThat(fitted.number("heading_offset")).isCloseTo(25, within(0.02));
        assertThat(fitted.number("total.worst")).isLessThan(0.05);
        assertThat(Json.parse(Product.run("compare", TRUTH, reference, "--json").out())
                        .number("tilt.rms"))
                .isGreaterThan(5);
    }

    @Test
    void inspectListensToAPort() throws Exception {
        try (Pty pty = new Pty(folder.resolve("imu"));
                Product inspect = Product.startOnPort("inspect", pty.path(), "--json")) {
            inspect.awaitErr("opened");
            pty.write(Arrays.copyOf(Files.readAllBytes(Path.of("test-data/wire-v1.bin")), 20_000));
            Json answer = Json.parse(inspect.result().out());
            assertThat(answer.number("rate")).isCloseTo(100, within(0.01));
            assertThat(answer.values()).doesNotContainKey("findings[0].kind");
        }
    }

    @Test
    void aReportDrawsItsChartsAndKeepsNamesAsText() throws Exception {
        Path log = Files.copy(HAND, folder.resolve("<script>x.csv"));
        Path page = folder.resolve("report.html");
        assertThat(Product.run("report", log, "--reference", TRUTH, "-o", page).status())
                .isZero();
        try (Browser browser = new Browser()) {
            browser.open(page.toUri().toString(), 1000, 800);
            browser.awaitText("h1", "<script>x");
            assertThat(browser.script("return document.querySelectorAll('.chart canvas').length"))
                    .isEqualTo(14L);
            assertThat(browser.errors()).isEmpty();
        }
    }

    @Test
    void aRealVehicleThatLiesStillDoesNotTurn() throws Exception {
        Table rows = Table.parse(
                Product.run("replay", Extras.shared("cases/real_ardusub.BIN")).out());
        double last = rows.number(rows.size() - 1, "yaw");
        assertThat(IntStream.range(0, rows.size())
                        .filter(row -> rows.text(row, "status").equals("ok"))
                        .mapToObj(row -> Math.abs(Angle.differenceDegrees(last, rows.number(row, "yaw")))))
                .hasSizeGreaterThan(100)
                .allMatch(turn -> turn < 5);
    }
}
