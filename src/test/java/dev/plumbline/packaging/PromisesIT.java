package dev.plumbline.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Whatever a release's user docs showed, this one offers: its commands, flags, routes, fields and metrics, and the
 * library's names that those docs use. {@code -Dsurface=FILE} writes this jar's list, which is how a release adds its
 * own to {@code test-data/released}.
 */
class PromisesIT {
    @Test
    void nothingThatWasReleasedHasGoneOrChanged(@TempDir Path scratch) throws Exception {
        List<String> released = new ArrayList<>();
        try (Stream<Path> lists = Files.list(Path.of("test-data/released"))) {
            for (Path list : lists.toList()) {
                released.addAll(Files.readAllLines(list));
            }
        }
        Set<String> routes = new HashSet<>(Surface.matches("(?m)^route (\\S+)", String.join("\n", released)));
        routes.addAll(Surface.matches("`(?:POST )?(/[\\w/.-]*)`", Files.readString(Path.of("docs/outputs.md"))));
        Set<String> offered = Surface.of(routes, scratch);
        if (System.getProperty("surface") != null) {
            String docs = Files.readString(Path.of("docs/library.md"));
            Files.write(
                    Path.of(System.getProperty("surface")),
                    offered.stream().filter(line -> isShown(line, docs)).toList());
        }
        assertThat(released)
                .isNotEmpty()
                .filteredOn(line -> !offered.contains(line))
                .isEmpty();
    }

    /** A type, method or constant is promised if the library's page names it. */
    private static boolean isShown(String line, String docs) {
        List<String> name = Surface.matches("^java .*?(\\w+)(?:\\(.*| -?[\\d.]+)?$", line);
        return name.isEmpty()
                || Pattern.compile("\\b" + name.get(0) + "\\b").matcher(docs).find();
    }
}
