package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.input.file.ExistingLog;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes attitude CSV as it comes, on a thread of its own. Rows that a slow reader has left no room for are dropped, and
 * said, so it never delays the displays.
 */
public final class LiveCsv implements AttitudeSink, AutoCloseable {
    /** About twenty seconds at 200 Hz. */
    private static final int BUFFER = 1 << 20;

    private static final long PERIOD_MILLIS = 20;
    private static final long LAST_WAIT_MILLIS = 300;

    private final Path file;
    private final Notices notices;
    private final AttitudeCsv csv;
    private final Ascii row = new Ascii(1024);
    private final Thread writer = new Thread(this::write, "csv");
    private ByteBuffer filling = ByteBuffer.allocate(BUFFER);
    private long dropped;
    private volatile boolean closed;

    /** A file of "-" is standard output. */
    public LiveCsv(Path file, Reporting reporting, Notices notices) {
        this.file = file;
        this.notices = notices;
        ExistingLog.refuseToReplace(file);
        csv = new AttitudeCsv(reporting, false);
        csv.header(row);
        filling.put(row.bytes(), 0, row.length());
        writer.setDaemon(true);
        writer.start();
    }

    @Override
    public synchronized void accept(Estimate estimate) {
        csv.row(estimate, row.clear());
        if (row.length() <= filling.remaining()) {
            filling.put(row.bytes(), 0, row.length());
        } else if (dropped++ == 0) {
            notices.say("--output " + file
                    + " is not being read fast enough, so rows are left out; the displays are not affected");
        }
    }

    private synchronized ByteBuffer swap(ByteBuffer empty) {
        ByteBuffer full = filling;
        filling = empty;
        return full;
    }

    /** Even opening a FIFO waits for its reader. */
    private void write() {
        ByteBuffer spare = ByteBuffer.allocate(BUFFER);
        try (OutputStream out =
                file.toString().equals("-") ? new FileOutputStream(FileDescriptor.out) : Files.newOutputStream(file)) {
            for (boolean last = false; !last; LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(PERIOD_MILLIS))) {
                last = closed;
                spare = swap(spare.clear());
                out.write(spare.array(), 0, spare.position());
            }
        } catch (IOException e) {
            notices.say(Failure.writing(file, e).reason() + "; carrying on without --output");
        }
    }

    @Override
    public void close() {
        closed = true;
        try {
            writer.join(LAST_WAIT_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
