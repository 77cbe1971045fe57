package dev.plumbline.input.file;

import dev.plumbline.framing.RecordFile;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One recording, however it is stored.
 *
 * @param stem what outputs are named after
 * @param paths the files and folders that it is read from, which no output may replace
 */
public record Log(String name, String stem, List<Path> paths, Supplier<LogInput> opener) {
    public static final String STANDARD_INPUT = "-";

    /** The bytes of one file, or of standard input, as they are. */
    public static Log file(String name) {
        if (name.equals(STANDARD_INPUT)) {
            return new Log(
                    "standard input", "stdin", List.of(), () -> LogInput.of("standard input", 0, () -> System.in));
        }
        Path path;
        try {
            path = Path.of(name);
        } catch (InvalidPathException e) {
            throw Failure.wrongCall(
                    Words.quote(name) + " is not a file's name; check it, and that the locale is UTF-8");
        }
        return file(name, path);
    }

    /** A name that a folder's listing gave may be no valid text, so the path itself is kept. */
    static Log file(Path path) {
        return file(path.toString(), path);
    }

    private static Log file(String name, Path path) {
        return new Log(
                name,
                stem(String.valueOf(path.toAbsolutePath().normalize().getFileName())),
                List.of(path),
                () -> LogInput.of(name, path.toFile().length(), () -> Files.newInputStream(path)));
    }

    static String stem(String fileName) {
        return fileName.replace('\uFFFD', '_').replaceFirst("(?<=.)(\\.\\w+)??(\\.gz)?$", "");
    }

    /** The flight recorder's files that this names; empty if it is any other kind of log. */
    public List<Path> recordings() {
        return paths.stream().flatMap(path -> RecordFile.find(path).stream()).toList();
    }

    public LogInput open() {
        return opener.get();
    }

    /** Refuses an output that would replace any part of these logs. */
    public static void refuseOverwrite(List<Log> logs, @Nullable Path output) {
        if (output != null
                && Files.isRegularFile(output)
                && logs.stream().anyMatch(log -> log.paths.isEmpty())
                && isSameFile(Path.of("/dev/stdin"), output)) {
            throw Failure.wrongCall("the output would overwrite the log on standard input; choose another name");
        }
        for (Path path : logs.stream().flatMap(log -> log.paths.stream()).toList()) {
            boolean inside = output != null
                    && Files.isDirectory(path)
                    && Files.exists(output)
                    && isSameFile(path, output.toAbsolutePath().resolveSibling("."))
                    && !output.toString().matches(".*\\.(attitude\\.csv|html|toml)");
            if (output != null && (inside || isSameFile(path, output))) {
                throw Failure.wrongCall("the output would overwrite the log " + path + "; choose another name");
            }
        }
    }

    /** Whether two paths are, or would be, the same file. */
    public static boolean isSameFile(Path a, Path b) {
        try {
            return Files.isSameFile(a, b);
        } catch (IOException e) {
            return a.toAbsolutePath().normalize().equals(b.toAbsolutePath().normalize());
        }
    }
}
