package dev.plumbline.input.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Extras;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

/** The shared files that were once misread, or refused with a false cause. */
class CasesIT {
    @Test
    void allAreRight() throws IOException, InterruptedException {
        Process process = new ProcessBuilder(
                        Extras.program("python3").toString(),
                        Extras.shared("tools/cases").toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(said).isZero();
    }
}
