package dev.plumbline.device.serial;

import com.fazecast.jSerialComm.SerialPort;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Loads jSerialComm's native code safely. */
final class NativeLibrary {
    private static final String TEMPORARY = "java.io.tmpdir";
    private static final long CLOSE_WAIT_MILLIS = 700;
    private static final Set<SerialPort> OPEN = new HashSet<>();
    private static boolean loaded;

    private NativeLibrary() {}

    /** The library would unpack to a world-writable folder and trust what it found there, so it gets a private one. */
    static synchronized void load() {
        if (loaded) {
            return;
        }
        String shared = System.getProperty(TEMPORARY);
        try {
            Path own = Files.createTempDirectory("plumbline-");
            try {
                System.setProperty(TEMPORARY, own.toString());
                SerialPort.addShutdownHook(new Thread(NativeLibrary::awaitClosed));
                loaded = true;
            } finally {
                System.setProperty(TEMPORARY, shared);
                remove(own);
            }
        } catch (IOException | LinkageError e) {
            throw Failure.of("cannot load the serial library from " + shared + "; set JAVA_OPTS=-Djava.io.tmpdir=DIR "
                    + "to a folder that is writable and not mounted noexec");
        }
    }

    static synchronized void opened(SerialPort port) {
        OPEN.add(port);
    }

    static synchronized void closed(SerialPort port) {
        OPEN.remove(port);
        NativeLibrary.class.notifyAll();
    }

    /** The library unloads itself at shutdown; a reader must be out of it by then. */
    private static synchronized void awaitClosed() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(CLOSE_WAIT_MILLIS);
        try {
            while (!OPEN.isEmpty() && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(NativeLibrary.class, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Windows keeps a loaded library's file locked, so there it stays behind. */
    private static void remove(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            paths.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(file -> {
                if (!file.delete()) {
                    file.deleteOnExit();
                }
            });
        }
    }
}
