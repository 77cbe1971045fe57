package dev.plumbline.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Builds the firmware's C and its simulators for this computer, with every warning an error. */
public final class Toolchain {
    public static final Path SKETCH = Path.of("firmware-protocol/plumbline_imu");
    public static final Path SIMULATOR = Path.of("firmware-protocol/simulator");

    /** The chips and their world, which every simulator has. */
    public static final List<Path> MODELS = Stream.of(
                    "world.c",
                    "devices.c",
                    "imu_model.c",
                    "newer_imu_model.c",
                    "separate_models.c",
                    "compass_model.c",
                    "barometer_model.c")
            .map(SIMULATOR::resolve)
            .toList();

    private Toolchain() {}

    public static Path gcc(Path output, Object... args) throws IOException, InterruptedException {
        return compile("gcc", output, args);
    }

    public static Path compile(String compiler, Path output, Object... args) throws IOException, InterruptedException {
        execute(Extras.program(compiler), "-O2", "-Wall", "-Wextra", "-Werror", "-o", output, List.of(args));
        return output;
    }

    /** Requires success, and gives all that it printed. */
    public static String execute(Object... command) throws IOException, InterruptedException {
        Process process =
                new ProcessBuilder(words(command)).redirectErrorStream(true).start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as("%s said: %s", command[0], said).isZero();
        return said;
    }

    /** A collection gives a word for each of its members. */
    public static List<String> words(Object... command) {
        return Stream.of(command)
                .flatMap(part -> part instanceof Collection<?> many
                        ? words(many.toArray()).stream()
                        : Stream.of(String.valueOf(part)))
                .toList();
    }
}
