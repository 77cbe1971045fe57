package dev.plumbline.output.file;

import dev.plumbline.input.file.ExistingLog;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Small files that must survive a power cut: the new text is on the disk before it takes the old one's place. */
public final class SafeFile {
    /** A profile's earlier text stays beside it as NAME.previous. What the daemon makes is private to its user and group. */
    public enum Kind {
        PROFILE,
        PRIVATE_PROFILE,
        STATE
    }

    private SafeFile() {}

    /** Where the folder cannot be made, this names the cause; writing the file would only find it missing. */
    public static void makeFolderFor(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        try {
            if (folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }

    public static void replace(Path file, String text, Kind kind) {
        ExistingLog.refuseToReplace(file);
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path partial = target.resolveSibling("." + target.getFileName() + ".partial");
            Output.prepare(partial, target, kind != Kind.PROFILE);
            partial.toFile().deleteOnExit();
            Files.writeString(partial, text);
            try (FileChannel channel = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                channel.force(true);
            }
            if (kind != Kind.STATE && Files.exists(target)) {
                Files.copy(
                        target,
                        target.resolveSibling(target.getFileName() + ".previous"),
                        StandardCopyOption.REPLACE_EXISTING);
            }
            Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw Failure.writing(file, e);
        }
    }
}
