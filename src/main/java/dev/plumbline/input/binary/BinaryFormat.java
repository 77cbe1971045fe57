package dev.plumbline.input.binary;

import dev.plumbline.input.binary.autopilot.DataFlashReader;
import dev.plumbline.input.binary.autopilot.TextLogReader;
import dev.plumbline.input.binary.autopilot.ULogReader;
import dev.plumbline.input.binary.ros.BagReader;
import dev.plumbline.input.binary.ros.McapReader;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The formats that are read record by record, each known by how it begins. */
public enum BinaryFormat {
    ULOG("\\AULog\\x01\\x12\\x35"),
    BAG("\\A#ROSBAG V2\\.0\\n"),
    MCAP("\\A\\x89MCAP0\\r\\n"),
    /** Any FMT message will do, since a download may have spoilt the first. */
    DATAFLASH("(?s)\\xA3\\x95\\x80..[A-Z][A-Z0-9\\x00]{3}[A-Za-z]"),
    DATAFLASH_TEXT("(?md)^(\\xEF\\xBB\\xBF)?FMT, ?\\d+, ?\\d+, ?\\w+, ?[A-Za-z]+,");

    /** So many of a file's first bytes tell its type. */
    public static final int HEAD = 512;

    private final Pattern start;

    BinaryFormat(String start) {
        this.start = Pattern.compile(start);
    }

    public static Optional<BinaryFormat> of(byte[] head) {
        String text = new String(head, StandardCharsets.ISO_8859_1);
        return Stream.of(values())
                .filter(format -> format.start.matcher(text).find())
                .findFirst();
    }

    RecordReader reader(ByteSource in, LongSupplier storedBytes, Sequencer out, Damage damage) {
        return switch (this) {
            case ULOG -> new ULogReader(in, out, damage);
            case BAG -> new BagReader(in, storedBytes, out, damage);
            case MCAP -> new McapReader(in, storedBytes, out, damage);
            case DATAFLASH -> new DataFlashReader(in, out, damage);
            case DATAFLASH_TEXT -> new TextLogReader(in, out, damage);
        };
    }
}
