package dev.plumbline.bench;

import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.pipeline.WarmUp;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.testing.Aided;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * Prints the longest that any one update takes, in µs, over starts in mid-flight and in the hand, with and without a
 * receiver: those are when the bank is largest. Each update's time is its least in several runs, which leaves out what the
 * compiler and other programs add. Given a scenario's name, it instead times a new JVM's first seconds, at their true pace.
 */
public final class WorstUpdate {
    private static final int HERTZ = 100;
    private static final int RUNS = 8;

    private WorstUpdate() {}

    public static void main(String[] args) {
        System.out.println(Math.round((args.length == 0 ? warm() : cold(Scenario.valueOf(args[0]))) / 1000));
    }

    /** It begins as the daemon does. */
    private static double cold(Scenario scenario) {
        WarmUp.begin();
        List<Aided> samples = samples(scenario, 53).subList(0, 8 * HERTZ);
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        Estimator estimator = Estimator.create(EstimatorSettings.defaults());
        long worst = 0;
        for (Aided sample : samples) {
            LockSupport.parkNanos(1_000_000_000 / HERTZ);
            long start = threads.getCurrentThreadCpuTime();
            sample.feed(estimator);
            worst = Math.max(worst, threads.getCurrentThreadCpuTime() - start);
        }
        return (double) worst;
    }

    private static double warm() {
        double worst = 0;
        for (Scenario scenario : List.of(Scenario.FLIGHT, Scenario.BOAT, Scenario.HAND)) {
            for (double fixFrom : new double[] {0, 53, 60, Double.POSITIVE_INFINITY}) {
                worst = Math.max(worst, worst(samples(scenario, fixFrom)));
            }
        }
        return worst;
    }

    private static List<Aided> samples(Scenario scenario, double fixFrom) {
        SimulatedBoard board =
                new SimulatedBoard(scenario.trajectory(), SimulatedChip.stock(Chip.ICM_20948, 1), HERTZ, 1);
        return Stream.generate(() -> Aided.next(board))
                .skip(50 * HERTZ)
                .limit(40 * HERTZ)
                .map(s -> s.time() < fixFrom ? s.groundSpeed(Double.NaN).airspeed(Double.NaN) : s)
                .toList();
    }

    private static double worst(List<Aided> samples) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        double[] least = new double[samples.size()];
        Arrays.fill(least, Double.POSITIVE_INFINITY);
        for (int run = 0; run < RUNS; run++) {
            Estimator estimator = Estimator.create(EstimatorSettings.defaults());
            for (int i = 0; i < least.length; i++) {
                long start = threads.getCurrentThreadCpuTime();
                samples.get(i).feed(estimator);
                least[i] = Math.min(least[i], (double) (threads.getCurrentThreadCpuTime() - start));
            }
        }
        return DoubleStream.of(least).max().orElseThrow();
    }
}
