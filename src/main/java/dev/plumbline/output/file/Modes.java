package dev.plumbline.output.file;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashSet;
import java.util.Set;

/** Who may read what Plumbline writes. Where the file system has no POSIX modes, as on FAT or Windows, its own rules apply. */
public final class Modes {
    private static final Set<PosixFilePermission> OTHERS = PosixFilePermissions.fromString("------rwx");

    private Modes() {}

    /** Makes an empty file that only its owner and group can read. */
    public static Path createPrivate(Path file) throws IOException {
        return Files.createFile(file, mode(file, "rw-r-----"));
    }

    /** A folder that is already there is left as it is. */
    public static Path makePrivateFolder(Path folder) throws IOException {
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder, mode(folder, "rwxr-x---"));
    }

    /** Makes an empty file that is to take the other's place, with the other's mode, and its group and owner where that is allowed. */
    static void createLike(Path file, Path other) throws IOException {
        Files.createFile(file, mode(file, "rw-------"));
        tolerantly(file, view -> {
            PosixFileAttributes old = Files.readAttributes(other, PosixFileAttributes.class);
            try {
                view.setGroup(old.group());
                view.setOwner(old.owner());
            } finally {
                view.setPermissions(old.permissions());
            }
        });
    }

    public static void keepOthersOut(Path file) {
        tolerantly(file, view -> {
            Set<PosixFilePermission> mode = new HashSet<>(view.readAttributes().permissions());
            if (mode.removeAll(OTHERS)) {
                view.setPermissions(mode);
            }
        });
    }

    private interface Adjustment {
        void apply(PosixFileAttributeView view) throws IOException;
    }

    private static void tolerantly(Path file, Adjustment change) {
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        try {
            if (view != null) {
                change.apply(view);
            }
        } catch (IOException e) {
            // The file is somebody else's, or the disk has no modes. That must not cost the data.
        }
    }

    private static FileAttribute<?>[] mode(Path path, String letters) {
        return path.getFileSystem().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters))
                }
                : new FileAttribute<?>[0];
    }
}
