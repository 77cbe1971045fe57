package dev.plumbline;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadmeTest {
    @Test
    void theLibraryExampleCompilesAndFindsTheBank(@TempDir Path folder) throws Exception {
        Matcher example = Pattern.compile("(?s)```java\n((?:import [^\n]*\n)+)(.*?)```")
                .matcher(Files.readString(Path.of("README.md")));
        assertThat(example.find()).isTrue();
        Path source = Files.writeString(
                folder.resolve("Example.java"),
                example.group(1) + "public class Example { public static String run() {"
                        + "var text = new java.io.StringWriter(); class System { static java.io.PrintWriter out; }"
                        + "System.out = new java.io.PrintWriter(text);" + example.group(2)
                        + "return text.toString(); } }");
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "-proc:none", source.toString()))
                .isZero();
        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            assertThat((String) loader.loadClass("Example").getMethod("run").invoke(null))
                    .contains("roll 30");
        }
    }
}
