package dev.plumbline.device.i2c;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.units.Unit;
import org.junit.jupiter.api.Test;

class PitotTest {
    @Test
    void aStartInFlightIsNeverTakenForZero() {
        Pitot pitot = new Pitot();
        for (int i = 0; i < 500; i++) {
            pitot.feel(new short[3], 16.4);
            assertThat(pitot.trueAirspeed(400, 90_000, 10)).isNaN();
            // Nor is slow flight, in which the gyro is never still.
            pitot.feel(new short[] {(short) (i % 2 * 100), 0, 0}, 16.4);
        }
        for (int i = 0; i < 500; i++) {
            pitot.feel(new short[] {(short) (i % 2 * 100), 0, 0}, 16.4);
            assertThat(pitot.trueAirspeed(80, 90_000, 10)).isNaN();
        }
        // 100 kt indicated, at 10,000 ft in the standard atmosphere, is 116 kt true.
        assertThat(pitot.trueAirspeed(1630, 69_682, -4.8) / Unit.KNOTS.factor()).isCloseTo(116.2, within(0.3));
    }
}
