package dev.plumbline.estimation.strapdown;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.plumbline.geometry.mutable.Vec3;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoiseFloorTest {
    private final NoiseFloor floor = new NoiseFloor();
    private final Random random = new Random(1);

    /** Noise of that density on x and a tenth of it on y and z; slow motion on y, and a tone at a quarter of the rate on z. */
    private void run(double hertz, double density, int seconds) {
        double sigma = density * Math.sqrt(hertz);
        for (int i = 1; i <= seconds * hertz; i++) {
            floor.add(
                    new Vec3()
                            .set(
                                    sigma * random.nextGaussian(),
                                    sigma / 10 * random.nextGaussian() + 0.3 * Math.sin(i / hertz),
                                    sigma / 10 * random.nextGaussian()
                                            + (hertz < 50 ? 0 : sigma * Math.sin(Math.PI / 2 * i))),
                    1 / hertz);
            if (i % (int) hertz == 0) {
                floor.update();
            }
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {20, 100, 1000})
    void eachAxisHasItsOwnWhateverTheRateTheMotionOrATone(double hertz) {
        run(hertz, 0.01, 60);
        assertThat(Math.sqrt(floor.densitySquared.x)).isCloseTo(0.01, withinPercentage(25));
        assertThat(Math.sqrt(floor.densitySquared.y)).isCloseTo(0.001, withinPercentage(25));
        assertThat(Math.sqrt(floor.densitySquared.z)).isCloseTo(0.001, withinPercentage(25));
    }

    @Test
    void noiseThatHasEndedIsSoonForgotten() {
        run(100, 10, 20);
        run(100, 0.01, 3);
        assertThat(Math.sqrt(floor.densitySquared.x)).isLessThan(0.04);
    }
}
