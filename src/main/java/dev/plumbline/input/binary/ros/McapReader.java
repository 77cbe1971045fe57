package dev.plumbline.input.binary.ros;

import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.RecordReader;
import dev.plumbline.input.binary.Sequencer;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Walks an MCAP file's data, with no use for its summary. A record is an opcode, a 64-bit length, and that many bytes. */
public final class McapReader implements RecordReader {
    private static final int MAGIC = 8;
    private static final int HEADER = 9;
    private static final int FOOTER = 2;
    private static final int SCHEMA = 3;
    private static final int CHANNEL = 4;
    private static final int MESSAGE = 5;
    private static final int CHUNK = 6;
    private static final int DATA_END = 15;

    /** A message's channel, sequence number, and times of logging and of publishing. */
    private static final int MESSAGE_FIELDS = 22;

    /** A chunk's first and last time, unpacked size and checksum, which come before the name of its compression. */
    private static final int CHUNK_FIELDS = 28;

    /** No name of a type that is read is longer, so this bounds what the names of all schemas can take up. */
    private static final int LONGEST_TYPE = 64;

    private static final int MOST_OWN_TYPES = 256;

    private final Map<Integer, OwnType> ownTypes = new HashMap<>();
    private final Chunks chunks;
    private final RosTopics topics;
    private final Damage damage;
    private final @Nullable String[] schemas = new String[1 << 16];
    private final RosTopics.@Nullable Topic[] channels = new RosTopics.Topic[1 << 16];

    public McapReader(ByteSource in, LongSupplier storedBytes, Sequencer out, Damage damage) {
        this.damage = damage;
        chunks = new Chunks(in, storedBytes, damage);
        topics = new RosTopics(in, out, damage);
        in.skip(MAGIC);
    }

    @Override
    public boolean next() {
        ByteSource in = chunks.source();
        if (!in.has(HEADER)) {
            return chunks.leave(chunks.isInside() && !in.has(1));
        }
        int opcode = in.u8(0);
        long length = in.i64(1);
        if (!chunks.isInside() && (opcode == DATA_END || opcode == FOOTER)) {
            return false;
        }
        return (opcode != 0 && length >= 0 && in.skip(HEADER) && read(in, opcode, length)) || chunks.leave(false);
    }

    /** Returns false if there is no whole record here. */
    private boolean read(ByteSource in, int opcode, long length) {
        if (opcode == MESSAGE) {
            return readMessage(in, length);
        }
        if (opcode == CHUNK) {
            return !chunks.isInside() && enterChunk(in, length);
        }
        if (opcode == SCHEMA) {
            int end = endOfText(in, 2, length);
            if (end < 0) {
                return false;
            }
            schemas[in.u16(0)] = in.text(6, Math.min(end - 6, LONGEST_TYPE));
            int definition = endOfText(in, end, length) + 4;
            int part = (int) Math.min(length - definition, OwnType.LONGEST_DEFINITION);
            if (definition > end && part > 0 && in.has((long) definition + part) && ownTypes.size() < MOST_OWN_TYPES) {
                OwnType.of(in.text(definition, part)).ifPresent(own -> ownTypes.put(in.u16(0), own));
            }
        } else if (opcode == CHANNEL) {
            int topicEnd = endOfText(in, 4, length);
            int end = topicEnd < 0 ? -1 : endOfText(in, topicEnd, length);
            if (end < 0) {
                return false;
            }
            channels[in.u16(0)] = topics.declare(
                    in.text(8, topicEnd - 8),
                    Objects.requireNonNullElse(schemas[in.u16(2)], "no schema"),
                    in.text(topicEnd + 4, end - topicEnd - 4),
                    Optional.ofNullable(ownTypes.get(in.u16(2))));
        }
        return in.skip(length);
    }

    private boolean readMessage(ByteSource in, long length) {
        if (length < MESSAGE_FIELDS || !in.has(MESSAGE_FIELDS)) {
            return false;
        }
        RosTopics.Topic topic = channels[in.u16(0)];
        double logged = (double) in.i64(6) / 1e9;
        in.skip(MESSAGE_FIELDS);
        if (topic != null) {
            topics.read(topic, in, length - MESSAGE_FIELDS, logged);
        }
        return in.skip(length - MESSAGE_FIELDS);
    }

    private boolean enterChunk(ByteSource in, long length) {
        int end = endOfText(in, CHUNK_FIELDS, length);
        if (end < 0 || !in.has(end + 8L)) {
            return false;
        }
        long size = in.i64(16);
        long packedSize = in.i64(end);
        if (size < 0 || packedSize < 0 || packedSize != length - end - 8) {
            damage.spoilt();
            return in.skip(length);
        }
        String compression = in.text(CHUNK_FIELDS + 4, end - CHUNK_FIELDS - 4);
        long checksum = in.u32(24);
        in.skip(end + 8L);
        chunks.enter(compression, packedSize, size, checksum);
        return true;
    }

    /** Where the string whose length is at that offset ends, or -1 if it does not lie whole within the record. */
    private static int endOfText(ByteSource in, int offset, long recordLength) {
        if (!in.has(offset + 4L) || in.u32(offset) > RosTopics.LONGEST_NAME) {
            return -1;
        }
        int end = offset + 4 + (int) in.u32(offset);
        return end <= recordLength && in.has(end) ? end : -1;
    }

    @Override
    public LogFacts facts() {
        return topics.facts("MCAP file");
    }
}
