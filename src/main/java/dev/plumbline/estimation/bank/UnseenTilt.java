package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * The error of tilt that a linearised filter cannot see in itself. Nearly all of it is a level acceleration that the
 * filter has taken for gravity, so each method here gives the mean square of one such, in (m/s²)².
 */
final class UnseenTilt implements Stateful {
    /** What is under e to the minus this is not worth working out. */
    private static final double NEGLIGIBLE = 9;

    private final Member member;
    private final NavigationFilter filter;
    private final Aids aids;
    private final Vec3 vector = new Vec3();

    /** Seconds since it was started at speed. Infinite once rest or a measured speed has anchored its tilt. */
    private double sinceFastStart;

    /** The recent mean square of its regimes' {@link Regime#creep}. */
    private double creepSquared;

    /** How much has shown its speed, in nats; and its last rate of turn, rad/s. */
    private double speedEvidence;

    private double turnRate;

    /** The sum of that rate's changes since the start, each as a share of the rate. */
    private double turnChange;

    /** How much the gyro's reading about the vertical has changed since the start, rad/s. No bias explains that. */
    private double turnGained;

    /** From 1 to 0, by the stillness of the last epoch if it is at rest. */
    private double mayMove = 1;

    UnseenTilt(Member member, Aids aids) {
        this.member = member;
        this.aids = aids;
        filter = member.filter;
    }

    void copyFrom(UnseenTilt other) {
        sinceFastStart = other.sinceFastStart;
        creepSquared = other.creepSquared;
        speedEvidence = other.speedEvidence;
        mayMove = 1;
        turnRate = other.turnRate;
        turnChange = other.turnChange;
        turnGained = other.turnGained;
    }

    /** Nothing is known of the vehicle. */
    void forget() {
        speedEvidence = turnRate = creepSquared = 0;
    }

    /** The member takes its tilt afresh from the force, at speed or not. */
    void found(boolean fast) {
        sinceFastStart = fast ? 0 : Double.POSITIVE_INFINITY;
        turnChange = turnGained = 0;
    }

    /** The member may have begun to change speed unseen, that many seconds ago. */
    void suspectSpeedChange(double age) {
        sinceFastStart = Math.min(sinceFastStart, age);
    }

    /** Call once the member has crossed the epoch. */
    void advance(Epoch epoch) {
        Regime regime = member.regime;
        // A receiver shows any real acceleration, but not one that aliasing made up. Stillness shows them all.
        double creep = aids.gnss.northKnown && regime != Regime.SHAKEN ? 0 : regime.creep;
        mayMove = regime.atRest() ? Math.max(0, 1 - 3 * epoch.stillness) : 1;
        double share = regime.atRest() ? epoch.stillness / 2 : 0;
        creepSquared += Math.max(share, epoch.seconds / FittedBank.CREEP_SECONDS) * (creep * creep - creepSquared);
        sinceFastStart += regime.atRest() || aids.knowsSpeed() ? Double.POSITIVE_INFINITY : epoch.seconds;
        // With a bias that is sure, a steady turn shows the speed too: its axis is the true vertical.
        double turning = epoch.swing() + (member.rest.confirmed ? turnRate * turnRate : 0);
        double shown = turning / (FittedBank.TELLING_RATE * FittedBank.TELLING_RATE) * epoch.seconds;
        speedEvidence =
                member.rest.stood || aids.knowsSpeed() ? NEGLIGIBLE : Math.min(NEGLIGIBLE, speedEvidence + shown);
        turnRate = filter.down(vector).dot(epoch.rate) - vector.dot(filter.kalman.x, States.GYRO_BIAS);
        double change = vector.dot(epoch.rate) - vector.dot(epoch.previousRate);
        turnGained += change;
        turnChange += Math.abs(change) / (Math.abs(turnRate) + Math.abs(change) + Double.MIN_NORMAL);
    }

    /** In rad². */
    double variance() {
        double stillPush = 2 * member.regime.creep * member.rest.stillPush();
        double push = guessedBias()
                + fastStart()
                + creepSquared
                + stillPush * stillPush
                + unprovenSpeed()
                + hiddenTurn()
                + skewedTurn()
                + FittedBank.EXCESS_PUSH * FittedBank.EXCESS_PUSH * member.excessSquared;
        double drift =
                FittedBank.DRIFT_SECONDS * FittedBank.DRIFT_SECONDS * filter.kalman.variance(States.GYRO_BIAS, 3);
        // Rest allows so little that even a large test ratio is a small error.
        double cappedRatio =
                member.regime.atRest() ? 0.5 : Math.min(member.meanTestRatio, FittedBank.LINEAR_TEST_RATIO);
        return push / (ImuSample.GRAVITY * ImuSample.GRAVITY)
                + drift
                + FittedBank.RATIO_SHARE * cappedRatio * member.meanTestRatio * filter.tiltVariance();
    }

    /** What it takes for bias may be a turn. */
    private double guessedBias() {
        if (aids.gnss.northKnown) {
            return 0;
        }
        Kalman kalman = filter.kalman;
        double speedSquared = filter.speedSquared() + mayMove * kalman.variance(States.BODY_VELOCITY, 3);
        double guessed = Math.min(
                FittedBank.GUESSED_BIAS * FittedBank.GUESSED_BIAS,
                kalman.read(States.GYRO_BIAS, vector).normSquared());
        double rests = member.rest.seconds / FittedBank.CONFIRMING_REST;
        return speedSquared * guessed / (1 + member.biasAge / FittedBank.GUESS_SECONDS) / (1 + rests * rests);
    }

    /** It may have been speeding up or slowing down as it started. */
    private double fastStart() {
        double spent = sinceFastStart / Physics.START_PUSH_SECONDS;
        return spent * spent > NEGLIGIBLE
                ? 0
                : Physics.START_PUSH * Physics.START_PUSH * StrictMath.exp(-spent * spent);
    }

    /**
     * In a steady turn, a rotation about the force changes no reading. A filter that starts in one with a receiver grows
     * sure of that angle all the same, though only a change of the turn can show it.
     */
    private double skewedTurn() {
        if (member.rest.hasHappened() || !aids.gnss.northKnown || turnChange >= 2 * NEGLIGIBLE) {
            return 0;
        }
        // A good gyro shows the vertical, as the axis of the turn.
        double skew = Math.min(FittedBank.TURN_SKEW * Math.abs(turnRate), filter.grade.gyroBias);
        return skew * skew * filter.speedSquared() * StrictMath.exp(-turnChange / 2);
    }

    /** It may be fast after all, and then its turn is banked: also the part that it has since put down to bias. */
    private double unprovenSpeed() {
        double sideways = Physics.UNSEEN_SPEED * Math.max(Math.abs(turnRate), Math.abs(turnGained));
        return speedEvidence >= NEGLIGIBLE ? 0 : sideways * sideways * StrictMath.exp(-speedEvidence);
    }

    /** What it takes for an offset that adds to gravity may be the load of a turn, the likelier the larger it is. */
    double hiddenTurn() {
        double[] x = filter.kalman.x;
        Vec3 d = filter.down(vector);
        double scale = d.x * d.x * x[States.ACCEL_GAIN]
                + d.y * d.y * x[States.ACCEL_GAIN + 1]
                + d.z * d.z * x[States.ACCEL_GAIN + 2];
        double load = -d.dot(x, States.ACCEL_BIAS) - ImuSample.GRAVITY * scale;
        double odds = FittedBank.MOVING_ODDS
                + (FittedBank.STILL_ODDS - FittedBank.MOVING_ODDS) * member.rest.standing()
                - load * load / (2 * DataSheet.LOAD_SIGMA * DataSheet.LOAD_SIGMA);
        if (load <= 0 || odds > NEGLIGIBLE) {
            return 0;
        }
        // An offset that has been seen from several sides is real.
        double prior = 2 * filter.grade.accelBias * filter.grade.accelBias;
        double unproven = Math.min(1, filter.kalman.variance(States.ACCEL_BIAS, 3) / prior);
        return unproven * 2 * ImuSample.GRAVITY * load / (1 + StrictMath.exp(odds));
    }

    @Override
    public void transfer(StateTransfer state) {
        sinceFastStart = state.value("since fast start", sinceFastStart);
        creepSquared = state.value("creep squared", creepSquared);
        speedEvidence = state.value("speed evidence", speedEvidence);
        turnRate = state.value("turn rate", turnRate);
        turnChange = state.value("turn change", turnChange);
        turnGained = state.value("turn gained", turnGained);
    }
}
