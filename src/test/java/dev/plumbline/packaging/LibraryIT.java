package dev.plumbline.packaging;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Await;
import dev.plumbline.testing.Display;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Toolchain;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The thin jar as a module, running the examples of the library's page exactly as they are printed. */
class LibraryIT {
    private static final Path JAR = Path.of("target", "plumbline-" + System.getProperty("plumbline.version") + ".jar");
    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    /** What Maven brings along for {@code io}. */
    private static final String PARSERS =
            ".*/(tomlj|juniversalchardet|hipparchus-core|antlr4-runtime|fastdoubleparser|jackson-core|aircompressor|commons-(compress|io|codec|lang3)|fastexcel-reader|aalto-xml|stax2-api)/.*";

    @TempDir
    Path folder;

    private static String example(String language, String word) throws IOException {
        return Surface.matches("(?s)```" + language + "\n(.*?)```", Files.readString(Path.of("docs/library.md")))
                .stream()
                .filter(text -> text.contains(word))
                .findFirst()
                .orElseThrow();
    }

    private String run(String name, Stream<String> libraries, Object... args) throws Exception {
        Path source = Files.writeString(folder.resolve(name + ".java"), example("java", "class " + name));
        String modules =
                Stream.concat(Stream.of(JAR.toString()), libraries).collect(Collectors.joining(File.pathSeparator));
        return Toolchain.execute(JAVA, "-p", modules, "--add-modules", "ALL-MODULE-PATH", source, List.of(args));
    }

    private static Stream<String> parsers() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(jar -> jar.matches(PARSERS));
    }

    @Test
    void itExportsOnlyItsApiAndTheEstimatorNeedsNothingElse() throws Exception {
        ModuleDescriptor module =
                ModuleFinder.of(JAR).find("dev.plumbline").orElseThrow().descriptor();
        assertThat(module.exports())
                .extracting(exported -> exported.source().replace("dev.plumbline.", ""))
                .containsExactlyInAnyOrder("estimation", "geometry", "imu", "io");
        assertThat(run("First", Stream.of())).contains("aligning").endsWith("roll 30\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jSerialComm",
                "jna",
                "micrometer-registry-prometheus",
                "prometheus-metrics-exposition-textformats",
                "uplot",
                "picocli"
            })
    void whatOnlyTheDaemonNeedsIsNotPassedOnToUsers(String artifact) throws Exception {
        assertThat(XPathFactory.newInstance()
                        .newXPath()
                        .evaluate(
                                "/project/dependencies/dependency[artifactId='" + artifact + "']/optional",
                                DocumentBuilderFactory.newInstance()
                                        .newDocumentBuilder()
                                        .parse("pom.xml")))
                .isEqualTo("true");
    }

    @Test
    void theOtherExamplesRun() throws Exception {
        assertThat(run("Robot", parsers(), folder.resolve("state.toml"))).contains("t=19.980 s");
        assertThat(run("Smooth", parsers())).contains("reading comma", "4500 attitudes, up to 90");
    }

    @Test
    void thePythonListenerHearsTheDemoAndItsEnd() throws Exception {
        Display free = new Display();
        int port = free.port();
        free.close();
        Path heard = folder.resolve("heard");
        Process listener = new ProcessBuilder(
                        Extras.program("python3").toString(),
                        "-c",
                        example("python", "socket").replace("9870", "" + port))
                .redirectErrorStream(true)
                .redirectOutput(heard.toFile())
                .start();
        try (Product demo = Product.start("demo", "--udp", "json://127.0.0.1:" + port, "--http", "off")) {
            Await.until(demo::err, () -> Files.exists(heard) && read(heard).contains(" ok\n"));
            demo.stop();
            Await.until(demo::err, () -> read(heard).endsWith("Plumbline is silent\n"));
            assertThat(read(heard)).contains("no horizon: invalid no_data");
        } finally {
            listener.destroy();
        }
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
