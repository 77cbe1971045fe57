package dev.plumbline.calibration.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import java.util.Random;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;

class MountingSearchTest {
    private static final Quaternion TO_SENSOR =
            Mounting.parse("rdf").frdFromSensor().inverse();
    private static final Vector3 BIAS = new Vector3(0.1, -0.05, 0.08);
    private static final Vector3 LEVEL = new Vector3(0, 0, -9.8);

    private final MountingSearch search =
            new MountingSearch(new RestJudge.MeanReadings(0, BIAS, TO_SENSOR.rotate(LEVEL), Double.NaN));
    private final Random random = new Random(1);
    private double time;

    /** The rate and the force are forward, right and down. */
    private void feel(double seconds, Vector3 rate, DoubleFunction<Vector3> force) {
        for (int i = 0; i < 50 * seconds; i++) {
            Vector3 g = TO_SENSOR.rotate(rate).plus(BIAS);
            Vector3 a = TO_SENSOR.rotate(force.apply(i / 50.0));
            time += 0.02;
            search.add(new ImuSample()
                    .at(time)
                    .gyro(g.x() + 0.003 * random.nextGaussian(), g.y(), g.z())
                    .accel(a.x() + 0.5 * random.nextGaussian(), a.y() + 0.5 * random.nextGaussian(), a.z()));
        }
    }

    @Test
    void drivingOffShowsForwardWhateverCameBeforeAndAfter() {
        feel(120, Vector3.ZERO, t -> LEVEL);
        feel(3, new Vector3(0, 0, 0.3), t -> new Vector3(0, 1, -9.8));
        feel(10, Vector3.ZERO, t -> LEVEL);
        feel(4, Vector3.ZERO, t -> new Vector3(1.3, 0, -9.8));
        feel(2, Vector3.ZERO, t -> new Vector3(-2.6, 0, -9.8));
        assertThat(search.letters(() -> TO_SENSOR.rotate(LEVEL))).isEqualTo("rdf");
    }

    @Test
    void aWingThatIsLoweredMeanwhileIsNoPush() {
        feel(2, new Vector3(0.1, 0, 0), t -> new Vector3(0, -Math.sin(0.1 * t), -Math.cos(0.1 * t)).times(9.8));
        feel(10, Vector3.ZERO, t -> new Vector3(0, -Math.sin(0.2), -Math.cos(0.2)).times(9.8));
        assertThat(search.letters(() -> TO_SENSOR.rotate(new Vector3(2, 0, -9.6))))
                .isEqualTo("rdf");
    }
}
