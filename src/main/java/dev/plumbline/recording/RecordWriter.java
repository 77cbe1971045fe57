package dev.plumbline.recording;

import dev.plumbline.framing.RecordFile;
import dev.plumbline.output.file.Modes;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Writes records to a folder of files on a thread of its own. Whoever adds them never waits for the disk: what does not
 * fit in the buffer is refused.
 */
public final class RecordWriter implements AutoCloseable {
    /** Two minutes of a 200 Hz board, for a disk that stalls. */
    private static final int BUFFER = 1 << 21;

    private static final long FLUSH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);
    private static final long SYNC_NANOS = TimeUnit.MILLISECONDS.toNanos(700);
    private static final long CLOSE_MILLIS = 400;

    private final Path folder;
    private final long room;
    private final Notices notices;
    private final CRC32 crc = new CRC32();
    private final Thread thread = new Thread(this::keepWriting, "recorder");
    private ByteBuffer filling = ByteBuffer.allocateDirect(BUFFER);
    private ByteBuffer draining = ByteBuffer.allocateDirect(BUFFER);
    private @Nullable FileChannel file;
    private long number;

    /** The size of the folder's recordings, the one under way included. */
    private long taken;

    private long syncedAt = System.nanoTime();
    private volatile String lastError = "";

    /** Whether a file has had its input on the disk since the last error. */
    private volatile boolean working = true;

    private volatile boolean failed;
    private volatile boolean closed;

    /** The oldest files are deleted before the folder's recordings would take more than {@code room} bytes. */
    public RecordWriter(Path folder, long room, Notices notices) {
        this.folder = folder;
        this.room = room;
        this.notices = notices;
        thread.setDaemon(true);
        thread.start();
    }

    public Path folder() {
        return folder;
    }

    public Optional<String> lastError() {
        return Optional.of(lastError).filter(error -> !error.isEmpty());
    }

    /** The error that it has not yet got over, if any. */
    public Optional<String> trouble() {
        return working ? Optional.empty() : lastError();
    }

    /** Whether anything has been lost to a disk error since the last call. */
    public boolean takeFailure() {
        boolean was = failed;
        if (was) {
            failed = false;
        }
        return was;
    }

    /** Adds what remains in the payload, or returns false if there is no room. A START record begins a new file. */
    public synchronized boolean add(byte kind, ByteBuffer payload) {
        if (filling.remaining() < payload.remaining() + RecordFile.OVERHEAD) {
            return false;
        }
        int start = filling.position();
        filling.put(kind).putInt(payload.remaining()).put(payload);
        crc.reset();
        crc.update(filling.flip().position(start));
        filling.limit(filling.capacity()).putInt((int) crc.getValue());
        if (filling.position() > BUFFER / 8) {
            LockSupport.unpark(thread);
        }
        return true;
    }

    private synchronized void swap() {
        ByteBuffer full = filling;
        filling = draining.clear();
        draining = full.flip();
    }

    private void keepWriting() {
        for (boolean last = false; !last; ) {
            LockSupport.parkNanos(FLUSH_NANOS);
            last = closed;
            swap();
            int end = draining.limit();
            int from = 0;
            for (int at = 0; at < end; at += draining.getInt(at + 1) + RecordFile.OVERHEAD) {
                if (draining.get(at) == RecordFile.START) {
                    write(from, at, true);
                    from = at;
                    draining.limit(end);
                }
            }
            write(from, end, false);
        }
        endFile();
    }

    private void write(int from, int to, boolean thenNewFile) {
        try {
            draining.limit(to).position(from);
            taken += to - from;
            if (file != null && taken > room) {
                makeRoom(to - from);
            }
            while (file != null && draining.hasRemaining()) {
                file.write(draining);
            }
            if (file != null && (thenNewFile || System.nanoTime() - syncedAt > SYNC_NANOS)) {
                file.force(false);
                // Writing to a file that has been deleted succeeds, and keeps nothing.
                if (!Files.exists(RecordFile.name(folder, number))) {
                    throw new IOException("the recording under way was deleted");
                }
                working = true;
                syncedAt = System.nanoTime();
            }
        } catch (IOException e) {
            fail(e);
        } catch (Failure e) {
            fail(new IOException(e.reason(), e));
        }
        if (thenNewFile) {
            beginFile();
        }
    }

    private void beginFile() {
        endFile();
        try {
            Modes.makePrivateFolder(folder);
            for (Path path : RecordFile.find(folder)) {
                number = Math.max(number, RecordFile.number(path));
                Modes.keepOthersOut(path);
            }
            makeRoom(RecordFile.header().remaining());
            do {
                number++;
            } while (Files.exists(RecordFile.name(folder, number), LinkOption.NOFOLLOW_LINKS));
            file = FileChannel.open(Modes.createPrivate(RecordFile.name(folder, number)), StandardOpenOption.WRITE);
            file.write(RecordFile.header());
        } catch (IOException e) {
            fail(e);
        } catch (Failure e) {
            fail(new IOException(e.reason(), e));
        }
    }

    private void makeRoom(long coming) throws IOException {
        List<Path> files = RecordFile.find(folder);
        taken = coming
                + files.stream().mapToLong(path -> path.toFile().length()).sum();
        for (Path path : files) {
            long length = path.toFile().length();
            boolean underWay = file != null && RecordFile.number(path) == number;
            // One that holds less than a record is what a full disk leaves behind.
            if (!underWay && (taken > room || length <= RecordFile.OVERHEAD)) {
                Files.delete(path);
                taken -= length;
            }
        }
    }

    private void fail(IOException cause) {
        String error = Failure.writing(folder, cause).reason();
        if (!error.equals(lastError)) {
            notices.say(error + "; the attitude carries on, and recording will be tried again");
        }
        lastError = error;
        working = false;
        failed = true;
        endFile();
    }

    private void endFile() {
        try (FileChannel ending = file) {
            file = null;
        } catch (IOException e) {
            failed = true;
        }
    }

    @Override
    public void close() {
        closed = true;
        LockSupport.unpark(thread);
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
