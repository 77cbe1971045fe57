package dev.plumbline.device.i2c;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import dev.plumbline.support.Failure;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import org.jspecify.annotations.Nullable;

/**
 * The system calls, through JNA's direct mapping, which allocates nothing for an int or a pointer. A C long is as wide
 * as a pointer on every Linux, so it is passed as one, and one declaration serves 32 and 64 bits.
 */
final class Libc {
    private static final String UNPACK_TO = "jna.tmpdir";
    private static boolean loaded;

    private Libc() {}

    static native int open(String path, int flags);

    static native int ioctl(int file, Pointer request, Pointer argument);

    static native int lockf(int file, int command, @Nullable Pointer length);

    static native int close(int file);

    static native String strerror(int error);

    /** JNA would unpack its native code under the home folder, which the service lacks, so it gets a private one. */
    static synchronized void load() {
        if (loaded) {
            return;
        }
        try {
            File own = Files.createTempDirectory("plumbline-").toFile();
            try {
                System.setProperty(UNPACK_TO, own.getPath());
                // No library is looked for by name, and without this JNA runs ldconfig to list them.
                System.getProperties().putIfAbsent("jna.platform.library.path", "");
                Native.register(Libc.class, NativeLibrary.getProcess());
                loaded = true;
            } finally {
                System.clearProperty(UNPACK_TO);
                if (!own.delete()) {
                    own.deleteOnExit();
                }
            }
        } catch (IOException | LinkageError e) {
            throw Failure.of("cannot load the I2C library from " + System.getProperty("java.io.tmpdir")
                    + "; set JAVA_OPTS=-Djava.io.tmpdir=DIR to a folder that is writable and not mounted noexec");
        }
    }
}
