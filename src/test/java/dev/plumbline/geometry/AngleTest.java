package dev.plumbline.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AngleTest {
    private static Angle deg(double degrees) {
        return Angle.ofDegrees(degrees);
    }

    @Test
    void arithmeticWrapsAtNorth() {
        assertThat(deg(359).plusDegrees(2)).isEqualTo(deg(1));
        assertThat(deg(10).degreesTo(deg(350))).isEqualTo(-20);
        assertThat(deg(350).interpolate(deg(30), 0.5)).isEqualTo(deg(10));
        assertThat(deg(270).signedDegrees()).isEqualTo(-90);
        assertThat(Angle.ofRadians(-Math.PI / 2)).isEqualTo(deg(270));
    }

    @Test
    void halfTurnIsPositiveEitherWay() {
        assertThat(deg(0).degreesTo(deg(180))).isEqualTo(180);
        assertThat(deg(180).degreesTo(deg(0))).isEqualTo(180);
    }

    @ParameterizedTest
    @ValueSource(doubles = {-1e-20, -Double.MIN_VALUE, -0.0, 360, -720})
    void zeroHasOneForm(double degrees) {
        assertThat(deg(degrees)).isEqualTo(Angle.ZERO).hasSameHashCodeAs(Angle.ZERO);
    }

    @Test
    void roundingNeverGives360() {
        assertThat(Angle.roundedSteps(359.96, 10)).isZero();
        assertThat(Angle.roundedSteps(-0.1, 10)).isEqualTo(3599);
        assertThat(deg(Math.nextDown(360.0)).radians()).isLessThan(2 * Math.PI);
    }

    @Test
    void sectorMaySpanNorth() {
        assertThat(List.of(deg(350), deg(0), deg(10))).allMatch(a -> a.isInSector(deg(350), deg(10)));
        assertThat(List.of(deg(349), deg(11), deg(180))).noneMatch(a -> a.isInSector(deg(350), deg(10)));
        assertThat(deg(180).isInSector(deg(10), deg(350))).isTrue();
    }

    @Test
    void meanIsCircularOrAbsent() {
        assertThat(Angle.mean(List.of(deg(350), deg(20))).orElseThrow().degrees())
                .isCloseTo(5, within(1e-9));
        assertThat(Angle.mean(List.of(deg(0), deg(180)))).isEmpty();
        assertThat(Angle.mean(List.of())).isEmpty();
    }

    @Test
    void toleranceIsSeparateFromEquality() {
        assertThat(deg(359.9999).isCloseTo(deg(0), 0.001)).isTrue();
        assertThat(deg(359.9).isCloseTo(deg(0), 0.001)).isFalse();
        assertThat(deg(359.9999)).isNotEqualTo(deg(0));
    }

    @Test
    void refusesWhatIsNoAngle() {
        assertThatThrownBy(() -> deg(Double.NaN)).hasMessageContaining("finite");
        assertThatThrownBy(() -> deg(0).towards(deg(1), -1)).hasMessageContaining("step");
    }

    @Property(seed = "1")
    void differenceLeadsToTheTarget(
            @ForAll @DoubleRange(min = -1e6, max = 1e6) double a,
            @ForAll @DoubleRange(min = -1e6, max = 1e6) double b) {
        assertThat(deg(a).degrees()).isGreaterThanOrEqualTo(0).isLessThan(360);
        assertThat(deg(a).degreesTo(deg(b))).isGreaterThan(-180).isLessThanOrEqualTo(180);
        double reached = deg(a).plusDegrees(deg(a).degreesTo(deg(b))).radians();
        assertThat(Math.sin(reached)).isCloseTo(Math.sin(Math.toRadians(b)), within(1e-9));
        assertThat(Math.cos(reached)).isCloseTo(Math.cos(Math.toRadians(b)), within(1e-9));
    }

    @Property(seed = "2")
    void towardsNeverOvershoots(
            @ForAll @DoubleRange(max = 360) double a,
            @ForAll @DoubleRange(max = 360) double b,
            @ForAll @DoubleRange(max = 200) double step) {
        double left = Math.abs(deg(a).towards(deg(b), step).degreesTo(deg(b)));
        assertThat(left).isCloseTo(Math.max(0, Math.abs(deg(a).degreesTo(deg(b))) - step), within(1e-9));
    }
}
