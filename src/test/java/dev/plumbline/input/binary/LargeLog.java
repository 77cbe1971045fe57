package dev.plumbline.input.binary;

import dev.plumbline.input.file.Workbooks;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;

/** The same {@link Rocking} in each format. {@code main} writes one of any length, for a benchmark or a fuzzer's seeds. */
public enum LargeLog {
    ULOG,
    OLD_ULOG,
    DATAFLASH,
    OLD_DATAFLASH,
    DATAFLASH_TEXT,
    BAG,
    BAG_BZ2,
    BAG_LZ4,
    MCAP,
    MCAP_ROS1,
    MCAP_LZ4,
    MCAP_ZSTD,
    WORKBOOK;

    /** Takes a constant's name, the number of samples and the file. */
    public static void main(String[] args) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(Path.of(args[2])))) {
            valueOf(args[0]).write(out, Integer.parseInt(args[1]));
        }
    }

    public byte[] bytes(int steps) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        write(out, steps);
        return out.toByteArray();
    }

    boolean isRos() {
        return name().matches("(BAG|MCAP).*");
    }

    private void write(OutputStream out, int steps) throws IOException {
        switch (this) {
            case ULOG, OLD_ULOG -> ULogs.write(out, steps, this == OLD_ULOG, 1);
            case DATAFLASH, OLD_DATAFLASH, DATAFLASH_TEXT ->
                new DataFlashLogs(out, this == DATAFLASH_TEXT, this == OLD_DATAFLASH)
                        .write(steps, "ArduPlane V4.5.7 (0358a9c2)", Map.of());
            case WORKBOOK -> Workbooks.write(out, Workbooks.rocking("Readings", steps, false));
            default -> {
                boolean bag = name().startsWith("BAG");
                String compression = name().toLowerCase(Locale.ROOT).replaceFirst("(bag|mcap)_?(ros1)?", "");
                try (RosLogs log = new RosLogs(out, bag, !bag && this != MCAP_ROS1, compression)) {
                    log.rock(steps);
                }
            }
        }
    }
}
