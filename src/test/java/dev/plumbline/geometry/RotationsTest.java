package dev.plumbline.geometry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.IntRange;
import org.hipparchus.geometry.euclidean.threed.Rotation;
import org.hipparchus.geometry.euclidean.threed.RotationConvention;
import org.hipparchus.geometry.euclidean.threed.RotationOrder;
import org.hipparchus.geometry.euclidean.threed.Vector3D;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RotationsTest {
    private static final List<String> ORDERS =
            List.of("xyz", "xzy", "yxz", "yzx", "zxy", "zyx", "xyx", "xzx", "yxy", "yzy", "zxz", "zyz");

    @Provide
    Arbitrary<Quaternion> rotations() {
        return Arbitraries.randomValue(
                r -> new Quaternion(r.nextGaussian(), r.nextGaussian(), r.nextGaussian(), r.nextGaussian()));
    }

    static Stream<EulerOrder> orders() {
        return ORDERS.stream().flatMap(axes -> Stream.of(new EulerOrder(axes, true), new EulerOrder(axes, false)));
    }

    /** Hipparchus stores the conjugate of a Hamilton quaternion. */
    private static Rotation hipparchus(Quaternion q) {
        return new Rotation(q.w(), -q.x(), -q.y(), -q.z(), false);
    }

    @Property(seed = "1", tries = 300)
    void productMatrixAndRotationMatchHipparchus(@ForAll("rotations") Quaternion a, @ForAll("rotations") Quaternion b) {
        Rotation expected = hipparchus(a).applyTo(hipparchus(b));
        assertThat(Rotation.distance(hipparchus(a.times(b)), expected)).isLessThan(1e-12);

        Dcm m = a.times(b).toDcm();
        double[][] rows = expected.getMatrix();
        assertThat(new double[] {m.r11(), m.r12(), m.r13()}).containsExactly(rows[0], within(1e-12));
        assertThat(new double[] {m.r21(), m.r22(), m.r23()}).containsExactly(rows[1], within(1e-12));
        assertThat(new double[] {m.r31(), m.r32(), m.r33()}).containsExactly(rows[2], within(1e-12));

        Vector3 v = a.times(b).rotate(new Vector3(1, -2, 3));
        assertThat(new double[] {v.x(), v.y(), v.z()})
                .containsExactly(expected.applyTo(new Vector3D(1, -2, 3)).toArray(), within(1e-12));
        assertThat(m.rotate(new Vector3(1, -2, 3)).minus(v).norm()).isLessThan(1e-12);
    }

    @Property(seed = "2", tries = 200)
    void everyEulerOrderMatchesHipparchus(@ForAll("rotations") Quaternion q) {
        orders().forEach(order -> {
            // Fixed axes in one order are moving axes in the reverse order.
            String axes = order.intrinsic()
                    ? order.axes()
                    : new StringBuilder(order.axes()).reverse().toString();
            double[] moving = hipparchus(q)
                    .getAngles(
                            RotationOrder.valueOf(axes.toUpperCase(Locale.ROOT)), RotationConvention.VECTOR_OPERATOR);
            double[] expected = order.intrinsic() ? moving : new double[] {moving[2], moving[1], moving[0]};
            EulerAngles angles = q.toEuler(order);
            assertThat(new double[] {angles.first(), angles.second(), angles.third()})
                    .as("%s", order)
                    .containsExactly(expected, within(1e-9));
            assertThat(angles.toDcm().toEuler(order).toQuaternion().angleTo(q)).isLessThan(1e-12);
        });
    }

    @ParameterizedTest
    @MethodSource("orders")
    void anglesRebuildTheRotationAtAndNearGimbalLock(EulerOrder order) {
        for (double pole : order.repeatsAxis() ? List.of(0.0, Math.PI) : List.of(-Math.PI / 2, Math.PI / 2)) {
            for (double offset : List.of(0.0, 1e-15, -1e-12, 1e-8, -1e-6, 1e-3)) {
                Quaternion q = new EulerAngles(order, 0.7, pole + offset, -2.1).toQuaternion();
                EulerAngles angles = q.toEuler(order);
                assertThat(angles.toQuaternion().angleTo(q)).isLessThan(1e-7);
                assertThat(angles.isGimbalLock()).isEqualTo(Math.abs(offset) < 1e-7);
                if (angles.isGimbalLock()) {
                    assertThat(angles.third()).isZero();
                }
            }
        }
    }

    @Property(seed = "3", tries = 300)
    void slerpTakesTheShortestArcAtAConstantRate(
            @ForAll("rotations") Quaternion a,
            @ForAll("rotations") Quaternion b,
            @ForAll @DoubleRange(max = 1) double fraction) {
        double whole = Rotation.distance(hipparchus(a), hipparchus(b));
        assertThat(a.angleTo(a.slerp(b, fraction))).isCloseTo(fraction * whole, within(1e-9));
        assertThat(b.angleTo(a.slerp(b, fraction))).isCloseTo((1 - fraction) * whole, within(1e-9));
        assertThat(b.angleTo(a.towards(b, 2, fraction))).isCloseTo(Math.max(0, whole - 2 * fraction), within(1e-9));
    }

    @Property(seed = "4", tries = 300)
    void rotationVectorsMatchHipparchusAtEverySize(
            @ForAll("rotations") Quaternion q, @ForAll @IntRange(max = 12) int halvings) {
        Vector3 turn = q.toRotationVector().times(Math.scalb(1.0, -halvings));
        Rotation expected = new Rotation(
                new Vector3D(turn.x(), turn.y(), turn.z()), turn.norm(), RotationConvention.VECTOR_OPERATOR);
        assertThat(Rotation.distance(hipparchus(Quaternion.ofRotationVector(turn)), expected))
                .isLessThan(1e-14);
        assertThat(Quaternion.ofRotationVector(q.toRotationVector()).angleTo(q)).isLessThan(1e-12);
    }

    @Test
    void halfTurnsSurviveTheMatrix() {
        for (Vector3 axis : List.of(Vector3.X, Vector3.Y, Vector3.Z, new Vector3(1, -1, 1))) {
            Quaternion q = Quaternion.about(axis, Math.PI);
            assertThat(q.toDcm().toQuaternion().angleTo(q)).isLessThan(1e-14);
        }
    }

    @ParameterizedTest
    @CsvSource({"NED, 30, 10, 20", "ENU, 60, -10, 20", "RFU, 330, 10, 20"})
    void framesShowNorthEastNoseUpRightWingDown(Frame frame, double yaw, double pitch, double roll) {
        Quaternion ned = EulerAngles.ofDegrees(EulerOrder.ZYX, 30, 10, 20).toQuaternion();
        FrameView view = new FrameView(frame, frame.eulerOrder()).show(Quat.of(ned));
        assertThat(new double[] {view.yawDegrees, view.pitchDegrees, view.rollDegrees})
                .containsExactly(new double[] {yaw, pitch, roll}, within(1e-9));
        assertThat(frame.fromNed(ned).angleTo(view.quaternion.toQuaternion())).isLessThan(1e-14);
        assertThat(frame.toNed(frame.fromNed(ned)).angleTo(ned)).isLessThan(1e-14);
    }

    @Test
    void refusesWhatIsNoRotation() {
        assertThatThrownBy(() -> new Quaternion(0, 0, 0, 0)).hasMessageContaining("not a rotation");
        assertThatThrownBy(() -> new Dcm(1, 0, 0, 0, 1, 0, 0, 0, -1)).hasMessageContaining("right-handed");
        assertThatThrownBy(() -> EulerOrder.parse("zzx")).hasMessageContaining("such as zyx");
        assertThat(EulerOrder.parse("XYZ-Extrinsic")).isEqualTo(new EulerOrder("xyz", false));
    }
}
