package dev.plumbline.daemon;

import dev.plumbline.output.file.Modes;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other daemons out of the folders that this one writes. The locks are the operating system's, so they end with
 * the process, however it ends. The empty lock file stays: deleting it would let two daemons lock two files of one name.
 */
public final class FolderLocks implements AutoCloseable {
    private static final String NAME = ".plumbline.lock";

    private final List<Path> folders = new ArrayList<>();
    private final List<FileChannel> channels = new ArrayList<>();

    /** Throws a {@link Failure} if another process has the folder that {@code flag} named. Null is no folder. */
    public void claim(String flag, @Nullable Path folder) {
        if (folder != null && isTaken(folder)) {
            throw Failure.of("another Plumbline is using " + folder
                    + ", and two would mix up their boards; stop it, or give this one a " + flag
                    + " folder of its own");
        }
    }

    private boolean isTaken(Path folder) {
        try {
            Modes.makePrivateFolder(folder);
            for (Path held : folders) {
                if (Files.isSameFile(held, folder)) {
                    return false;
                }
            }
            FileChannel channel =
                    FileChannel.open(folder.resolve(NAME), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            channels.add(channel);
            folders.add(folder);
            return channel.tryLock() == null;
        } catch (IOException e) {
            // A failing folder must not stop the attitude. Whatever writes to it reports the cause.
            return false;
        }
    }

    @Override
    public void close() {
        for (FileChannel channel : channels) {
            try {
                channel.close();
            } catch (IOException e) {
                // Nothing was written, and the lock ends with the process.
            }
        }
    }
}
