package dev.plumbline.estimation;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Poses;
import java.util.EnumSet;
import java.util.Set;
import java.util.function.Consumer;

/** An estimator fed by a simulated board, with the samples open to meddling on the way. */
final class Rig {
    final SimulatedBoard board;
    Estimator estimator;
    private final EstimatorSettings settings;
    Attitude attitude;
    double worstTilt;
    final Set<Status> statuses = EnumSet.noneOf(Status.class);
    final Set<Reason> reasons = EnumSet.noneOf(Reason.class);

    /** The share of the last run that was ok with tilt over 10° wrong. */
    double misleading;

    /** And the share whose tilt error was within twice its sigma. */
    double covered;

    /** The largest tilt error of the last run that was called ok. */
    double worstOk;

    /** And that a display was shown, as ok or degraded. */
    double worstShown;

    /** For how many seconds of the last run it was ok with tilt over 10° wrong, and the share that was ok. */
    double misleadingSeconds;

    double ok;

    private double time = -1;

    Rig(EstimatorSettings settings, Trajectory trajectory, SimulatedChip simulated, double hertz) {
        board = new SimulatedBoard(trajectory, simulated, hertz, 7);
        this.settings = settings;
        estimator = Estimator.create(settings);
    }

    /** Call before the first sample. */
    void recall(Learned learned) {
        estimator = Estimator.create(settings.withLearned(learned));
    }

    /** At rest for five seconds, then rocking by that many degrees. */
    static Trajectory rocking(double degrees) {
        Ramps size = Ramps.from(0).then(5, 1, degrees);
        return new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                double now = size.at(t);
                return Poses.degrees(now * Math.sin(1.9 * t), now * Math.sin(0.7 * t), now * Math.sin(1.1 * t));
            }

            @Override
            public Vector3 velocity(double t) {
                return new Vector3(Math.sin(3 * t), Math.sin(4 * t), Math.sin(5 * t)).times(size.at(t) / 50);
            }
        };
    }

    /** Level, at that speed and rate of turn, with GNSS. */
    static Trajectory car(Ramps speed, Ramps turn) {
        return new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                return Quaternion.about(Vector3.Z, turn.integral(t));
            }

            @Override
            public Vector3 velocity(double t) {
                return attitude(t).rotate(Vector3.X).times(speed.at(t));
            }

            @Override
            public boolean hasGnss() {
                return true;
            }
        };
    }

    double until(double end) {
        return until(end, sample -> {});
    }

    /** Runs on to that time and returns the RMS tilt error on the way, in degrees. */
    double until(double end, Consumer<Aided> meddle) {
        double sum = 0;
        int count = 0;
        worstTilt = worstOk = worstShown = misleading = covered = ok = 0;
        statuses.clear();
        reasons.clear();
        while (time < end) {
            Aided sample = Aided.next(board);
            time = sample.time();
            meddle.accept(sample);
            attitude = sample.feed(estimator);
            double tilt = tiltError();
            sum += tilt * tilt;
            count++;
            worstTilt = Math.max(worstTilt, tilt);
            worstOk = Math.max(worstOk, attitude.status() == Status.OK ? tilt : 0);
            worstShown = Math.max(worstShown, attitude.status().isUsable() ? tilt : 0);
            misleading += tilt > 10 && attitude.status() == Status.OK ? 1 : 0;
            covered += Math.toRadians(tilt) < 2 * attitude.tiltSigma() ? 1 : 0;
            ok += attitude.status() == Status.OK ? 1 : 0;
            statuses.add(attitude.status());
            reasons.addAll(attitude.reasons());
        }
        misleadingSeconds = misleading / board.hertz();
        misleading /= count;
        ok /= count;
        covered /= count;
        return Math.sqrt(sum / count);
    }

    /** Loses every sample up to that time. */
    void skip(double end) {
        while (time < end) {
            time = board.next().time();
        }
    }

    double headingError() {
        double truth = Math.toDegrees(board.truth().toEuler(EulerOrder.ZYX).first());
        return Math.abs(Angle.differenceDegrees(truth, attitude.yawDegrees()));
    }

    double tiltError() {
        return Poses.tiltError(attitude.quaternion(), board.truth());
    }

    double totalError() {
        return Poses.totalError(attitude.quaternion(), board.truth());
    }
}
