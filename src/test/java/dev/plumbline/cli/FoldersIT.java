package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Playing;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Pty;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The folders of {@code --state} and {@code --record}. */
class FoldersIT {
    @TempDir
    Path folder;

    @Test
    void aSecondDaemonIsRefusedUntilTheFirstIsKilled() throws Exception {
        Path kept = folder.resolve("kept");
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), kept);
        Path port = folder.resolve("absent");
        try (Product first =
                Product.startOnPort("run", port, "--clock-scale=1", "--http", 0, "--state", kept, "--record", alias)) {
            first.address();
            for (String flag : List.of("--state", "--record")) {
                try (Product second = Product.startOnPort("run", port, "--clock-scale=1", "--http", 0, flag, alias)) {
                    Product.Result result = second.result();
                    assertThat(result.status()).isEqualTo(1);
                    assertThat(result.err()).hasLineCount(1).contains("another Plumbline", alias.toString(), flag);
                }
            }
        }
        try (Product next = Product.startOnPort("run", port, "--clock-scale=1", "--http", 0, "--state", kept)) {
            assertThat(next.get("/health").body()).contains("no_data");
        }
    }

    @Test
    void aFolderThatCannotBeMadeDoesNotStopTheAttitude() throws Exception {
        Path bad = Files.createFile(folder.resolve("plain")).resolve("kept");
        SimulatedBoard still =
                new SimulatedBoard(t -> Poses.degrees(0, 0, 0), SimulatedChip.perfect(Chip.MPU_6050), 100, 1);
        try (Pty pty = new Pty(folder.resolve("imu"));
                Product daemon = Product.startOnPort(
                        "run", pty.path(), "--clock-scale=1", "--http", 0, "--state", bad, "--record", bad);
                Playing board = new Playing(pty, still, 3)) {
            Await.until(daemon::err, () -> daemon.get("/health").statusCode() == 200);
            assertThat(daemon.err()).contains("cannot write").doesNotContain("no such file");
            assertThat(board.samples()).isPositive();
        }
    }
}
