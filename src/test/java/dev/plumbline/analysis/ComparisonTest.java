package dev.plumbline.analysis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.testing.Poses;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;

class ComparisonTest {
    private static final Offsets.Wanted NONE = new Offsets.Wanted(false, false, false);

    private static Track track(DoubleFunction<Quaternion> attitude) {
        Track track = new Track();
        for (int i = 0; i <= 10_000; i++) {
            track.add(i / 100.0, Quat.of(attitude.apply(i / 100.0)));
        }
        return track;
    }

    private static Quaternion waving(double t) {
        return Poses.degrees(9 * t, 30 * Math.sin(0.7 * t), 50 * Math.sin(0.31 * t));
    }

    @Test
    void eachAxisHasItsOwnSignedError() {
        Comparison c = Comparison.of(
                track(t -> Poses.degrees(359, 10 + t / 10, -22)), track(t -> Poses.degrees(2, 10, -20)), NONE);
        assertThat(c.roll().mean()).isCloseTo(-2, within(1e-3));
        assertThat(c.yaw().mean()).isCloseTo(-3, within(1e-3));
        assertThat(c.pitch().rms()).isCloseTo(10 / Math.sqrt(3), within(1e-3));
        assertThat(c.pitch().p95()).isCloseTo(9.5, within(0.003));
        assertThat(c.pitch().worstAt()).isEqualTo(100);
        assertThat(c.warnings(false)).isEmpty();
    }

    @Test
    void timeHeadingAndMountAreFoundTogether() {
        Quaternion mount = Poses.degrees(100, -20, 170);
        Track estimate =
                track(t -> Poses.degrees(-130, 0, 0).times(waving(t - 1.23)).times(mount));
        Track reference = track(ComparisonTest::waving);
        Comparison c = Comparison.of(estimate, reference, new Offsets.Wanted(true, true, true));
        assertThat(c.offsets().time()).isCloseTo(1.23, within(1e-3));
        assertThat(Math.toDegrees(c.offsets().heading())).isCloseTo(-130, within(0.02));
        assertThat(Poses.totalError(c.offsets().mount(), mount)).isLessThan(0.02);
        assertThat(c.total().worst()).isLessThan(0.05);
        assertThat(c.warnings(false)).isEmpty();
        assertThat(Comparison.of(estimate, reference, NONE).warnings(false).get(0))
                .contains("--fit-mount");
    }

    @Test
    void aLevelBodyCannotTellTheMountsYawFromHeading() {
        Comparison c = Comparison.of(
                track(t -> Poses.degrees(5 * t + 40, 3, 0)),
                track(t -> Poses.degrees(5 * t, 0, 0)),
                new Offsets.Wanted(false, true, true));
        assertThat(Poses.totalError(c.offsets().mount(), Poses.degrees(0, 3, 0)))
                .isLessThan(0.05);
        assertThat(c.warnings(false).get(0)).contains("tilted too little");
    }
}
