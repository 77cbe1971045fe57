package dev.plumbline.input.binary.ros;

import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.RecordReader;
import dev.plumbline.input.binary.Sequencer;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Walks a ROS 1 bag from start to end, with no use for its index. A record is a header and its data, each after its
 * length; a header is a list of {@code name=value} fields, each after its length.
 */
public final class BagReader implements RecordReader {
    private static final int VERSION_LINE = 13;
    private static final String DEFINITION = "message_definition=";
    private static final int MESSAGE = 2;
    private static final int CHUNK = 5;
    private static final int CONNECTION = 7;
    private static final int MOST_CONNECTIONS = 1 << 16;

    private final Chunks chunks;
    private final RosTopics topics;

    /** By number, which writers count up from zero. */
    private final RosTopics.@Nullable Topic[] connections = new RosTopics.Topic[MOST_CONNECTIONS];

    private int headerEnd;
    private int valueLength;

    public BagReader(ByteSource in, LongSupplier storedBytes, Sequencer out, Damage damage) {
        chunks = new Chunks(in, storedBytes, damage);
        topics = new RosTopics(in, out, damage);
        in.skip(VERSION_LINE);
    }

    @Override
    public boolean next() {
        ByteSource in = chunks.source();
        return in.has(1) ? read(in) || chunks.leave(false) : chunks.leave(true);
    }

    /** Returns false if there is no whole record here. */
    private boolean read(ByteSource in) {
        if (!in.has(4) || !in.has(in.u32(0) + 8)) {
            return false;
        }
        headerEnd = 4 + (int) in.u32(0);
        long length = in.u32(headerEnd);
        int op = find(in, "op=", 1);
        if (op < 0) {
            return false;
        }
        return switch (in.u8(op)) {
            case MESSAGE -> readMessage(in, length);
            case CONNECTION -> readConnection(in, length);
            case CHUNK -> !chunks.isInside() && enterChunk(in, length);
            default -> in.skip(headerEnd + 4 + length);
        };
    }

    private boolean readMessage(ByteSource in, long length) {
        int connection = connection(in);
        int time = find(in, "time=", 8);
        if (connection < 0 || time < 0) {
            return false;
        }
        double logged = (double) in.u32(time) + (double) in.u32(time + 4) / 1e9;
        in.skip(headerEnd + 4L);
        RosTopics.Topic topic = connections[connection];
        if (topic != null) {
            topics.read(topic, in, length, logged);
        }
        return in.skip(length);
    }

    /** Its data is another list of fields, of which the message's definition may be longer than the window. */
    private boolean readConnection(ByteSource in, long length) {
        int connection = connection(in);
        String topic = text(in, "topic=");
        in.skip(headerEnd + 4L);
        long left = length;
        String type = "";
        Optional<OwnType> own = Optional.empty();
        while (connection >= 0 && left >= 4 && in.has(4) && in.u32(0) <= left - 4) {
            long field = in.u32(0);
            if (field > 5 && field < RosTopics.LONGEST_NAME && in.has(4 + field) && in.matches(4, "type=")) {
                type = in.text(9, (int) field - 5);
            }
            int part = (int) Math.min(field, OwnType.LONGEST_DEFINITION);
            if (part > DEFINITION.length() && in.has(4L + part) && in.matches(4, DEFINITION)) {
                own = OwnType.of(in.text(4 + DEFINITION.length(), part - DEFINITION.length()));
            }
            left -= 4 + field;
            if (!in.skip(4 + field)) {
                return false;
            }
        }
        if (!type.isEmpty()) {
            connections[connection] = topics.declare(topic, type, "ros1", own);
        }
        return left == 0;
    }

    private boolean enterChunk(ByteSource in, long length) {
        String compression = text(in, "compression=");
        int at = find(in, "size=", 4);
        if (at < 0) {
            return false;
        }
        long size = in.u32(at);
        in.skip(headerEnd + 4L);
        // The recorder fills in a chunk's lengths when it closes it. If it died first, the chunk is the rest of the
        // file.
        boolean open = length == 0 && size == 0;
        if (compression.equals("none") && open) {
            return true;
        }
        boolean endless = open && !compression.equals("zstd");
        chunks.enter(
                compression.equals("none") ? "" : compression,
                endless ? Chunks.UNSTATED : length,
                endless ? Chunks.UNSTATED : size,
                0);
        return true;
    }

    private int connection(ByteSource in) {
        int at = find(in, "conn=", 4);
        return at < 0 || in.u32(at) >= MOST_CONNECTIONS ? -1 : (int) in.u32(at);
    }

    private String text(ByteSource in, String name) {
        int at = find(in, name, 0);
        return at < 0 ? "" : in.text(at, Math.min(valueLength, RosTopics.LONGEST_NAME));
    }

    /** Where the value of that field of the header begins, if it has at least so many bytes; else -1. */
    private int find(ByteSource in, String name, int leastLength) {
        int at = 4;
        while (at + 4 <= headerEnd && in.u32(at) <= headerEnd - at - 4) {
            int length = (int) in.u32(at);
            valueLength = length - name.length();
            if (valueLength >= leastLength && in.matches(at + 4, name)) {
                return at + 4 + name.length();
            }
            at += 4 + length;
        }
        return -1;
    }

    @Override
    public LogFacts facts() {
        return topics.facts("ROS 1 bag");
    }
}
