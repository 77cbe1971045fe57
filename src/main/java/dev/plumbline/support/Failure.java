package dev.plumbline.support;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A job that cannot be done. The message is one line for the user, and names the cause and the cure. */
public final class Failure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int exitStatus;

    private Failure(String message, int exitStatus, @Nullable Throwable cause) {
        super(message, cause);
        this.exitStatus = exitStatus;
    }

    /** The call was right, but the job failed. */
    public static Failure of(String message) {
        return new Failure(message, 1, null);
    }

    /** The flags do not make sense. */
    public static Failure wrongCall(String message) {
        return new Failure(message, 2, null);
    }

    public static Failure reading(Object what, IOException cause) {
        return new Failure("cannot read " + what + ": " + explain(cause), 1, cause);
    }

    public static Failure writing(Object what, IOException cause) {
        return new Failure("cannot write " + what + ": " + explain(cause), 1, cause);
    }

    /** The same failure, with the file or port that it concerns in front. */
    public Failure about(Object what) {
        return reason().contains(what.toString()) ? this : new Failure(what + ": " + reason(), exitStatus, this);
    }

    public String reason() {
        return String.valueOf(getMessage());
    }

    public int exitStatus() {
        return exitStatus;
    }

    private static String explain(IOException cause) {
        if (cause instanceof NoSuchFileException) {
            return "no such file or folder; check the path";
        }
        if (cause instanceof AccessDeniedException) {
            return "permission denied; check its owner and mode";
        }
        if (cause instanceof FileAlreadyExistsException inTheWay) {
            return "a file is in the way at " + inTheWay.getFile() + "; move it, or write elsewhere";
        }
        if (cause instanceof FileSystemException system && system.getReason() != null) {
            String reason = system.getReason().toLowerCase(Locale.ROOT);
            return reason
                    + (reason.contains("read-only")
                            ? "; mount it for writing, or write elsewhere"
                            : "; check the path");
        }
        String text = String.valueOf(cause.getMessage());
        return text.contains("No space") ? "the disk is full; free some space or write elsewhere" : text;
    }
}
