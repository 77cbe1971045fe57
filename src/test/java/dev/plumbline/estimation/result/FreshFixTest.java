package dev.plumbline.estimation.result;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FreshFixTest {
    private final GnssFix shown = new GnssFix();
    private final FreshFix fresh = new FreshFix(shown);

    @Test
    void satellitesGoStaleThoughPositionsKeepComing() {
        fresh.take(new GnssFix().position(0.8, 0.1).quality(FixQuality.FIX_3D).satellites(9), 10);
        fresh.expire(10);
        assertThat(shown.satellites()).isEqualTo(9);
        for (int time = 11; time < 20; time++) {
            fresh.take(new GnssFix().position(0.8, 0.1), time);
            fresh.expire(time);
        }
        assertThat(shown.hasPosition()).isTrue();
        assertThat(shown.satellites()).isNaN();
    }

    @ParameterizedTest
    @ValueSource(doubles = {1.8e9, Double.NaN})
    void aFixOnAnotherClockIsNotShown(double time) {
        fresh.take(new GnssFix().verticalSpeed(2), time);
        fresh.expire(10);
        assertThat(shown.hasVerticalSpeed()).isFalse();
    }
}
