package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sensors that are frozen, mis-scaled or uncalibrated, and honest motion that looks alike. */
class FaultySensorTest {
    private static final EstimatorSettings DEFAULTS = EstimatorSettings.defaults();

    private static Rig rig(EstimatorSettings settings, Trajectory trajectory) {
        return new Rig(settings, trajectory, SimulatedChip.calibrated(Chip.MPU_6050, 1), 100);
    }

    @ParameterizedTest
    @CsvSource({"1, 1, 1, false", "2, 2, 2, true", "0.25, 0.25, 0.25, true", "1, -1, 1, true"})
    void aGyroWithTheWrongRangeOrAxisIsNamed(double x, double y, double z, boolean wrong) {
        Rig rig = rig(DEFAULTS, t -> Rig.rocking(45).attitude(t));
        Consumer<Aided> scaled = s -> s.gyro(x * s.gx(), y * s.gy(), z * s.gz());
        rig.until(10, scaled);
        rig.until(90, scaled);
        assertThat(rig.reasons.contains(Reason.GYRO_MISMATCH)).isEqualTo(wrong);
        assertThat(rig.misleading).isLessThan(0.01);
    }

    /** Its thrust leans while it stays 1 g, as gravity does under a wrong gyro. */
    @Test
    void aCopterThatRocksAtOneThrottleIsNoMismatch() {
        Ramps size = Ramps.from(0).then(3, 2, Math.toRadians(20));
        Rig rig = rig(DEFAULTS, new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                return Quaternion.about(Vector3.X, size.at(t) * Math.sin(2 * t));
            }

            @Override
            public Vector3 velocity(double t) {
                double roll = size.at(t);
                double sinking = -ImuSample.GRAVITY * roll * roll * Math.sin(4 * t) / 16;
                return new Vector3(0, -ImuSample.GRAVITY * roll * Math.cos(2 * t) / 2, sinking);
            }
        });
        rig.until(60);
        assertThat(rig.reasons).doesNotContain(Reason.GYRO_MISMATCH);
    }

    @Test
    void anAccelerometerThatFreezesAloneIsStuck() {
        Rig rig = rig(DEFAULTS, Rig.rocking(25));
        rig.until(20);
        rig.until(40, s -> s.accel(1, 2, 9.5));
        assertThat(rig.misleading).isZero();
        assertThat(rig.attitude.reasons()).contains(Reason.STUCK);
        rig.until(70);
        assertThat(rig.misleading).isZero();
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }

    @Test
    void aBusThatFailsForAMomentIsAGap() {
        Rig rig = rig(DEFAULTS, Rig.rocking(45));
        rig.until(20);
        rig.until(20.1, s -> s.gyro(-1e-4, -1e-4, -1e-4).accel(-6e-4, -6e-4, -6e-4));
        assertThat(rig.attitude.status()).isEqualTo(Status.INVALID);
        rig.until(40);
        assertThat(rig.reasons).contains(Reason.GAP);
        assertThat(rig.worstOk).isLessThan(5);
    }

    @Test
    void aStockCompassIsDoubtedUntilItHasTurned() {
        Rig rig = new Rig(DEFAULTS, t -> Quaternion.IDENTITY, SimulatedChip.stock(Chip.ICM_20948, 1), 100);
        rig.until(10);
        assertThat(rig.headingError()).isGreaterThan(10).isLessThan(2 * Math.toDegrees(rig.attitude.headingSigma()));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.1})
    void aGyroThatFreezesAloneIsStuck(double reading) {
        Rig rig = rig(DEFAULTS, Rig.rocking(25));
        rig.until(20);
        rig.until(40, s -> s.gyro(reading, reading, reading));
        assertThat(rig.misleading).isZero();
        assertThat(rig.attitude.reasons()).contains(Reason.STUCK);
        rig.until(70);
        assertThat(rig.misleading).isZero();
        assertThat(rig.attitude.status()).isEqualTo(Status.OK);
    }
}
