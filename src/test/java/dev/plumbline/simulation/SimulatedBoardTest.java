package dev.plumbline.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.strapdown.Integrator;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.testing.Poses;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SimulatedBoardTest {
    @ParameterizedTest
    @EnumSource
    void readingsIntegrateToTheTruth(Scenario scenario) {
        Trajectory motion = scenario.trajectory();
        Chip quiet = new Chip("quiet", 0, 0, 0, 0, 0, 0, 0, true);
        SimulatedBoard board = new SimulatedBoard(motion, SimulatedChip.perfect(quiet), 200, 1);
        board.next();
        Quat attitude = Quat.of(board.truth());
        Vector3 velocity = motion.velocity(0);
        Integrator integrator = new Integrator();
        double t = 0;
        while (t < scenario.seconds()) {
            Quaternion before = board.truth();
            ImuSample s = board.next();
            t = s.time();
            integrator.advance(attitude, new Vec3().set(s.gx(), -s.gy(), -s.gz()), 0.005);
            Vector3 force = before.slerp(board.truth(), 0.5).rotate(new Vector3(s.ax(), -s.ay(), -s.az()));
            velocity =
                    velocity.plus(force.plus(Vector3.Z.times(ImuSample.GRAVITY)).times(0.005));
        }
        // What is left is the bias's random walk.
        assertThat(Poses.totalError(attitude.toQuaternion(), board.truth())).isLessThan(3);
        assertThat(velocity.minus(motion.velocity(t)).norm()).isLessThan(0.05);
    }

    @Test
    void aSteadyTurnIsCoordinatedAndTheLoopGoesOverTheTop() {
        Flight flight = Flight.circuit();
        assertThat(Math.toDegrees(flight.attitude(70).toEuler(EulerOrder.ZYX).third()))
                .isCloseTo(30, within(0.2));
        assertThat(Poses.tiltError(flight.attitude(118), Quaternion.IDENTITY)).isGreaterThan(170);
        assertThat(Poses.totalError(flight.attitude(179.999), flight.attitude(180.001)))
                .isLessThan(0.01);
    }

    @Test
    void theSeedDecidesTheSpecimen() {
        assertThat(SimulatedChip.stock(Chip.MPU_6050, 1))
                .isEqualTo(SimulatedChip.stock(Chip.MPU_6050, 1))
                .isNotEqualTo(SimulatedChip.stock(Chip.MPU_6050, 2));
    }
}
