package dev.plumbline.output;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.testing.Poses;
import org.junit.jupiter.api.Test;

class ShaperTest {
    private static Estimate at(double time, Quaternion pose) {
        Estimate estimate = Poses.estimate(0, 0, 0, HeadingReference.TRUE);
        estimate.time = time;
        estimate.nedFromBody.set(Quat.of(pose));
        return estimate;
    }

    private static Shaper shaper(String options) {
        return new Shaper(TargetSettings.parse("json://h?" + options).shaping());
    }

    @Test
    void smoothingCrossesNorthTheShortWay() {
        Shaper shaper = shaper("smooth=1");
        shaper.shape(at(0, Poses.degrees(350, 0, 0)));
        assertThat(shaper.shape(at(Math.log(2), Poses.degrees(30, 0, 0))).yawDegrees())
                .isCloseTo(10, within(1e-9));
    }

    @Test
    void theRateLimitHoldsThroughTheVertical() {
        Shaper shaper = shaper("limit=20");
        shaper.shape(at(0, Quaternion.about(Vector3.Y, Math.toRadians(80))));
        Quaternion shown = shaper.shape(at(1, Quaternion.about(Vector3.Y, Math.toRadians(140))))
                .quaternion();
        assertThat(Poses.totalError(shown, Quaternion.about(Vector3.Y, Math.toRadians(100))))
                .isLessThan(1e-9);
    }

    @Test
    void predictionRunsAheadAtTheBodyRate() {
        Estimate rolling = at(0, Poses.degrees(45, 20, 10));
        rolling.rate.set(Math.toRadians(50), 0, 0);
        assertThat(shaper("predict=0.1").shape(rolling).rollDegrees()).isCloseTo(15, within(1e-9));
    }

    @Test
    void afterAFailureItStartsFromTheTruth() {
        Shaper shaper = shaper("limit=1");
        shaper.shape(at(0, Quaternion.IDENTITY));
        shaper.shape(new Estimate());
        assertThat(shaper.shape(at(1, Poses.degrees(0, 0, 60))).rollDegrees()).isCloseTo(60, within(1e-9));
    }
}
