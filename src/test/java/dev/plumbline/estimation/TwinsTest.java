package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;

/**
 * Each limit that the manual admits has a twin here: two different truths that give the same readings, so that no
 * estimator could be right for both. Each test then checks that the error ends when the likeness does.
 */
class TwinsTest {
    private static final double G = ImuSample.GRAVITY;

    /** A motion, and what is wrong with the sensor that rides on it. */
    private record Truth(DoubleFunction<Quaternion> pose, DoubleFunction<Vector3> travel, Consumer<Aided> errors)
            implements Trajectory {
        @Override
        public Quaternion attitude(double t) {
            return pose.apply(t);
        }

        @Override
        public Vector3 velocity(double t) {
            return travel.apply(t);
        }

        Rig rig() {
            return new Rig(EstimatorSettings.defaults(), this, SimulatedChip.perfect(Chip.MPU_6050), 100);
        }
    }

    private static Truth standing(Quaternion pose, Consumer<Aided> errors) {
        return new Truth(t -> pose, t -> Vector3.ZERO, errors);
    }

    /** Checks that the readings agree within a sample's noise until then, and returns how far the tilts end apart. */
    private static double apartWithTheSameReadings(Truth a, Truth b, double seconds) {
        SimulatedBoard first = new SimulatedBoard(a, SimulatedChip.perfect(Chip.ICM_20948), 100, 1);
        SimulatedBoard second = new SimulatedBoard(b, SimulatedChip.perfect(Chip.ICM_20948), 100, 1);
        for (int i = 0; i < 100 * seconds; i++) {
            Aided one = Aided.next(first);
            Aided other = Aided.next(second);
            a.errors.accept(one);
            b.errors.accept(other);
            for (int axis = 0; axis < 6; axis++) {
                assertThat(Math.abs(one.sample.uncorrected(axis) - other.sample.uncorrected(axis)))
                        .as("axis %d at %.2f", axis, one.time())
                        .isLessThan(axis < 3 ? 0.001 : 0.03);
            }
        }
        return Poses.tiltError(first.truth(), second.truth());
    }

    @Test
    void aColdStartInASmoothShallowTurnIsRestWithABiasedChip() {
        double bank = Math.toRadians(18);
        double rate = G * Math.tan(bank) / 50;
        Ramps turn = Ramps.from(rate).then(40, 4, -rate).pulse(100, 130, 4, -rate);
        Truth flight = new Truth(
                t -> Quaternion.about(Vector3.Z, turn.integral(t))
                        .times(Quaternion.about(Vector3.X, Math.atan(turn.at(t) * 50 / G))),
                t -> Quaternion.about(Vector3.Z, turn.integral(t))
                        .rotate(Vector3.X)
                        .times(50),
                s -> {});
        Truth desk = standing(
                Quaternion.IDENTITY,
                s -> s.gyro(s.gx(), s.gy() - rate * Math.sin(bank), s.gz() - rate * Math.cos(bank))
                        .accel(s.ax(), s.ay(), s.az() + G / Math.cos(bank) - G));
        assertThat(apartWithTheSameReadings(flight, desk, 39)).isGreaterThan(17);

        Rig rig = flight.rig();
        rig.until(64);
        assertThat(rig.until(100)).isLessThan(3);
        rig.until(200);
        assertThat(rig.misleadingSeconds).isLessThan(5);
        assertThat(rig.tiltError()).isLessThan(5);
    }

    /** Turning the board about the force changes only the gyro's reading, and in a steady turn only by a constant. */
    @Test
    void aColdStartInARoundaboutWithABiasedChipIsOneWithAGoodChipMountedAskew() {
        double rate = 0.5;
        double speed = 8;
        Ramps turn = Ramps.from(rate).then(60, 3, -rate).pulse(80, 88, 2, -0.2).pulse(105, 113, 2, 0.2);
        DoubleFunction<Quaternion> level = t -> Quaternion.about(Vector3.Z, turn.integral(t));
        DoubleFunction<Vector3> travel = t -> level.apply(t).rotate(Vector3.X).times(speed);
        Quaternion skew = Quaternion.about(new Vector3(0, rate * speed, -G).unit(), Math.toRadians(32));
        Vector3 bias = skew.inverse().rotate(Vector3.Z).minus(Vector3.Z).times(rate);
        Truth biased = new Truth(level, travel, s -> s.gyro(s.gx() + bias.x(), s.gy() - bias.y(), s.gz() - bias.z()));
        Truth askew = new Truth(t -> level.apply(t).times(skew), travel, s -> {});
        assertThat(apartWithTheSameReadings(biased, askew, 59)).isGreaterThan(11);

        Rig rig = biased.rig();
        rig.until(75, biased.errors);
        rig.until(150, biased.errors);
        assertThat(rig.misleading).isZero();
        assertThat(rig.tiltError()).isLessThan(3);
    }

    @Test
    void aStartInASteadyAccelerationIsATilt() {
        double push = 2.2;
        Ramps acceleration = Ramps.from(push).then(15, 2, -push);
        Truth car = new Truth(t -> Quaternion.IDENTITY, t -> Vector3.X.times(acceleration.integral(t)), s -> {});
        double shorter = G / Math.hypot(G, push);
        Truth slope = standing(
                Quaternion.about(Vector3.Y, Math.atan(push / G)),
                s -> s.accel(s.ax() / shorter, s.ay(), s.az() / shorter));
        assertThat(apartWithTheSameReadings(car, slope, 14)).isGreaterThan(12);

        Rig rig = car.rig();
        rig.until(75);
        rig.until(100);
        assertThat(rig.misleading).isZero();
        assertThat(rig.tiltError()).isLessThan(2);
    }

    /**
     * A gyro that reports a turn which is not there, by a new bias or a wrong unit, reads as a sound one does on something
     * that tilts and is pushed along by its own thrust, as a multicopter is. Only the speed that it would gain tells.
     */
    @Test
    void aFalseTurnIsAMulticopterLeaningIntoADash() {
        double rate = Math.toRadians(4);
        Truth falseTurn =
                standing(Quaternion.IDENTITY, s -> s.gyro(s.gx() + (s.time() > 10.005 ? rate : 0), s.gy(), s.gz()));
        Truth dash = new Truth(
                t -> Quaternion.about(Vector3.X, rate * Math.max(0, t - 10)),
                t -> {
                    double roll = rate * Math.max(0, t - 10);
                    return new Vector3(0, 1 - Math.cos(roll), roll - Math.sin(roll)).times(G / rate);
                },
                s -> {});
        assertThat(apartWithTheSameReadings(falseTurn, dash, 14)).isGreaterThan(15);

        Rig rig = falseTurn.rig();
        rig.until(60, falseTurn.errors);
        assertThat(rig.misleadingSeconds).isLessThan(4);
        assertThat(rig.tiltError()).isLessThan(1);
    }

    @Test
    void anOffsetAcrossGravityIsATilt() {
        double tilt = Math.toRadians(3);
        Truth tilted = standing(Quaternion.about(Vector3.Y, tilt), s -> {});
        Truth offset = standing(Quaternion.IDENTITY, s -> s.accel(s.ax() + G * Math.sin(tilt), s.ay(), s.az()));
        assertThat(apartWithTheSameReadings(tilted, offset, 20)).isGreaterThan(2.9);

        Ramps turn = Ramps.from(0).pulse(20, 40, 1, 0.6);
        Rig rig = new Truth(t -> Quaternion.about(Vector3.Z, turn.integral(t)), t -> Vector3.ZERO, s -> {}).rig();
        rig.until(60, offset.errors);
        assertThat(rig.worstOk).isLessThan(4);
    }

    /** A pitot that ices up, or a spoofed receiver, that falls off smoothly tells the story of a real change of wind. */
    @Test
    void aSpeedThatDriftsAwayIsAChangeOfWindAndBarelyTilts() {
        Ramps drift = Ramps.from(0).then(40, 60, -25);
        Ramps speed = Ramps.from(0).then(5, 20, 50);
        Truth cruise = new Truth(t -> Quaternion.IDENTITY, t -> Vector3.X.times(speed.at(t)), s -> {});
        Consumer<Aided> iced = s -> s.airspeed(Math.max(0, speed.at(s.time()) + drift.at(s.time())));
        Consumer<Aided> spoofed =
                s -> s.groundSpeed(speed.at(s.time()) + drift.at(s.time()) + 1e-3 * Math.sin(s.time()))
                        .track(0);
        for (Consumer<Aided> aid : List.of(iced, spoofed)) {
            Rig rig = cruise.rig();
            rig.until(160, aid);
            assertThat(rig.worstOk).isLessThan(10);
            assertThat(rig.tiltError()).isLessThan(2);
        }
    }

    /** It claims a turn at 3°/s, or a leap of 40 m/s, while the aircraft flies straight on. */
    @Test
    void aSpoofedReceiverThatTheGyroContradictsShowsNothingWrong() {
        Ramps speed = Ramps.from(0).then(5, 20, 50);
        Truth cruise = new Truth(t -> Quaternion.IDENTITY, t -> Vector3.X.times(speed.at(t)), s -> {});
        for (double turn : new double[] {0, Math.toRadians(3)}) {
            Rig rig = cruise.rig();
            rig.until(200, s -> {
                double since = Math.max(0, s.time() - 60);
                s.groundSpeed(speed.at(s.time()) + (turn == 0 && since > 0 ? 40 : 0) + 1e-3 * Math.sin(s.time()))
                        .track(turn * since % (2 * Math.PI));
            });
            assertThat(rig.reasons).contains(Reason.GNSS_LOST);
            assertThat(rig.worstOk).isLessThan(10);
            assertThat(rig.worstShown).isLessThan(25);
        }
    }

    @Test
    void hardIronAtRestIsAnotherHeading() {
        SimulatedBoard north =
                new SimulatedBoard(t -> Quaternion.IDENTITY, SimulatedChip.perfect(Chip.ICM_20948), 100, 1);
        SimulatedBoard turned =
                new SimulatedBoard(t -> Poses.degrees(20, 0, 0), SimulatedChip.perfect(Chip.ICM_20948), 100, 1);
        ImuSample a = north.next();
        ImuSample b = turned.next();
        Vector3 iron = new Vector3(b.mx() - a.mx(), b.my() - a.my(), b.mz() - a.mz());
        assertThat(iron.norm()).isBetween(4.0, 10.0);
        for (int i = 0; i < 1000; i++) {
            a = north.next();
            b = turned.next();
            if (a.hasMag()) {
                assertThat(new Vector3(b.mx() - a.mx(), b.my() - a.my(), b.mz() - a.mz())
                                .minus(iron)
                                .norm())
                        .isLessThan(0.4);
            }
        }
    }
}
