package dev.plumbline.estimation.tracking;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.StateReader;
import dev.plumbline.support.StateWriter;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TrackerTest {
    private static final Trajectory FLIGHT = Flight.circuit();

    private static String all(Estimate e) {
        return Arrays.toString(StateWriter.save(e));
    }

    /** A flight with every aid, and with a glitch, clipping, a frozen sensor, a gap and a break. */
    private static List<Aided> eventful() {
        SimulatedBoard board = new SimulatedBoard(FLIGHT, SimulatedChip.stock(Chip.ICM_20948, 1), 50, 1);
        List<Aided> samples = new ArrayList<>();
        for (int i = 0; i < 5000; i++) {
            Aided s = Aided.next(board);
            double t = s.time();
            if (t > 30 && t < 30.4) {
                s.gyro(2.5, s.gy(), s.gz());
            } else if (t > 50 && t < 50.6) {
                s.gyro(0.1, 0.2, 0.3).accel(1, 2, 9);
            }
            if (!(t > 60 && t < 60.5) && !(t > 80 && t < 84)) {
                samples.add(s);
            }
        }
        return samples;
    }

    /** Each short stretch is run by a new tracker, which has only the state that the one before it saved. */
    @ParameterizedTest
    @EnumSource
    void restoredStateGoesOnExactly(Filter filter) {
        EstimatorSettings settings = EstimatorSettings.defaults().withFilter(filter);
        Tracker whole = new Tracker(settings);
        Tracker relay = new Tracker(settings);
        int count = 0;
        for (Aided sample : eventful()) {
            if (count++ % 23 == 0) {
                byte[] state = StateWriter.save(relay);
                relay = new Tracker(settings);
                assertThat(StateReader.restore(relay, state)).isEqualTo(StateReader.Agreement.EXACT);
            }
            assertThat(all(relay.update(sample.after(relay))))
                    .as("at %.2f s", sample.time())
                    .isEqualTo(all(whole.update(sample.after(whole))));
        }
    }

    /** The RMS tilt error of a flight, whose fixes take that long to be handed over. */
    private static double fly(double late, boolean stamped, boolean withClimb) {
        SimulatedBoard board = new SimulatedBoard(FLIGHT, SimulatedChip.calibrated(Chip.MPU_6050, 2), 50, 1);
        Tracker tracker = new Tracker(EstimatorSettings.defaults());
        GnssFix fix = new GnssFix();
        Random noise = new Random(1);
        double sum = 0;
        for (int i = 0; i < 10_000; i++) {
            ImuSample sample = board.next();
            if (i % 50 == 0) {
                // Every other fix is late, so that no learned delay can stand in for its time.
                double time = sample.time() - (i % 100 == 0 ? late : 0);
                Vector3 v = FLIGHT.velocity(time - 0.2);
                tracker.accept(fix.at(stamped ? time : sample.time())
                        .groundSpeed(Math.hypot(v.x(), v.y()) + 0.05 * noise.nextGaussian())
                        .track(Math.atan2(v.y(), v.x()))
                        .verticalSpeed(withClimb ? -v.z() : Double.NaN));
            }
            double error = Poses.tiltError(tracker.update(sample).quaternion(), board.truth());
            sum += i < 5000 ? 0 : error * error;
        }
        return Math.sqrt(sum / 5000);
    }

    @Test
    void aFixIsHeldAgainstItsOwnTime() {
        assertThat(fly(0.8, true, false)).isLessThan(1.5).isLessThan(fly(0.8, false, false) / 2);
    }

    @Test
    void verticalSpeedIsUsed() {
        assertThat(fly(0, true, true)).isLessThan(fly(0, true, false));
    }
}
