package dev.plumbline.output.file;

import dev.plumbline.input.file.ExistingLog;
import dev.plumbline.input.file.Log;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Failure;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * A file or standard output being written. A file takes its name only at {@link #commit()}, so a failed job leaves
 * neither half a file nor a damaged older one. A name that ends in {@code .gz} is gzipped.
 */
public final class Output implements AutoCloseable {
    /** The reader of standard output has seen enough, as {@code head} does. That is no failure. */
    public static final class ReaderGone extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int BUFFER = 1 << 16;
    private static final String STANDARD_OUTPUT = "standard output";
    private static final AtomicLong OPENED = new AtomicLong();

    private final String name;
    private final OutputStream stream;
    private final @Nullable Path partial;
    private final @Nullable Path target;
    private final boolean mustMatch;

    private Output(String name, OutputStream raw, @Nullable Path partial, @Nullable Path target, boolean mustMatch)
            throws IOException {
        this.name = name;
        this.stream = new BufferedOutputStream(name.endsWith(".gz") ? new GZIPOutputStream(raw, BUFFER) : raw, BUFFER);
        this.partial = partial;
        this.target = target;
        this.mustMatch = mustMatch;
    }

    /** Null or {@code -} is standard output. A file that holds a log or a recording is never replaced. */
    public static Output open(@Nullable Path path) {
        if (path != null && !path.toString().equals("-")) {
            ExistingLog.refuseToReplace(path);
        }
        return open(path, false);
    }

    /** For an output that is a log itself. It may be made again, if it comes out just the same. */
    public static Output openLog(@Nullable Path path) {
        return open(path, path != null && ExistingLog.isOne(path));
    }

    private static Output open(@Nullable Path path, boolean mustMatch) {
        try {
            if (path == null || path.toString().equals("-")) {
                return new Output(STANDARD_OUTPUT, new FileOutputStream(FileDescriptor.out), null, null, false);
            }
            if (Files.isDirectory(path)) {
                throw Failure.of("cannot write " + path + ": it is a folder; name a file");
            }
            if (Files.exists(path) && !Files.isRegularFile(path)) {
                String name = Log.isSameFile(path, Path.of("/dev/stdout")) ? STANDARD_OUTPUT : path.toString();
                return new Output(name, Files.newOutputStream(path, StandardOpenOption.WRITE), null, null, false);
            }
            Path target = Files.exists(path) ? path.toRealPath() : path.toAbsolutePath();
            Path partial = target.resolveSibling(
                    ".plumbline-" + ProcessHandle.current().pid() + "-" + OPENED.incrementAndGet() + ".partial");
            partial.toFile().deleteOnExit();
            prepare(partial, target, false);
            return new Output(path.toString(), Files.newOutputStream(partial), partial, target, mustMatch);
        } catch (IOException e) {
            throw Failure.writing(String.valueOf(path), e);
        }
    }

    /** Makes the empty file that will take the target's place. It keeps the target's mode, if there is one. */
    static void prepare(Path partial, Path target, boolean privateIfNew) throws IOException {
        Files.deleteIfExists(partial);
        if (Files.exists(target)) {
            Modes.createLike(partial, target);
        } else if (privateIfNew) {
            Modes.createPrivate(partial);
        }
    }

    /** Writes a whole answer to standard output. */
    public static void print(String text) {
        try (Output out = open(null)) {
            out.write(text);
            out.commit();
        }
    }

    private void write(byte[] bytes, int offset, int length) {
        try {
            stream.write(bytes, offset, length);
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void write(ByteBuffer bytes) {
        write(bytes.array(), bytes.arrayOffset() + bytes.position(), bytes.remaining());
    }

    public void write(Ascii text) {
        write(text.bytes(), 0, text.length());
    }

    public void write(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        write(bytes, 0, bytes.length);
    }

    /** Hands on what was written so far, for a reader at the other end of a pipe. */
    public void flush() {
        try {
            stream.flush();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    public void commit() {
        flush();
        if (partial != null && target != null) {
            try {
                stream.close();
                if (mustMatch && Files.mismatch(partial, target) >= 0) {
                    throw ExistingLog.refusal(target);
                }
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            } catch (IOException e) {
                throw failure(e);
            }
        }
    }

    /** Discards a file that was not committed. */
    @Override
    public void close() {
        if (partial == null) {
            return;
        }
        try {
            try {
                stream.close();
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private RuntimeException failure(IOException e) {
        return name.equals(STANDARD_OUTPUT)
                        && partial == null
                        && String.valueOf(e.getMessage()).contains("pipe")
                ? new ReaderGone()
                : Failure.writing(name, e);
    }
}
