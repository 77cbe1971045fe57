package dev.plumbline.analysis;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.integrity.StepWatch;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Channel;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.judge.Excerpt;
import dev.plumbline.output.Vibration;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what {@code inspect} needs from a stream of samples, in bounded memory. */
public final class Survey implements SampleSink {

    /** A second or so in which nothing moved. */
    record Still(Vector3 gyro, double gyroNoise, double accelNoise) {}

    private static final int MOST_KEPT = 40_000;
    private static final double KEPT_STEP = 0.0095;
    private static final int MOST_STEPS = 100_000;
    private static final int MOST_STILLS = 5000;
    private static final int FEWEST_IN_BLOCK = 5;
    private static final double STILL_FORCE = 0.15;
    private static final double STILL_RATE = Math.toRadians(1);

    /** Above these speeds, in m/s, steady readings are of a steady turn or cruise, and say nothing of the bias. */
    private static final double TRAVELLING_GROUND_SPEED = 2;

    private static final double TRAVELLING_AIRSPEED = 15;

    final Tally tally;

    /** Readings for the judge, in SI units. */
    final List<double[]> kept = new ArrayList<>();

    final List<Still> stills = new ArrayList<>();

    @Nullable
    ReadingPlan plan;

    double seconds;
    long gaps;
    double longestGap;
    long runs = 1;
    long gyroClipped;
    long accelClipped;

    /** For how many samples each reason held. */
    final Map<Reason, Long> reasons = new EnumMap<>(Reason.class);

    final NoiseSurvey noise = new NoiseSurvey();

    private final Tracker watch =
            new Tracker(EstimatorSettings.defaults().withFilter(Filter.CLASSIC).withMagnetometer(false));
    private final Affine compass;
    private final StepWatch stepWatch = new StepWatch();
    private final double[] steps = new double[MOST_STEPS];
    private final double[] sums = new double[12];
    private final Vec3 gyroSum = new Vec3();
    private final Vec3 accelSum = new Vec3();
    private final Vec3 field = new Vec3().set(Double.NaN, 0, 0);
    private int stepCount;
    private int inBlock;
    private int inKept;
    private double blockSeconds;
    private double keptSeconds;
    private double sinceTravelling = Double.POSITIVE_INFINITY;
    private double lastTime = Double.NaN;

    public Survey() {
        this(new Tally(), Affine.NONE);
    }

    /** The tally must be the one that the reading counts into. The compass is judged after that calibration. */
    Survey(Tally tally, Affine compass) {
        this.compass = compass;
        this.tally = tally;
    }

    public boolean hasUnscaledCompass() {
        return plan != null && plan.traits().contains(ReadingPlan.Trait.UNSCALED_COMPASS);
    }

    public double seconds() {
        return seconds;
    }

    public Tally tally() {
        return tally;
    }

    @Override
    public void onGyroUnit(Unit unit) {
        kept.clear();
        stills.clear();
    }

    @Override
    public void onPlan(ReadingPlan chosen) {
        plan = chosen;
        if (chosen.traits().contains(ReadingPlan.Trait.ZEROES_GYRO)) {
            watch.expectZeroedGyro();
        }
        if (chosen.traits().contains(ReadingPlan.Trait.DECLARES_RANGES)) {
            watch.trustClipMarks();
        }
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix fix) {
            sinceTravelling = fix.groundSpeed() > TRAVELLING_GROUND_SPEED ? 0 : sinceTravelling;
        } else if (event instanceof AirData air) {
            sinceTravelling = air.airspeed() > TRAVELLING_AIRSPEED ? 0 : sinceTravelling;
        }
    }

    @Override
    public void onSample(ImuSample s) {
        double step = s.time() - lastTime;
        lastTime = s.time();
        boolean gap = step > 0 && stepWatch.isGap(step, false);
        runs += step < 0 ? 1 : 0;
        gaps += gap ? 1 : 0;
        longestGap = gap ? Math.max(longestGap, step) : longestGap;
        step = step > 0 ? step : 0;
        seconds += step;
        sinceTravelling += step;
        if (step > 0 && stepCount < MOST_STEPS) {
            steps[stepCount++] = step;
        }
        Estimate estimate = watch.update(s);
        if (estimate.reasonBits != 0 && !lacks(ReadingPlan.Trait.NO_GYRO) && !lacks(ReadingPlan.Trait.NO_ACCEL)) {
            estimate.reasons().forEach(reason -> reasons.merge(reason, 1L, Long::sum));
        }
        noise.add(s, gap ? 0 : step);
        gyroClipped += watch.isGyroClipped() ? 1 : 0;
        accelClipped += watch.isAccelClipped() ? 1 : 0;
        addToBlock(s, step);
        keep(s, step);
    }

    private void addToBlock(ImuSample s, double step) {
        double[] values = {s.gx(), s.gy(), s.gz(), s.ax(), s.ay(), s.az()};
        for (int i = 0; i < 6; i++) {
            sums[i] += values[i];
            sums[6 + i] += values[i] * values[i];
        }
        blockSeconds += step;
        if (++inBlock < FEWEST_IN_BLOCK || blockSeconds < 1) {
            return;
        }
        double gyroNoise = deviation(0);
        double accelNoise = deviation(3);
        boolean travelling = sinceTravelling < Instruments.FRESH_SECONDS;
        if (gyroNoise < STILL_RATE && accelNoise < STILL_FORCE && !travelling && stills.size() < MOST_STILLS) {
            stills.add(new Still(new Vector3(sums[0], sums[1], sums[2]).times(1.0 / inBlock), gyroNoise, accelNoise));
        }
        Arrays.fill(sums, 0);
        inBlock = 0;
        blockSeconds = 0;
    }

    private double deviation(int first) {
        double squares = 0;
        for (int i = first; i < first + 3; i++) {
            squares += sums[6 + i] - sums[i] * sums[i] / inBlock;
        }
        return Math.sqrt(Math.max(0, squares) / (3 * (inBlock - 1)));
    }

    /** Fast logs are averaged down to about 100 Hz, so that what is kept covers minutes. */
    private void keep(ImuSample s, double step) {
        if (kept.size() == MOST_KEPT) {
            return;
        }
        gyroSum.set(gyroSum.x + s.gx(), gyroSum.y + s.gy(), gyroSum.z + s.gz());
        accelSum.set(accelSum.x + s.ax(), accelSum.y + s.ay(), accelSum.z + s.az());
        if (s.hasMag()) {
            field.set(s.mx(), s.my(), s.mz());
        }
        inKept++;
        keptSeconds += step;
        if (keptSeconds >= KEPT_STEP || step == 0) {
            Vector3 seen = field.normSquared() > 0
                    ? compass.apply(field.toVector())
                    : new Vector3(Double.NaN, Double.NaN, Double.NaN);
            gyroSum.scale(1.0 / inKept);
            accelSum.scale(1.0 / inKept);
            double[] row = Excerpt.emptyRow();
            double[] values = {
                s.time(),
                gyroSum.x,
                gyroSum.y,
                gyroSum.z,
                accelSum.x,
                accelSum.y,
                accelSum.z,
                seen.x(),
                seen.y(),
                seen.z()
            };
            System.arraycopy(values, 0, row, 0, values.length);
            kept.add(row);
            gyroSum.clear();
            accelSum.clear();
            field.x = Double.NaN;
            inKept = 0;
            keptSeconds = 0;
        }
    }

    DoubleStream steps() {
        return Arrays.stream(steps, 0, stepCount);
    }

    /** Leaving out gaps. */
    double hertz() {
        double median = Statistics.median(steps());
        return 1 / steps().filter(step -> step < 3.5 * median).average().orElse(Double.NaN);
    }

    double gravity() {
        return lacks(ReadingPlan.Trait.NO_ACCEL)
                ? Double.NaN
                : Statistics.median(kept.stream()
                        .mapToDouble(row -> Excerpt.vector(row, Channel.AX).norm()));
    }

    /** Even a damaged stretch that cost a single sample is one. */
    long gaps() {
        return Math.max(gaps, tally.faults(InputFault.DAMAGED_RECORDING));
    }

    long bad() {
        return Stream.of(InputFault.values()).mapToLong(tally::faults).sum();
    }

    boolean lacks(ReadingPlan.Trait sensor) {
        return plan != null && plan.traits().contains(sensor);
    }

    /** A few clipped samples are knocks, which say nothing of the mount. */
    Vibration vibration(double hertz) {
        return new Vibration(noise.worst(0), noise.worst(3), accelClipped > tally.samples() / 1000, hertz);
    }
}
