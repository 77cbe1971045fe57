package dev.plumbline.log;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** A log being read from start to end: a file or standard input, plain or gzipped. */
public final class LogInput implements AutoCloseable {
    public static final String STANDARD_INPUT = "-";

    private static final int BUFFER = 1 << 16;

    private final String name;
    private final long size;
    private final InputStream stream;
    private long consumed;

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
        byte[] magic = counted.readNBytes(2);
        counted.unread(magic);
        boolean gzip = magic.length == 2 && magic[0] == 0x1F && magic[1] == (byte) 0x8B;
        stream = gzip ? new GZIPInputStream(counted, BUFFER) : counted;
    }

    public static LogInput open(String name) {
        try {
            if (name.equals(STANDARD_INPUT)) {
                return new LogInput("standard input", 0, System.in);
            }
            Path path = Path.of(name);
            if (Files.isDirectory(path)) {
                throw Failure.of(name + " is a folder; name a log in it");
            }
            return new LogInput(name, Files.size(path), Files.newInputStream(path));
        } catch (EOFException | ZipException e) {
            throw damaged(name);
        } catch (IOException e) {
            throw Failure.reading(name, e);
        }
    }

    public String name() {
        return name;
    }

    /** The share read so far; NaN when the size is not known. */
    public double progress() {
        return size == 0 ? Double.NaN : Math.min(1, consumed / (double) size);
    }

    /** Returns the number of bytes, or -1 at the end. A gzip file that was cut short ends there, with a notice. */
    public int read(byte[] buffer, Notices notices) {
        try {
            return stream.read(buffer);
        } catch (EOFException e) {
            notices.say("the gzip file is cut short; it was read up to the cut");
            return -1;
        } catch (ZipException e) {
            throw damaged(name);
        } catch (IOException e) {
            throw Failure.reading(name, e);
        }
    }

    private static Failure damaged(String name) {
        return Failure.of(name + " is a damaged gzip file; copy it again from where it was made");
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
