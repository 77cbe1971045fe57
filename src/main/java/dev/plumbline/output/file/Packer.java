package dev.plumbline.output.file;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** A growing run of MCAP's fields, which are little-endian. */
final class Packer {
    private ByteBuffer buffer = ByteBuffer.allocate(256).order(ByteOrder.LITTLE_ENDIAN);

    private ByteBuffer room(int more) {
        if (buffer.remaining() < more) {
            buffer = ByteBuffer.allocate(2 * (buffer.position() + more))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .put(buffer.flip());
        }
        return buffer;
    }

    Packer u8(int value) {
        room(1).put((byte) value);
        return this;
    }

    Packer u16(int value) {
        room(2).putShort((short) value);
        return this;
    }

    Packer u32(int value) {
        room(4).putInt(value);
        return this;
    }

    Packer u64(long value) {
        room(8).putLong(value);
        return this;
    }

    Packer raw(ByteBuffer bytes) {
        room(bytes.remaining()).put(bytes);
        return this;
    }

    Packer text(String text) {
        ByteBuffer bytes = StandardCharsets.UTF_8.encode(text);
        return u32(bytes.remaining()).raw(bytes);
    }

    /** A map or an array: its size in bytes, and then its entries. */
    Packer sized(Packer entries) {
        return u32(entries.size()).raw(entries.bytes());
    }

    Packer record(int opcode, Packer content) {
        return u8(opcode).u64(content.size()).raw(content.bytes());
    }

    int size() {
        return buffer.position();
    }

    /** Valid until the next change. */
    ByteBuffer bytes() {
        return buffer.duplicate().flip();
    }

    Packer clear() {
        buffer.clear();
        return this;
    }
}
