package dev.plumbline.testing;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Things that a test needs from outside: it is skipped without them, and fails under CI=true. */
public final class Extras {
    private Extras() {}

    public static void require(boolean present, String what) {
        if (!present && "true".equals(System.getenv("CI"))) {
            throw new AssertionError("missing under CI: " + what);
        }
        skipUnless(present, what);
    }

    private static void skipUnless(boolean present, String what) {
        if (!present) {
            System.err.println("Skipped a test that needs " + what);
        }
        Assumptions.assumeTrue(present, "needs " + what);
    }

    public static Path program(String name) {
        Optional<Path> found = Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        require(found.isPresent(), name + " on the PATH");
        return found.orElseThrow();
    }

    /**
     * Other people's recordings and logs, which lie beside the checkout and never in it. No script can install them, so
     * a run may declare with WITHOUT_SHARED=true that it has none.
     */
    public static Path shared(String name) {
        Path path = Path.of("..", "shared", name).toAbsolutePath();
        if ("true".equals(System.getenv("WITHOUT_SHARED"))) {
            skipUnless(Files.exists(path), "../shared/" + name);
        }
        require(Files.exists(path), "../shared/" + name);
        return path;
    }
}
