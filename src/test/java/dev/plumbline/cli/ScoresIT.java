package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.testing.Extras;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A quick selection of the rows of the independent scoring tools, through the launcher. */
class ScoresIT {
    private static final String PYTHON = "/usr/bin/python3";

    @ParameterizedTest
    @CsvSource({
        "field, car_kitti walk_tumvi hand_repoimu buoy onspeed",
        "sorties, untold plane stock none --seeds 1-2",
        "sorties, untold multicopter gps --seeds 1-2",
        "sorties, plane@310 stock --seeds 1-2"
    })
    void itsRowsAreMet(String tool, String words) throws IOException, InterruptedException {
        List<String> command =
                new ArrayList<>(List.of(PYTHON, Extras.shared("tools/" + tool).toString()));
        command.addAll(List.of(words.split(" ", -1)));
        Extras.require(
                new File(PYTHON).canExecute()
                        && new ProcessBuilder(PYTHON, "-c", "import scipy")
                                        .start()
                                        .waitFor()
                                == 0,
                "Debian's python3-scipy");
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String table = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(table).isZero();
        assertThat(table).contains(" met");
    }
}
