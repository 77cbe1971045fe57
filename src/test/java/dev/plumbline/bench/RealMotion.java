package dev.plumbline.bench;

import com.sun.management.ThreadMXBean;
import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Status;
import dev.plumbline.imu.Measurements;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.io.SensorLog;
import dev.plumbline.simulation.Flight;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Statistics;
import dev.plumbline.testing.Aided;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Prints the default estimator's nanoseconds and bytes a sample once it has settled, and Madgwick's nanoseconds, on a motion
 * that does not repeat. It takes a log, or "flight" for the simulated circuit with its receiver, and then 6 or 9 axes.
 */
public final class RealMotion {
    private static final int HERTZ = 286;
    private static final int SETTLING = 60 * HERTZ;

    /** The first half are not counted: the compiler is still at work, as in JMH's rounds of warming. */
    private static final int ROUNDS = 400;

    private RealMotion() {}

    public static void main(String[] args) throws IOException {
        boolean compass = args[1].equals("9");
        Aided[] samples = samples(args[0]);
        int count = samples.length - SETTLING;
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        double[] ours = new double[ROUNDS];
        double[] theirs = new double[ROUNDS];
        double bytes = 0;
        for (int round = 0; round < ROUNDS; round++) {
            Estimator estimator = Estimator.create(EstimatorSettings.defaults().withMagnetometer(compass));
            Madgwick madgwick = new Madgwick();
            run(estimator, samples, 0, SETTLING);
            long allocated = threads.getCurrentThreadAllocatedBytes();
            long start = System.nanoTime();
            Attitude last = run(estimator, samples, SETTLING, samples.length);
            long middle = System.nanoTime();
            bytes = (threads.getCurrentThreadAllocatedBytes() - allocated) / (double) count;
            for (int i = SETTLING; i < samples.length; i++) {
                madgwick.update(samples[i].sample, 1.0 / HERTZ, compass);
            }
            theirs[round] = (System.nanoTime() - middle) / (double) count;
            ours[round] = (middle - start) / (double) count;
            if (last.status() != Status.OK || Double.isNaN(madgwick.w)) {
                throw new IllegalStateException("a filter did not follow the motion: " + last);
            }
        }
        System.out.println(Statistics.median(DoubleStream.of(ours).skip(ROUNDS / 2)) + " " + bytes + " "
                + Statistics.median(DoubleStream.of(theirs).skip(ROUNDS / 2)));
    }

    private static Attitude run(Estimator estimator, Aided[] samples, int from, int to) {
        Attitude last = null;
        for (int i = from; i < to; i++) {
            last = samples[i].feed(estimator);
        }
        return last;
    }

    private static Aided[] samples(String name) throws IOException {
        List<Aided> samples = new ArrayList<>();
        if (name.equals("flight")) {
            SimulatedBoard board =
                    new SimulatedBoard(Flight.circuit(), SimulatedChip.calibrated(Chip.MPU_6050, 1), HERTZ, 1);
            while (samples.size() < 3 * SETTLING) {
                samples.add(Aided.next(board).airspeed(Double.NaN));
            }
        } else {
            SensorLog.of(Path.of(name))
                    .read(
                            sample -> {
                                samples.add(new Aided());
                                samples.get(samples.size() - 1).sample.copyFrom(sample);
                            },
                            new Measurements() {});
        }
        return samples.toArray(Aided[]::new);
    }
}
