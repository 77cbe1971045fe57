package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Gzip;
import dev.plumbline.support.Notices;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.ZipException;
import org.apache.commons.io.input.ReaderInputStream;
import org.mozilla.universalchardet.UniversalDetector;

/** A log being read from start to end, plain or gzipped. */
public final class LogInput implements AutoCloseable {
    /** Opens the raw bytes. */
    public interface Opener {
        InputStream open() throws IOException;
    }

    private static final int BUFFER = 1 << 16;

    /** A pipe may be slow, so less of it is waited for. */
    private static final int PIPES_HEAD = 1 << 12;

    /** So much with nothing usable in it is a compression bomb, or no log. */
    private static final long LONGEST_BARREN = 32L << 20;

    private final String name;
    private final long size;
    private InputStream stream;
    private long consumed;

    /** Takes the notice of a cut. */
    private Notices told = Notices.NONE;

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
        byte[] start = counted.readNBytes(2);
        counted.unread(start);
        stream = new Guarded(HexFormat.of().formatHex(start).equals("1f8b") ? new Gzip(counted, BUFFER) : counted);
    }

    /** {@code size} is that of the raw bytes, or 0 if it is not known. */
    public static LogInput of(String name, long size, Opener opener) {
        try {
            return new LogInput(name, size, opener.open());
        } catch (IOException e) {
            throw failure(name, e);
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
        told = notices;
        try {
            PushbackInputStream again = new PushbackInputStream(stream, count);
            byte[] start = again.readNBytes(count);
            again.unread(start);
            stream = again;
            return start;
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    /** From here on it gives UTF-8, whatever it was saved as, unless {@code isBinary} says so of its first bytes. */
    public LogInput asText(Predicate<byte[]> isBinary, Notices notices) {
        byte[] head = peek(size > 0 ? BUFFER : PIPES_HEAD, notices);
        try {
            Charset saved = Charset.forName(Objects.requireNonNullElse(
                    UniversalDetector.detectCharset(new ByteArrayInputStream(head)), "UTF-8"));
            if (!Set.of(StandardCharsets.UTF_8, StandardCharsets.US_ASCII).contains(saved) && !isBinary.test(head)) {
                stream = ReaderInputStream.builder()
                        .setReader(new InputStreamReader(stream, saved))
                        .setCharset(StandardCharsets.UTF_8)
                        .get();
            }
            String start = new String(head, saved);
            if (JsonDocument.isOne(start)) {
                stream = new JsonDocument(stream, start, notices);
            }
            return this;
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    /** The rest of the log, for readers that pull. It throws {@link Failure} rather than {@link IOException}. */
    public InputStream stream(Notices notices) {
        told = notices;
        return stream;
    }

    /** Returns the number of bytes, or -1 at the end. */
    public int read(byte[] buffer, Notices notices) {
        try {
            return stream(notices).read(buffer);
        } catch (IOException e) {
            throw failure(name, e);
        }
    }

    private static Failure failure(String name, IOException cause) {
        return cause instanceof EOFException || cause instanceof ZipException
                ? Failure.of(name + " is a damaged compressed file; copy it again from where it was made")
                : Failure.reading(name, cause);
    }

    /** Words each error for the user. A gzip file that was cut short ends there, with a notice. */
    private final class Guarded extends InputStream {
        private final InputStream in;
        private boolean cut;

        Guarded(InputStream in) {
            this.in = in;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) {
            try {
                return cut ? -1 : in.read(bytes, offset, length);
            } catch (EOFException e) {
                cut = true;
                told.say("the compressed file is cut short; it was read up to the cut");
                return -1;
            } catch (IOException e) {
                throw failure(name, e);
            }
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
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
