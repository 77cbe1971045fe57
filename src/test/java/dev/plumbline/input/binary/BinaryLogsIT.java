package dev.plumbline.input.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.testing.Product;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands, and the ways in which a log can be handed to them. */
class BinaryLogsIT {
    private static final int STEPS = 600;

    @TempDir
    Path folder;

    private static void assertEndsRight(Product.Result result) {
        assertThat(result.status()).as(result.err()).isZero();
        List<String> rows = result.out().lines().toList();
        int roll = List.of(rows.get(0).split(",", -1)).indexOf("roll");
        assertThat(rows).hasSize(1 + STEPS);
        assertThat(Double.parseDouble(rows.get(STEPS).split(",", -1)[roll]))
                .isCloseTo(Math.toDegrees(Rocking.roll(STEPS - 1)), within(1.0));
    }

    @Test
    void aGzippedULogComesDownAPipeAndIsExported() throws Exception {
        Path packed = folder.resolve("flight.ulg.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
            out.write(LargeLog.ULOG.bytes(STEPS));
        }
        Path export = folder.resolve("samples.csv");
        assertEndsRight(Product.pipe(packed, "replay", "-", "--export", export));
        assertEndsRight(Product.run("replay", export, "--mount", "frd"));
    }

    @Test
    void aRos2BagIsReadAsAFolder() throws Exception {
        Files.write(folder.resolve("drive_0.mcap"), LargeLog.MCAP_ZSTD.bytes(STEPS));
        Files.writeString(folder.resolve("metadata.yaml"), "rosbag2_bagfile_information:\n");
        assertEndsRight(Product.run("replay", folder));
    }

    @Test
    void aWorkbookIsNotTakenForAPhonesZip() throws Exception {
        assertEndsRight(
                Product.run("replay", Files.write(folder.resolve("walk.xlsx"), LargeLog.WORKBOOK.bytes(STEPS))));
    }

    @Test
    void aDataFlashLogIsInspected() throws Exception {
        Path log = Files.write(folder.resolve("00000001.BIN"), LargeLog.DATAFLASH.bytes(STEPS));
        assertThat(Product.run("inspect", log).out()).contains("ArduPilot DataFlash log of an aeroplane");
    }
}
