package dev.plumbline.bench;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Status;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Coning;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import java.util.Iterator;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.infra.BenchmarkParams;

/** The default estimator beside Madgwick's, for each sample of a motion that repeats, with corrections averaged in. */
@State(Scope.Thread)
public class EstimatorBenchmark {
    private static final int HERTZ = 286;
    private static final int SAMPLES = 4 * HERTZ;

    @Param({"6", "9"})
    public int axes;

    private final ImuSample[] samples = new ImuSample[SAMPLES];
    private Iterator<Estimator> unused;
    private Estimator estimator;
    private final Madgwick madgwick = new Madgwick();
    private long count;
    private Attitude attitude;

    @Setup
    public void simulate(BenchmarkParams params) {
        // They are made here, since JMH counts what an iteration's set-up allocates as the benchmark's own.
        unused = Stream.generate(() -> Estimator.create(EstimatorSettings.defaults()))
                .limit(params.getWarmup().getCount() + params.getMeasurement().getCount())
                .toList()
                .iterator();
        SimulatedBoard board =
                new SimulatedBoard(new Coning(0.4, 0.5), SimulatedChip.perfect(Chip.ICM_20948), HERTZ, 1);
        for (int i = 0; i < SAMPLES; i++) {
            samples[i] = new ImuSample().copyFrom(board.next());
            // The worst case: a field with every sample.
            Vector3 field = board.truth().inverse().rotate(SimulatedBoard.FIELD);
            samples[i].mag(axes == 9 ? field.x() : Double.NaN, -field.y(), -field.z());
        }
    }

    /** Hours of one exact motion never tell the gyro's bias from its scale, so each iteration has a new estimator. */
    @Setup(Level.Iteration)
    public void settle() {
        estimator = unused.next();
        for (int i = 0; i < 60 * SAMPLES; i++) {
            estimator.update(samples[i % SAMPLES].time(count++ * (1.0 / HERTZ)));
        }
    }

    @Benchmark
    @OperationsPerInvocation(SAMPLES)
    public double adaptive() {
        double sum = 0;
        for (ImuSample sample : samples) {
            attitude = estimator.update(sample.time(count++ * (1.0 / HERTZ)));
            sum += attitude.tiltSigma();
        }
        return sum;
    }

    @Benchmark
    @OperationsPerInvocation(SAMPLES)
    public double madgwick() {
        for (ImuSample sample : samples) {
            madgwick.update(sample, 1.0 / HERTZ, axes == 9);
        }
        return madgwick.w;
    }

    /** A filter that had gone wrong might be taking a cheaper path. */
    @TearDown
    public void check() {
        ImuSample last = samples[SAMPLES - 1];
        Vector3 up = new Vector3(last.ax(), last.ay(), last.az()).unit();
        boolean right = attitude == null
                ? new Quaternion(madgwick.w, madgwick.x, madgwick.y, madgwick.z)
                                .rotate(up)
                                .z()
                        > 0.999
                : attitude.status() == Status.OK
                        && attitude.reasons().isEmpty()
                        && attitude.outcome(Aid.MAGNETOMETER) == (axes == 9 ? Outcome.FUSED : Outcome.ABSENT);
        if (!right) {
            throw new IllegalStateException("the filter did not follow the motion");
        }
    }
}
