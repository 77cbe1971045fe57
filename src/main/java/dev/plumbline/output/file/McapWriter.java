package dev.plumbline.output.file;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;

/**
 * An MCAP file of JSON messages, in uncompressed chunks with an index, so that a viewer can seek in it. It holds one
 * chunk at a time, and about 100 bytes of index for each chunk that it has written.
 */
final class McapWriter {
    private static final byte[] MAGIC = "\u0089MCAP0\r\n".getBytes(StandardCharsets.ISO_8859_1);
    private static final int CHUNK_BYTES = 1 << 20;

    private static final int HEADER = 0x01;
    private static final int FOOTER = 0x02;
    private static final int SCHEMA = 0x03;
    private static final int CHANNEL = 0x04;
    private static final int MESSAGE = 0x05;
    private static final int CHUNK = 0x06;
    private static final int MESSAGE_INDEX = 0x07;
    private static final int CHUNK_INDEX = 0x08;
    private static final int STATISTICS = 0x0B;
    private static final int METADATA = 0x0C;
    private static final int METADATA_INDEX = 0x0D;
    private static final int DATA_END = 0x0F;

    /** A checksum of zero means that none was worked out. The chunks, which hold all the messages, have real ones. */
    private static final int NO_CHECKSUM = 0;

    /** A topic that has had a message. Its channel and its schema have the same number. */
    private static final class Channel {
        final Topic topic;
        final int id;
        final Packer index = new Packer();
        long count;

        Channel(Topic topic, int id) {
            this.topic = topic;
            this.id = id;
        }
    }

    private final Consumer<ByteBuffer> out;
    private final List<Channel> channels = new ArrayList<>();
    private final Packer chunk = new Packer();
    private final Packer message = new Packer();
    private final Packer schemaRecords = new Packer();
    private final Packer channelRecords = new Packer();
    private final Packer chunkIndexes = new Packer();
    private final Packer metadataIndex = new Packer();
    private long position;
    private long firstTime = -1;
    private long chunkTime;
    private long lastTime;
    private int chunks;

    /** Writes the file's opening, which names the program and the log that it came from. */
    McapWriter(String library, String source, Consumer<ByteBuffer> out) {
        this.out = out;
        write(new Packer().raw(ByteBuffer.wrap(MAGIC)));
        write(HEADER, new Packer().text("").text(library));
        long start = position;
        write(
                METADATA,
                new Packer().text("plumbline").sized(new Packer().text("log").text(source)));
        metadataIndex.record(
                METADATA_INDEX, new Packer().u64(start).u64(position - start).text("plumbline"));
    }

    /** Times are nanoseconds, from 0 up, and never go back. */
    void add(Topic topic, long time, ByteBuffer json) {
        Channel channel = channel(topic);
        firstTime = firstTime < 0 ? time : firstTime;
        chunkTime = chunk.size() == 0 ? time : chunkTime;
        lastTime = time;
        channel.index.u64(time).u64(chunk.size());
        message.clear()
                .u16(channel.id)
                .u32((int) channel.count++)
                .u64(time)
                .u64(time)
                .raw(json);
        if (chunk.record(MESSAGE, message).size() >= CHUNK_BYTES) {
            writeChunk();
        }
    }

    private Channel channel(Topic topic) {
        for (Channel channel : channels) {
            if (channel.topic == topic) {
                return channel;
            }
        }
        int id = channels.size() + 1;
        Packer schema =
                new Packer().u16(id).text(topic.schemaName).text("jsonschema").text(topic.schema());
        Packer channel =
                new Packer().u16(id).u16(id).text(topic.path).text("json").sized(new Packer());
        write(SCHEMA, schema);
        write(CHANNEL, channel);
        schemaRecords.record(SCHEMA, schema);
        channelRecords.record(CHANNEL, channel);
        channels.add(new Channel(topic, id));
        return channels.get(id - 1);
    }

    private void writeChunk() {
        CRC32 crc = new CRC32();
        crc.update(chunk.bytes());
        long start = position;
        Packer content =
                new Packer().u64(chunkTime).u64(lastTime).u64(chunk.size()).u32((int) crc.getValue());
        write(CHUNK, content.text("").u64(chunk.size()).raw(chunk.bytes()));
        long end = position;
        Packer offsets = new Packer();
        for (Channel channel : channels) {
            if (channel.index.size() > 0) {
                offsets.u16(channel.id).u64(position);
                write(MESSAGE_INDEX, new Packer().u16(channel.id).sized(channel.index));
                channel.index.clear();
            }
        }
        Packer index = new Packer()
                .u64(chunkTime)
                .u64(lastTime)
                .u64(start)
                .u64(end - start)
                .sized(offsets);
        chunkIndexes.record(
                CHUNK_INDEX,
                index.u64(position - end).text("").u64(chunk.size()).u64(chunk.size()));
        chunks++;
        chunk.clear();
    }

    /** Writes the last chunk, and the summary by which a viewer finds its way. */
    void finish() {
        if (chunk.size() > 0) {
            writeChunk();
        }
        write(DATA_END, new Packer().u32(NO_CHECKSUM));
        long summary = position;
        List.of(schemaRecords, channelRecords, chunkIndexes, metadataIndex).forEach(this::write);
        Packer counts = new Packer();
        channels.forEach(channel -> counts.u16(channel.id).u64(channel.count));
        Packer statistics = new Packer()
                .u64(channels.stream().mapToLong(channel -> channel.count).sum());
        // The numbers of schemas, channels, attachments, metadata records and chunks.
        statistics.u16(channels.size()).u32(channels.size()).u32(0).u32(1).u32(chunks);
        write(STATISTICS, statistics.u64(firstTime).u64(lastTime).sized(counts));
        write(FOOTER, new Packer().u64(summary).u64(0).u32(NO_CHECKSUM));
        write(new Packer().raw(ByteBuffer.wrap(MAGIC)));
    }

    private void write(int opcode, Packer content) {
        write(new Packer().u8(opcode).u64(content.size()));
        write(content);
    }

    private void write(Packer bytes) {
        position += bytes.size();
        out.accept(bytes.bytes());
    }
}
