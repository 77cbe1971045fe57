package dev.plumbline.input.text;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.input.ReadingOptions;
import dev.plumbline.testing.Captured;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;

class TrimBannerTest {
    private static Captured read(String banner) {
        String text = "Initializing MPU...\r\n" + banner + "a/g:\t116\t-44\t16300\t-216\t101\t45\r\n".repeat(300);
        return Captured.of(text.getBytes(StandardCharsets.UTF_8), ReadingOptions.NONE.withHertz(100), 7);
    }

    @Test
    void aSketchThatErasesTheTrimGetsOneWarningWithTheCure() {
        Captured erased = read("Updating internal sensor offsets...\r\n\r\n\t0\t0\t0\t0\t0\t0\r\n");
        assertThat(erased.samples).hasSize(300);
        assertThat(erased.notices)
                .filteredOn(line -> line.contains("factory trim"))
                .singleElement()
                .asString()
                .contains("setXAccelOffset", "unplug");
        assertThat(read("").notices).noneMatch(line -> line.contains("trim"));
    }
}
