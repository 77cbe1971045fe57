package dev.plumbline.device;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Optional;

/** Standard input or a FIFO, live. A FIFO outlasts its writers; any other pipe ends with its own. */
final class PipeSource implements Source {
    static final String STANDARD_INPUT = "-";

    private static final int TYPE_BITS = 0xF000;
    private static final int FIFO_TYPE = 0x1000;

    private final String name;

    PipeSource(String name) {
        this.name = name;
    }

    static boolean isFifo(String name) {
        try {
            return ((int) Files.getAttribute(Path.of(name), "unix:mode") & TYPE_BITS) == FIFO_TYPE;
        } catch (IOException | IllegalArgumentException | UnsupportedOperationException e) {
            return false;
        }
    }

    @Override
    public Link open(Notices notices) {
        if (!name.equals(STANDARD_INPUT) && !new File(name).canRead()) {
            throw Failure.of("no permission to read " + name + "; check its owner and mode");
        }
        Open link = new Open();
        Thread pump = new Thread(link::pump, "pipe");
        pump.setDaemon(true);
        pump.start();
        notices.say("opened " + link.name());
        return link;
    }

    @Override
    public boolean mayComeLater() {
        return false;
    }

    /** A shell's {@code <(command)} and {@code /dev/stdin} lead to no name in a folder, and get no second writer. */
    private boolean outlastsWriter() {
        try {
            return !name.equals(STANDARD_INPUT) && !Path.of(name).toRealPath().startsWith("/dev/fd");
        } catch (IOException e) {
            return name.matches("(?s)(?!/dev/|/proc/).*");
        }
    }

    /** Tells a FIFO from another that is made later under its name. */
    private Optional<Object> identity() {
        try {
            return name.equals(STANDARD_INPUT)
                    ? Optional.empty()
                    : Optional.ofNullable(Files.readAttributes(Path.of(name), BasicFileAttributes.class)
                            .fileKey());
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Opening and reading a pipe cannot time out, so a thread of its own does both, one read ahead. */
    private final class Open implements Link {
        private final byte[] held = new byte[ByteSink.LONGEST_READ];
        private final Optional<Object> opened = identity();
        private int count;
        private boolean closed;

        private void pump() {
            try (InputStream in =
                    name.equals(STANDARD_INPUT) ? new FileInputStream(FileDescriptor.in) : new FileInputStream(name)) {
                int length = in.read(held);
                while (length >= 0 && hand(length)) {
                    length = in.read(held);
                }
            } catch (IOException e) {
                // As at the end of the stream. Opening it again names any cause that lasts.
            }
            hand(outlastsWriter() ? GONE : ENDED);
        }

        /** Waits until the bytes have been taken, and returns whether more are wanted. */
        private synchronized boolean hand(int length) {
            count = length;
            notifyAll();
            while (count > 0 && !closed) {
                await(0);
            }
            return !closed;
        }

        @SuppressWarnings("WaitNotInLoop") // Each caller loops, or may return early.
        private void await(long millis) {
            try {
                wait(millis);
            } catch (InterruptedException e) {
                closed = true;
            }
        }

        @Override
        public synchronized int read(byte[] buffer) {
            if (count == 0) {
                await(WAIT_MILLIS);
            }
            int length = count;
            if (length == 0
                    && identity()
                            .filter(now -> !opened.equals(Optional.of(now)))
                            .isPresent()) {
                return GONE;
            }
            if (length > 0) {
                System.arraycopy(held, 0, buffer, 0, length);
                count = 0;
                notifyAll();
            }
            return length;
        }

        @Override
        public String name() {
            return name.equals(STANDARD_INPUT) ? "standard input" : name;
        }

        @Override
        public String silenceCure() {
            return "check that a program is writing to it, and that it flushes each sample";
        }

        @Override
        public synchronized void close() {
            closed = true;
            notifyAll();
        }
    }
}
