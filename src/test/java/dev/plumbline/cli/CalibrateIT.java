package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Playing;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import dev.plumbline.testing.Table;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CalibrateIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "accel, mpu9150_multipos.log, 0.01",
        "accel, accel_multipos_g.tsv, 0.15",
        "mag, icm20948_tumble_serial.txt, 1.44"
    })
    void realLogs(String step, String log, double limit) throws Exception {
        Path report = folder.resolve("report.html");
        Product.Result result = Product.run(
                "calibrate", step, Extras.shared("logs/" + log), "-o", folder.resolve("p.toml"), "--report", report);
        Matcher after = Pattern.compile("([\\d.]+) after").matcher(result.out());
        assertThat(after.find()).as(result.err()).isTrue();
        assertThat(Double.parseDouble(after.group(1))).isLessThan(limit);
        assertThat(report).content().contains("Before: y and z");
    }

    @Test
    void liveFromAPortAndThenApplied() throws Exception {
        Path profile = Files.writeString(folder.resolve("p.toml"), "version = 1\n");
        Path capture = folder.resolve("rest.bin");
        Product.run(
                "simulate",
                "rest",
                "--errors",
                "stock",
                "--format",
                "wire",
                "--duration",
                5,
                "--rate",
                100,
                "-o",
                capture);
        try (Pty pty = new Pty(folder.resolve("imu"));
                Product calibrate = Product.startOnPort("calibrate", "level", pty.path(), "--relevel", "-o", profile)) {
            calibrate.awaitErr("opened");
            pty.write(Files.readAllBytes(capture));
            assertThat(calibrate.result().out()).contains("Levelled");
        }
        assertThat(folder.resolve("p.toml.previous")).hasContent("version = 1");
        assertThat(Math.abs(Table.parse(Product.run("replay", capture).out()).number(499, "pitch")))
                .isGreaterThan(0.3);
        assertThat(Table.parse(Product.run("replay", capture, "--calibration", profile)
                                .out())
                        .number(499, "pitch"))
                .isCloseTo(0, within(0.1));
    }

    @Test
    void thePagesButtonsLevelABoardAtRestAndRefuseOneThatMoves() throws Exception {
        Path profile = Files.writeString(folder.resolve("p.toml"), "version = 1\n");
        AtomicBoolean moving = new AtomicBoolean();
        Trajectory motion = t -> moving.get() ? new HandMotion().attitude(t) : Poses.degrees(0, 6, -4);
        try (Pty pty = new Pty(folder.resolve("imu"));
                Browser browser = new Browser();
                Product daemon = Product.startOnPort(
                        "run", pty.path(), "--clock-scale=1", "--http", 0, "--calibration", profile);
                Playing board = new Playing(
                        pty, new SimulatedBoard(motion, SimulatedChip.stock(Chip.ICM_20948, 1), 100, 1), 3)) {
            browser.open(daemon.address(), 1200, 800);
            Await.until(daemon::err, () -> daemon.post("/api/zero-gyro").statusCode() == 200);
            browser.awaitText("#status", "ok");
            Await.until(daemon::err, () -> browser.find("[data-action=level]").isDisplayed());
            Await.until(daemon::err, () -> {
                browser.find("[data-action=level]").click();
                return daemon.err().contains("Levelled");
            });
            Await.until(daemon::err, () -> daemon.get("/api/attitude").body().matches("(?s).*\"pitch\":-?0\\.[01].*"));
            assertThat(profile).content().contains("[level]", "[gyro]", "ICM-20948");

            moving.set(true);
            browser.find("[data-action='compass/start']").click();
            Await.until(
                    daemon::err,
                    () -> (Long) browser.script("return document.querySelectorAll('#coverage .seen').length") > 8);
            browser.awaitText("#compass-advice", "enough");
            assertThat(daemon.post("/api/level").body()).contains("while moving");
            Await.until(daemon::err, () -> daemon.post("/api/compass/finish").statusCode() == 200);
            assertThat(profile).content().contains("[mag]", "[level]");
            assertThat(board.samples()).isPositive();
        }
    }
}
