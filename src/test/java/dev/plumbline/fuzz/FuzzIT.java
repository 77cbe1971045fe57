package dev.plumbline.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Toolchain;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A quick seeded run of Jazzer; with {@code -Dfuzz=SECONDS}, a long one that keeps its corpus in {@code target/fuzz}. */
class FuzzIT {
    private static final String READERS = Stream.of(
                    "framing", "input", "pipeline", "recording", "support", "imu", "analysis")
            .map(part -> "dev.plumbline." + part + ".**")
            .collect(Collectors.joining(File.pathSeparator));

    @Test
    void noInputCrashesHangsOrExhaustsAParser(@TempDir Path scratch) throws Exception {
        Integer seconds = Integer.getInteger("fuzz");
        Path findings = Files.createDirectories(Path.of("target", "fuzz"));
        Path corpus = (seconds == null ? scratch : findings).resolve("corpus");
        Seeds.write(corpus);
        Path said = findings.resolve("jazzer.log");
        Process jazzer = new ProcessBuilder(Toolchain.words(
                        Path.of(System.getProperty("java.home"), "bin", "java"),
                        List.of(
                                "-Xmx256m",
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=" + (seconds == null ? 1 : 4),
                                "-XX:-OmitStackTraceInFastThrow",
                                "-Dfuzz.folder=" + scratch),
                        List.of("-cp", System.getProperty("java.class.path"), "com.code_intelligence.jazzer.Jazzer"),
                        "--target_class=" + Parsers.class.getName(),
                        "--instrumentation_includes=" + READERS,
                        "--custom_hook_includes=" + READERS,
                        "--reproducer_path=" + scratch,
                        List.of("-artifact_prefix=" + findings + File.separator, "-max_len=16384", "-timeout=30"),
                        seconds == null
                                ? List.of("-seed=1", "-runs=700")
                                : List.of("-max_total_time=" + seconds, "--keep_going=30"),
                        corpus))
                .redirectErrorStream(true)
                .redirectOutput(said.toFile())
                .start();
        int status = jazzer.waitFor();
        String log = Files.readString(said, StandardCharsets.ISO_8859_1);
        assertThat(log.lines().filter(line -> line.startsWith("== ") || line.startsWith("Done ")))
                .as("see %s", said)
                .singleElement()
                .asString()
                .startsWith("Done ");
        assertThat(status).isZero();
    }
}
