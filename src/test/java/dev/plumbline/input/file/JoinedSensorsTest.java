package dev.plumbline.input.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.support.Notices;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinedSensorsTest {
    @TempDir
    Path folder;

    private void write(String name, String unit, String values) throws IOException {
        Files.writeString(
                folder.resolve(name),
                "epoch (ms),elapsed (s),x-axis (U),y-axis (U),z-axis (U)\n".replace("U", unit)
                        + "1000,0.00,V\n1040,0.04,V\n".replace("V", values));
    }

    private String joined() {
        try (LogInput input = Logs.one(List.of(folder.toString())).open()) {
            byte[] bytes = new byte[4096];
            return new String(bytes, 0, input.read(bytes, Notices.NONE), StandardCharsets.UTF_8);
        }
    }

    @Test
    void aWearablesFilesAreJoinedButNotThoseOfTwoDevices() throws IOException {
        write("Hip_F1ACC2_Accelerometer.csv", "g", "0,0,1");
        write("Hip_F1ACC2_Gyroscope.csv", "deg/s", "4,5,6");
        assertThat(joined())
                .startsWith("t (ms),gx (deg/s),gy (deg/s),gz (deg/s),ax (g),ay (g),az (g)\n")
                .contains(",4.0000000,5.0000000,6.0000000,0.0000000,0.0000000,1.0000000\n");
        write("Knee_D00D00_Gyroscope.csv", "deg/s", "7,8,9");
        assertThatThrownBy(this::joined).hasMessageContainingAll("Hip_", "Knee_");
    }
}
