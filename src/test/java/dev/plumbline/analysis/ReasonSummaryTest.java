package dev.plumbline.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.testing.Poses;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReasonSummaryTest {
    @Test
    void theGyroIsBlamedOnlyWhenTheInspectionFoundItWrong() {
        ReasonSummary reasonSummary = new ReasonSummary();
        Estimate e = Poses.estimate(0, 0, 30, HeadingReference.RELATIVE);
        reasonSummary.add(e, 4);
        e.flag(Reason.GYRO_MISMATCH, true);
        reasonSummary.add(e, 5);
        reasonSummary.add(e, 6);
        assertThat(String.join("\n", reasonSummary.with(List.of(), Motion.AUTO)))
                .contains("gyro_mismatch for 2.0 s, first at 5.0 s", "--motion aircraft")
                .doesNotContain("--gyro-unit");
        assertThat(String.join("\n", reasonSummary.with(List.of(new Finding("gyro_scale", "")), Motion.AUTO)))
                .contains("--gyro-unit")
                .doesNotContain("--motion");
    }
}
