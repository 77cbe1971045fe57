package dev.plumbline.calibration.live;

import dev.plumbline.calibration.Rocking;
import dev.plumbline.calibration.Steadiness;
import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.output.ReasonHelp;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the board is at rest, and says why not. Steady readings are not enough: a steady turn and smooth
 * cruise have those too.
 */
public final class RestJudge {
    /** The mean raw readings of a board at rest; the temperature is NaN if it gives none. */
    public record MeanReadings(double time, Vector3 gyro, Vector3 accel, double temperature) {}

    /**
     * What is known at the moment of a press.
     *
     * @param window see {@link RecentSamples#window}
     * @param unmoved whether the readings have been the same ever since the start
     * @param speed over the ground or through the air, m/s; 0 unless an input has just shown the vehicle under way
     */
    public record Scene(List<ImuSample> window, Optional<Vector3> firstRate, boolean unmoved, double speed) {}

    /** Limits on {@link Steadiness}, in rad/s, m/s² and µT. */
    private static final double RATE_WANDER = Math.toRadians(0.5);

    private static final double RATE_SWAY = Math.toRadians(1.5);
    private static final double RATE_ERROR = Math.toRadians(0.5);
    private static final double FORCE_WANDER = 0.08;
    private static final double FORCE_ERROR = 0.3;
    private static final double FIELD_WANDER = 0.2;

    private static final double NO_TURN = Math.toRadians(0.7);

    /** No bias moves by {@link #BIAS_DRIFT} in this long. */
    private static final double BIAS_HOLDS_SECONDS = 30;

    /** A rate that the classic filter may show at rest with no more witnesses, and how far a bias moves as the board warms. */
    private static final double SLOW = Math.toRadians(2);

    private static final double BIAS_DRIFT = Math.toRadians(1.5);

    /** In g: more than a calibrated accelerometer reads at rest, and more than a stock one does. */
    private static final double CALIBRATED_LOAD = 1.02;

    private static final double STOCK_LOAD = 1.09;

    /** MeanReadings that was found stands for this long, while the estimator takes in the press that found it. */
    private static final double STANDS_SECONDS = 10;

    private final Filter filter;
    private @Nullable MeanReadings found;

    public RestJudge(Filter filter) {
        this.filter = filter;
    }

    /** Throws a {@link Failure} unless the board is at rest. */
    public synchronized MeanReadings judge(Scene scene, Estimate estimate, Calibration known) {
        List<ImuSample> window = scene.window();
        if (window.isEmpty()) {
            throw Failure.of("refused, as samples have only just begun; keep still, and try again in a few seconds");
        }
        if (scene.speed() > 0) {
            throw Failure.of(
                    Words.format("refused while moving: the speed input shows %.0f m/s; stop first", scene.speed()));
        }
        Steadiness rate = steadiness(window, s -> new Vector3(s.gx(), s.gy(), s.gz()));
        Steadiness force = steadiness(window, s -> new Vector3(s.ax(), s.ay(), s.az()));
        if (rate.wander() > RATE_WANDER || rate.sway() > RATE_SWAY || force.wander() > FORCE_WANDER) {
            throw Failure.of(
                    "refused while moving: the board turned or tilted just now; keep it still for a few seconds");
        }
        if (rate.error() > RATE_ERROR || force.error() > FORCE_ERROR) {
            throw Failure.of(
                    "refused while moving or shaking too hard to take a mean; keep still, and stop the engine or damp the mount");
        }
        MeanReadings rest = new MeanReadings(
                window.get(window.size() - 1).time(),
                rate.mean(),
                force.mean(),
                window.stream()
                        .mapToDouble(ImuSample::temperature)
                        .filter(Double::isFinite)
                        .average()
                        .orElse(Double.NaN));
        if (estimate.status() == Status.INVALID) {
            throw Failure.of("refused, as the attitude is invalid. "
                    + estimate.reasons().stream()
                            .filter(reason -> reason.allows() == Status.INVALID)
                            .map(reason -> reason.word() + ": " + ReasonHelp.explain(reason))
                            .findFirst()
                            .orElse("Wait until it is back"));
        }
        if (found != null
                && Math.abs(rest.time() - found.time()) < BIAS_HOLDS_SECONDS
                && rest.gyro().minus(found.gyro()).norm() > BIAS_DRIFT) {
            throw Failure.of("refused while moving: the gyro shows a turn since the last press; stop turning");
        }
        if (!stillStands(rest, force.error())) {
            if (filter == Filter.CLASSIC) {
                refuseTurn(scene, rest, estimate, known);
            } else {
                requireAgreement(scene, estimate);
            }
            found = rest;
        }
        return rest;
    }

    /** Present if the vehicle only rocks where it lies: it neither travels nor keeps turning. */
    public static Optional<Rocking> rocking(
            Scene scene, RecentWaves.Span span, Estimate estimate, Calibration known, Mounting mounting) {
        Vector3 rate = Objects.requireNonNullElse(known.gyro(), Affine.NONE).apply(span.rate());
        double turning =
                mounting.frdFromSensor().rotate(rate).minus(estimate.gyroBias()).norm();
        boolean lies =
                scene.speed() == 0 && !estimate.travelling && estimate.status().isUsable() && turning < NO_TURN;
        return lies ? Rocking.of(span.forces()) : Optional.empty();
    }

    /** The classic filter knows nothing of travel, so before it aligns again a turn is ruled out by the readings. */
    public void refuseClassicTurn(Scene scene, Estimate estimate, Calibration known) {
        List<ImuSample> window = scene.window();
        if (filter != Filter.CLASSIC || window.isEmpty()) {
            return;
        }
        Vector3 rate =
                steadiness(window, s -> new Vector3(s.gx(), s.gy(), s.gz())).mean();
        Vector3 force =
                steadiness(window, s -> new Vector3(s.ax(), s.ay(), s.az())).mean();
        refuseTurn(scene, new MeanReadings(Double.NaN, rate, force, Double.NaN), estimate, known);
    }

    private static Steadiness steadiness(List<ImuSample> samples, Function<ImuSample, Vector3> sensor) {
        return Steadiness.of(samples.stream().map(sensor).toList());
    }

    private boolean stillStands(MeanReadings now, double forceError) {
        return found != null
                && now.time() >= found.time()
                && now.time() - found.time() < STANDS_SECONDS
                && now.gyro().minus(found.gyro()).norm() < RATE_WANDER
                && now.accel().minus(found.accel()).norm() < FORCE_WANDER + 4 * forceError;
    }

    /** Vibration looks like travel to the estimator, but a board that has never moved has not set off. */
    private static void requireAgreement(Scene scene, Estimate estimate) {
        if (estimate.outcome(Aid.REST) == Outcome.FUSED || (scene.unmoved() && estimate.dampedRate.norm() < NO_TURN)) {
            return;
        }
        throw Failure.of(
                estimate.status() == Status.ALIGNING
                        ? "refused while aligning; keep still, and try again in a few seconds"
                        : "refused while moving: the readings are steady, but they fit a steady turn or smooth travel better than rest; stop, and keep still for a few seconds");
    }

    /** The classic filter knows nothing of rest, and shows a large bias as a turn. So a turn needs another witness. */
    private static void refuseTurn(Scene scene, MeanReadings rest, Estimate estimate, Calibration known) {
        if (estimate.dampedRate.norm() < NO_TURN) {
            return;
        }
        double change =
                scene.firstRate().map(first -> first.minus(rest.gyro()).norm()).orElse(0.0);
        if (change > BIAS_DRIFT) {
            throw Failure.of(Words.format(
                    "refused while moving: the gyro is %.1f degrees a second from its first steady reading, as in a turn; stop turning, or if Plumbline was started in a turn, start it again at rest",
                    Math.toDegrees(change)));
        }
        if (estimate.dampedRate.norm() < SLOW) {
            return;
        }
        List<ImuSample> fields =
                scene.window().stream().filter(ImuSample::hasMag).toList();
        if (fields.size() >= Steadiness.FEWEST
                && steadiness(fields, s -> new Vector3(s.mx(), s.my(), s.mz())).wander() > FIELD_WANDER) {
            throw Failure.of("refused while moving: the gyro and the compass both show a turn; stop turning");
        }
        double load = known.force(rest.accel()).norm() / ImuSample.GRAVITY;
        if (load > (known.accel() == null ? STOCK_LOAD : CALIBRATED_LOAD)) {
            throw Failure.of(Words.format(
                    "refused while moving: the gyro shows a turn at %.2f g; stop turning, or if the board is still, calibrate its accelerometer",
                    load));
        }
    }
}
