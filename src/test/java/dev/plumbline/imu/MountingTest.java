package dev.plumbline.imu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.testing.Poses;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MountingTest {
    private static final Map<Character, Vector3> FRD = Map.of(
            'f',
            new Vector3(1, 0, 0),
            'b',
            new Vector3(-1, 0, 0),
            'r',
            new Vector3(0, 1, 0),
            'l',
            new Vector3(0, -1, 0),
            'd',
            new Vector3(0, 0, 1),
            'u',
            new Vector3(0, 0, -1));

    @Test
    void exactlyTheRightHandedMountingsWork() {
        int working = 0;
        for (char x : FRD.keySet()) {
            for (char y : FRD.keySet()) {
                for (char z : FRD.keySet()) {
                    String letters = "" + x + y + z;
                    if (FRD.get(x).cross(FRD.get(y)).dot(FRD.get(z)) < 1) {
                        assertThatThrownBy(() -> Mounting.parse(letters)).hasMessageContaining(letters);
                        continue;
                    }
                    working++;
                    Vector3 force = Poses.degrees(0, 10, 30).inverse().rotate(new Vector3(0, 0, -9.8));
                    Attitude attitude = Estimator.create(
                                    EstimatorSettings.defaults().withMounting(Mounting.parse(letters)))
                            .update(new ImuSample()
                                    .at(0)
                                    .accel(force.dot(FRD.get(x)), force.dot(FRD.get(y)), force.dot(FRD.get(z))));
                    assertThat(Poses.totalError(attitude.quaternion(), Poses.degrees(0, 10, 30)))
                            .isLessThan(1e-6);
                }
            }
        }
        assertThat(working).isEqualTo(24);
    }

    @Test
    void aLeftHandedMountingIsGivenItsCure() {
        assertThatThrownBy(() -> Mounting.parse("fru")).hasMessageEndingWith("it is frd");
    }
}
