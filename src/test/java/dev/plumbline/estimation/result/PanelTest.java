package dev.plumbline.estimation.result;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.output.InstrumentField;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PanelTest {
    private static final double HERTZ = 50;

    private final Tracker tracker = new Tracker(EstimatorSettings.defaults());

    /** Waves of that period and height above the mean, on a boat that rolls and pitches at anchor. */
    private record Sea(double period, double amplitude) implements Trajectory {
        @Override
        public Quaternion attitude(double t) {
            return Poses.degrees(10 * Math.sin(t / 40), 3 * Math.cos(phase(t)), 6 * Math.sin(1.45 * t));
        }

        @Override
        public Vector3 velocity(double t) {
            return new Vector3(0.5 * Math.sin(phase(t)), 0, -Math.cos(phase(t))).times(amplitude * phase(1));
        }

        double phase(double t) {
            return 2 * Math.PI * t / period;
        }
    }

    private static SimulatedBoard stock(Trajectory trajectory, long seed) {
        return new SimulatedBoard(trajectory, SimulatedChip.stock(Chip.MPU_6050, seed), HERTZ, seed);
    }

    @ParameterizedTest
    @CsvSource({"3, 0.25, 1", "4.5, 0.5, 2", "6, 0.6, 3", "8, 0.8, 4", "10, 1, 5"})
    void heaveIsWithinAFifthOnAStockChip(double period, double amplitude, long seed) {
        Sea sea = new Sea(period, amplitude);
        SimulatedBoard board = stock(sea, seed);
        double squares = 0;
        int shown = 0;
        for (ImuSample sample = board.next(); sample.time() < 400; sample = board.next()) {
            double heave = tracker.update(sample).instruments.heave;
            if (!Double.isNaN(heave)) {
                assertThat(sample.time()).isGreaterThan(45);
                squares += Math.pow(heave - amplitude * Math.sin(sea.phase(sample.time())), 2);
                shown++;
            }
        }
        assertThat(shown / HERTZ).isGreaterThan(200);
        assertThat(Math.sqrt(squares / shown)).isLessThan(0.2 * amplitude / Math.sqrt(2));
    }

    @ParameterizedTest
    @EnumSource(names = {"REST", "HAND", "FLIGHT"})
    void onlyABoatHasHeave(Scenario scenario) {
        SimulatedBoard board = stock(scenario.trajectory(), 1);
        for (int i = 0; i < 150 * HERTZ; i++) {
            assertThat(tracker.update(board.next()).instruments.heave).isNaN();
        }
    }

    /** The lag is the shift of the truth that fits the climb best. */
    @ParameterizedTest
    @CsvSource({"25, 0.3, true, 0.25", "2, 0.3, true, 0.35", "1, 0.5, false, 0.45"})
    void climbHasNoLagToSpeakOf(double hertz, double noise, boolean barometer, double most) {
        Flight flight = Flight.circuit();
        SimulatedBoard board = stock(flight, 2);
        Random random = new Random(1);
        double altitude = 300;
        double[] squares = new double[6];
        for (int i = 0; i < 180 * HERTZ; i++) {
            ImuSample sample = Aided.next(board).after(tracker);
            double t = sample.time();
            altitude -= flight.velocity(t - 0.5 / HERTZ).z() / HERTZ;
            double read = altitude + noise * random.nextGaussian();
            if (i % Math.round(HERTZ / hertz) == 0 && barometer) {
                tracker.accept(new Pressure().set(t, StandardAtmosphere.pascals(read)));
            } else if (i % Math.round(HERTZ / hertz) == 0) {
                tracker.accept(new GnssFix().at(t).altitude(read));
            }
            double climb = tracker.update(sample).instruments.climb;
            for (int tenths = 0; tenths < squares.length && t > 20; tenths++) {
                squares[tenths] +=
                        Math.pow(climb + flight.velocity(t - tenths / 10.0).z(), 2) / (160 * HERTZ);
            }
        }
        assertThat(Math.sqrt(squares[0])).isLessThan(2 * most);
        assertThat(Math.min(squares[0], squares[1])).isLessThan(squares[2]);
    }

    @Test
    void aGustInTheCabinIsNoClimb() {
        SimulatedBoard board = stock(t -> Quaternion.IDENTITY, 1);
        for (ImuSample sample = board.next(); sample.time() < 40; sample = board.next()) {
            double t = sample.time();
            tracker.accept(new Pressure().set(t, t > 20 && t < 20.3 ? 100_200 : t > 30 ? 99_900 : 100_000));
            double climb = tracker.update(sample).instruments.climb;
            assertThat(t > 30 && t < 34 && Double.isNaN(climb) ? 0 : t < 8 ? 0 : climb)
                    .isCloseTo(0, within(0.3));
        }
    }

    @Test
    void theStandardAtmosphereMatchesItsTable() {
        assertThat(DoubleStream.of(101_325, 89_874.6, 54_019.9, 22_632.1, 12_044.6)
                        .map(StandardAtmosphere::altitude)
                        .toArray())
                .containsExactly(new double[] {0, 1000, 5000, 11_000, 15_000}, within(0.1));
    }

    @Test
    void eachValueGoesThreeSecondsAfterItsOwnLastReport() {
        SimulatedBoard board = stock(t -> Quaternion.IDENTITY, 1);
        Map<InstrumentField, Double> lastShown = new EnumMap<>(InstrumentField.class);
        for (ImuSample sample = board.next(); sample.time() < 12; sample = board.next()) {
            double t = sample.time();
            if (t == 1) {
                tracker.accept(new GnssFix().at(t).altitude(100).verticalSpeed(1));
                tracker.accept(new AirData().set(t, 1));
            } else if (t == 2) {
                tracker.accept(new GnssFix().at(t).position(0.8, 0.1).utc(1.8e9));
            } else if (t == 3) {
                tracker.accept(new GnssFix().at(t).groundSpeed(0.1).track(1));
                tracker.accept(new Pressure().set(t, 1e5));
            }
            Estimate estimate = tracker.update(sample);
            InstrumentField.ALL.stream()
                    .filter(field -> !Double.isNaN(field.of(estimate)))
                    .forEach(field -> lastShown.put(field, t));
        }
        assertThat(lastShown.toString())
                .isEqualTo(
                        "{LATITUDE=5.0, LONGITUDE=5.0, ALTITUDE=4.0, VERTICAL_SPEED=4.0, PRESSURE=6.0, GROUND_SPEED=6.0, "
                                + "TRACK=6.0, AIRSPEED=4.0, PRESSURE_ALTITUDE=6.0, DECLINATION=11.98, UTC=5.0}");
    }

    @Test
    void aClockThatStartsAgainDoesNotKeepAFixFresh() {
        SimulatedBoard board = stock(t -> Quaternion.IDENTITY, 1);
        tracker.accept(new GnssFix().at(100).position(0.8, 0.1));
        assertThat(tracker.update(board.next().time(100)).instruments.fix.hasPosition())
                .isTrue();
        assertThat(tracker.update(board.next()).instruments.fix.hasPosition()).isFalse();
    }
}
