package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Gzip;
import dev.plumbline.support.Notices;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A log being read from start to end: plain or gzipped, and as bytes in which UTF-16 has become UTF-8. */
public final class LogInput implements AutoCloseable {
    /** Opens the raw bytes. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    private static final int BUFFER = 1 << 16;

    /** So much with nothing usable in it is a compression bomb, or no log. */
    private static final long LONGEST_BARREN = 32L << 20;

    private final String name;
    private final long size;
    private final InputStream stream;
    private final @Nullable Reader wide;
    private final char[] chars = new char[BUFFER / 32];
    private long consumed;

    /** What has been fetched ahead of the reader. */
    private ByteBuffer ahead = ByteBuffer.allocate(0);

    private boolean ended;

    private LogInput(String name, long size, InputStream raw) throws IOException {
        this.name = name;
        this.size = size;
        PushbackInputStream counted = new PushbackInputStream(raw, 2) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                consumed += Math.max(0, count);
                return count;
            }

            /** Java's gzip reader looks for a further member only when it is told that bytes are waiting. */
            @Override
            public int available() {
                return 1;
            }
        };
        PushbackInputStream plain =
                new PushbackInputStream(peek(counted, 2).equals("1f8b") ? new Gzip(counted, BUFFER) : counted, 8);
        String start = peek(plain, 8);
        stream = plain;
        if (start.matches("(fffe|feff)([0-7].00|00[0-7].).*")) {
            wide = new InputStreamReader(plain, StandardCharsets.UTF_16);
        } else if (start.matches("([2-7].00){4}|(00[2-7].){4}")) {
            wide = new InputStreamReader(
                    plain, start.startsWith("00") ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE);
        } else {
            wide = null;
        }
    }

    private static String peek(PushbackInputStream in, int count) throws IOException {
        byte[] bytes = in.readNBytes(count);
        in.unread(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** {@code size} is that of the raw bytes, or 0 if it is not known. */
    public static LogInput of(String name, long size, Opener opener) {
        try {
            return new LogInput(name, size, opener.open());
        } catch (EOFException | ZipException e) {
            throw damaged(name);
        } catch (IOException e) {
            throw Failure.reading(name, e);
        }
    }

    /** Takes the number of bytes since anything usable came. */
    public static void refuseIfBarren(long bytes, String name) {
        if (bytes > LONGEST_BARREN) {
            throw Failure.of(name + " goes on for over " + (LONGEST_BARREN >> 20)
                    + " MB with no usable row; check that it is the right file");
        }
    }

    public String name() {
        return name;
    }

    /** The share read so far; NaN when the size is not known. */
    public double progress() {
        return size <= 0 ? Double.NaN : Math.min(1, consumed / (double) size);
    }

    /** How many of the raw bytes have been read. */
    public long consumed() {
        return consumed;
    }

    /** The first bytes, or all if there are fewer. They are still to be read afterwards. Call it before reading. */
    public byte[] peek(int count, Notices notices) {
        byte[] part = new byte[BUFFER];
        ByteBuffer start = ByteBuffer.allocate(count + BUFFER);
        while (start.position() < count && !ended) {
            start.put(part, 0, Math.max(0, read(part, notices)));
        }
        ahead = start.flip();
        return Arrays.copyOf(start.array(), Math.min(count, start.limit()));
    }

    /** The rest of the log, for readers that pull. It throws {@link Failure} rather than {@link IOException}. */
    public InputStream stream(Notices notices) {
        byte[] part = new byte[BUFFER];
        ByteBuffer fetched = ByteBuffer.wrap(part).limit(0);
        return new InputStream() {
            private boolean hasBytes() {
                while (!fetched.hasRemaining() && (ahead.hasRemaining() || !ended)) {
                    fetched.position(0).limit(Math.max(0, LogInput.this.read(part, notices)));
                }
                return fetched.hasRemaining();
            }

            @Override
            public int read() {
                return hasBytes() ? Byte.toUnsignedInt(fetched.get()) : -1;
            }

            @Override
            public int read(byte[] into, int offset, int most) {
                return most == 0 ? 0 : hasBytes() ? take(fetched, into, offset, most) : -1;
            }
        };
    }

    private static int take(ByteBuffer from, byte[] into, int offset, int most) {
        int count = Math.min(most, from.remaining());
        from.get(into, offset, count);
        return count;
    }

    /** Returns the number of bytes, or -1 at the end. A gzip file that was cut short ends there, with a notice. */
    public int read(byte[] buffer, Notices notices) {
        if (ahead.hasRemaining()) {
            return take(ahead, buffer, 0, buffer.length);
        }
        int count = ended ? -1 : fetch(buffer, notices);
        ended = count < 0;
        return count;
    }

    private int fetch(byte[] buffer, Notices notices) {
        try {
            if (wide == null) {
                return stream.read(buffer);
            }
            int count = wide.read(chars, 0, Math.min(chars.length, buffer.length / 3));
            byte[] bytes = new String(chars, 0, Math.max(0, count)).getBytes(StandardCharsets.UTF_8);
            System.arraycopy(bytes, 0, buffer, 0, bytes.length);
            return count < 0 ? -1 : bytes.length;
        } catch (EOFException e) {
            notices.say("the compressed file is cut short; it was read up to the cut");
            return -1;
        } catch (ZipException e) {
            throw damaged(name);
        } catch (IOException e) {
            throw Failure.reading(name, e);
        }
    }

    private static Failure damaged(String name) {
        return Failure.of(name + " is a damaged compressed file; copy it again from where it was made");
    }

    @Override
    public void close() {
        try {
            stream.close();
        } catch (IOException e) {
            throw Failure.reading(name, e);
        }
    }
}
