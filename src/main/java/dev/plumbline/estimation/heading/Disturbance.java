package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * What the {@link Compass} does when its readings stop fitting. Hard iron is thrown open, so that it soaks up the
 * disturbance while the gyro holds the heading. The iron from before is kept as home, to go back to if the magnet goes.
 */
final class Disturbance implements Stateful {
    /** A mismatch of this many µT for this long is a disturbance. */
    static final double LEAST = 2;

    private static final double LEAST_SECONDS = 0.5;
    private static final double REASON_SECONDS = 3;
    private static final double MEAN_SECONDS = 2;

    /** Disturbed for this long, it is the surroundings that have changed. */
    private static final double PATIENCE_SECONDS = 30;

    /** More than the field varies across a room, µT. */
    private static final double WILD_MISMATCH = 8;

    /** Turned this far with no mismatch, in radians, the calibration is borne out. */
    private static final double PROVING_TURN = 1;

    /** The recent mean square of the mismatch, µT². */
    double mismatchSquared;

    /** While a disturbance lasts, the hard iron from before it and that one's variance; else the variance is 0. */
    final Vec3 homeIron = new Vec3();

    double homeVariance;

    private final Kalman kalman;
    private final Quat attitude;
    private final Vec3 iron;
    private final Vec3 mismatch = new Vec3();
    private final Quat firstPose = new Quat();
    private final Quat homePose = new Quat();
    private double mismatchSeconds;
    private double sinceDisturbed = REASON_SECONDS;
    private double troubledSeconds;
    private double farthestTurn;

    /** It changes the compass's filter, and only reads the attitude and the hard iron, which the compass keeps current. */
    Disturbance(Kalman kalman, Quat attitude, Vec3 iron) {
        this.kalman = kalman;
        this.attitude = attitude;
        this.iron = iron;
    }

    void begin() {
        firstPose.set(attitude);
        mismatchSquared = 0;
    }

    void forget() {
        mismatch.clear();
        homeVariance = mismatchSeconds = troubledSeconds = 0;
    }

    void pass(double seconds) {
        sinceDisturbed += seconds;
    }

    boolean isRecent() {
        return sinceDisturbed < REASON_SECONDS;
    }

    /** Whether a reading with that innovation may be fused. {@code doubt} is the innovation's own variance. */
    boolean admits(Vec3 innovation, double doubt, double interval) {
        double squared = innovation.normSquared();
        mismatch.follow(innovation, interval / (interval + 0.1));
        mismatchSquared += interval / (interval + MEAN_SECONDS) * (squared - mismatchSquared);
        boolean fits = mismatch.normSquared() < LEAST * LEAST + 4 * doubt;
        mismatchSeconds = fits ? 0 : mismatchSeconds + interval;
        troubledSeconds = Math.max(0, troubledSeconds + (isRecent() ? interval : -interval));
        if (farthestTurn < PROVING_TURN) {
            farthestTurn = Math.max(farthestTurn, firstPose.angleTo(attitude));
        }
        if (mismatchSeconds < LEAST_SECONDS) {
            return fits;
        }
        reopen(squared);
        return true;
    }

    /** Whether there is a home to go back to. A disturbance that has lasted, and turned with the board, stays for good. */
    boolean isAway() {
        if (homeVariance > 0 && sinceDisturbed > PATIENCE_SECONDS && homePose.angleTo(attitude) > PROVING_TURN) {
            homeVariance = 0;
        }
        return homeVariance > 0 && iron.distanceSquared(homeIron) >= 4 * LEAST * LEAST;
    }

    /** Forgets the disturbance if the reading, less the home iron, is that near to the field again, in µT². */
    void returnHomeIfNear(double squared) {
        if (squared < LEAST * LEAST) {
            kalman.reset(Compass.IRON, 3, 0, homeVariance);
            kalman.write(Compass.IRON, homeIron);
            homeVariance = 0;
        }
    }

    private void reopen(double squared) {
        if (homeVariance == 0) {
            homeIron.set(iron);
            homeVariance = kalman.variance(Compass.IRON, 3) / 3;
        }
        homePose.set(attitude);
        kalman.addNoise(Compass.IRON, 3, 4 * squared);
        // A mismatch that came with the first turn was there from the start: the field as first seen was wrong too.
        boolean uncalibrated =
                farthestTurn < PROVING_TURN && farthestTurn > 0.1 && squared > WILD_MISMATCH * WILD_MISMATCH;
        if (uncalibrated || troubledSeconds > PATIENCE_SECONDS) {
            double wild = Compass.WILD_IRON_SIGMA * Compass.WILD_IRON_SIGMA;
            kalman.addNoise(Compass.IRON, 3, wild);
            kalman.addNoise(Compass.FIELD, 3, 4 * wild);
            farthestTurn = PROVING_TURN;
            troubledSeconds = homeVariance = 0;
        }
        mismatch.clear();
        mismatchSeconds = sinceDisturbed = 0;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("mismatch", mismatch);
        state.part("first pose", firstPose);
        state.part("home iron", homeIron);
        state.part("home pose", homePose);
        mismatchSquared = state.value("mismatch squared", mismatchSquared);
        mismatchSeconds = state.value("mismatch seconds", mismatchSeconds);
        sinceDisturbed = state.value("since disturbed", sinceDisturbed);
        troubledSeconds = state.value("troubled seconds", troubledSeconds);
        farthestTurn = state.value("farthest turn", farthestTurn);
        homeVariance = state.value("home variance", homeVariance);
    }
}
