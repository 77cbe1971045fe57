package dev.plumbline.input.binary.ros;

import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.LongSupplier;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Bags and MCAP files keep most records inside chunks, which may be compressed. This gives the bytes of the chunk at hand
 * as they are unpacked, or between chunks those of the file. Damage within a chunk costs only the rest of that chunk.
 */
final class Chunks {
    /** For a length that the file does not state. */
    static final long UNSTATED = Long.MAX_VALUE;

    /** All chunks together may unpack to this, and so many times what has been read of the stored file. */
    private static final long FREE_BYTES = 64L << 20;

    private static final int MOST_RATIO = 1000;

    /** The zstd decoder may keep all of a chunk, where the other two keep a block. */
    private static final long LARGEST_ZSTD = 64L << 20;

    private final ByteSource file;
    private final LongSupplier storedBytes;
    private final Damage damage;
    private final ByteSource inner = new ByteSource(InputStream.nullInputStream());
    private @Nullable Chunk chunk;
    private long unpacked;

    Chunks(ByteSource file, LongSupplier storedBytes, Damage damage) {
        this.file = file;
        this.storedBytes = storedBytes;
        this.damage = damage;
    }

    boolean isInside() {
        return chunk != null;
    }

    ByteSource source() {
        return chunk == null ? file : inner;
    }

    /** The chunk is the next {@code packedSize} bytes of the file. No compression is "", and no checksum 0. */
    void enter(String compression, long packedSize, long size, long checksum) {
        if (compression.equals("zstd") && size > LARGEST_ZSTD) {
            throw Failure.of("it has a zstd chunk of over " + (LARGEST_ZSTD >> 20)
                    + " MB; rewrite it with mcap decompress, or with smaller chunks");
        }
        chunk = new Chunk(compression, packedSize, size, checksum);
        inner.reset(chunk);
    }

    /** The source has no further record. Returns true if that was only a chunk, and the file goes on. */
    boolean leave(boolean cleanly) {
        Chunk left = chunk;
        chunk = null;
        if (left == null) {
            if (!cleanly && file.has(ByteSource.MOST)) {
                damage.abandon();
            } else if (!cleanly) {
                damage.cut();
            }
            return false;
        }
        if (!file.skip(left.packedSize - (file.position() - left.start))) {
            damage.cut();
            return false;
        }
        if (!cleanly || !left.isWhole()) {
            damage.spoilt();
        }
        return true;
    }

    private final class Chunk extends InputStream {
        private final String compression;
        private final long start = file.position();
        private final long packedSize;
        private final long size;
        private final long checksum;
        private final CRC32 crc = new CRC32();
        private @Nullable InputStream in;
        private long done;

        Chunk(String compression, long packedSize, long size, long checksum) {
            this.compression = compression;
            this.packedSize = packedSize;
            this.size = size;
            this.checksum = checksum;
        }

        boolean isWhole() {
            return done == size && (checksum == 0 || checksum == crc.getValue());
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] into, int offset, int most) {
            int count = done >= size ? -1 : unpack(into, offset, (int) Math.min(most, size - done));
            if (count <= 0) {
                return -1;
            }
            crc.update(into, offset, checksum == 0 ? 0 : count);
            done += count;
            unpacked += count;
            if (unpacked > FREE_BYTES + MOST_RATIO * storedBytes.getAsLong()) {
                throw Failure.of("it unpacks to over " + MOST_RATIO
                        + " times its size, as a compression bomb does; if you trust it, decompress it first");
            }
            return count;
        }

        /** Bad data ends the chunk. The libraries report it by exceptions of many kinds. */
        private int unpack(byte[] into, int offset, int most) {
            try {
                if (in == null) {
                    InputStream packed = file.slice(packedSize);
                    in = compression.isEmpty() ? packed : Codecs.open(compression, packed);
                }
                return in.read(into, offset, most);
            } catch (Failure failure) {
                throw failure;
            } catch (IOException | RuntimeException e) {
                return -1;
            }
        }
    }
}
