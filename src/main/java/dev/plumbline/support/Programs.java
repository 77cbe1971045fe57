package dev.plumbline.support;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Runs other programs, with no shell between. */
public final class Programs {
    private Programs() {}

    /** Waits for it, and gives what it printed. If it is missing or fails, throws a {@link Failure} with its last line. */
    public static String run(List<String> command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            process.getOutputStream().close();
            String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
            if (process.waitFor() != 0) {
                throw Failure.of(said.lines()
                        .reduce((earlier, later) -> later)
                        .orElse(command.get(0) + " failed, and did not say why"));
            }
            return said;
        } catch (IOException e) {
            throw Failure.of("cannot run " + command.get(0) + "; check that it is installed");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.of(command.get(0) + " was cut short, as Plumbline is stopping");
        }
    }
}
