package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.aiding.RestAid;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.function.Supplier;

/**
 * Keeps several explanations of the data alive, and lets the evidence weigh them.
 *
 * <p>{@link Families} differ in where they started, their members in the {@link Regime} that they assume, and {@link
 * Challengers} in a {@link Fault}. All score the same measurements, so their likelihoods compare. Nothing is final:
 * when no explanation is any good, {@link Seeds} founds new ones beside the old.
 */
public final class Bank implements Stateful {
    /** A leader under more {@link Member#strain} than this does not explain the motion. */
    public static final double MOST_STRAIN = 11;

    /** New families start this many nats behind the leader, or behind what is remembered; at most this often, in s. */
    private static final double RESTART_COST = 6;

    private static final double RESTART_SECONDS = 10;

    /** A filter that is less sure of its tilt than this, in rad, is too far from the truth to find it. */
    private static final double HOPELESS_TILT = 0.5;

    /** A third of gravity, m/s². */
    private static final double HARD_BRAKING = 3.3;

    /** How far the gyro's bias moves from one run to the next, mostly with temperature, rad/s. */
    private static final double RECALLED_BIAS = Math.toRadians(0.35);

    public final Mixture mixture;

    private final Aids aids;
    private final Families families;
    private final Challengers[] challengers;
    private final North north;
    private final Seeds seeds;

    /** While active, what was known of the sensor before this start. */
    private final Member memory;

    private final Vec3 rate = new Vec3();
    private final Vec3 vector = new Vec3();
    private boolean speedSeen;
    private double sinceSown;
    private double sinceSplit;
    private double headingVariance;

    /** Each filter gets a journal of its own. */
    public Bank(EstimatorSettings settings, Aids aids, Supplier<Journal> journals) {
        this.aids = aids;
        Kalman.Workspace work = NavigationFilter.workspace();
        Supplier<Member> factory =
                () -> new Member(new NavigationFilter(settings.sensor(), work, journals.get()), aids);
        families = new Families(factory);
        challengers =
                Fault.ALL.stream().map(fault -> new Challengers(fault, factory)).toArray(Challengers[]::new);
        north = new North(aids.gnss, factory);
        seeds = new Seeds(settings, families, aids, north, factory.get());
        memory = factory.get();
        mixture = new Mixture(families.all.length * Regime.ALL.size() + challengers.length);
    }

    /** Whether it has an answer: not until an epoch has passed since the start. */
    public boolean isStarted() {
        return families.leader().counts();
    }

    public boolean hasEverStarted() {
        return headingVariance > 0 || isStarted();
    }

    /** The likeliest explanation. */
    public Member leader() {
        return families.leader();
    }

    /** Before the start: the bias that an earlier run found. */
    public void recall(Vec3 gyroBias, double sigma, boolean confirmed) {
        Kalman kalman = memory.copyFrom(seeds.fresh(SensorGrade.STOCK), 0).filter.kalman;
        kalman.reset(States.GYRO_BIAS, 3, 0, RECALLED_BIAS * RECALLED_BIAS + sigma * sigma);
        kalman.write(States.GYRO_BIAS, gyroBias);
        memory.restSeconds = RESTART_SECONDS;
        memory.confirmed = confirmed;
    }

    /** The attitude is lost. What the leader knew of the sensor and the speed is the next start's memory. */
    public void restart() {
        if (isStarted()) {
            memory.copyFrom(leader(), 0);
            headingVariance = Math.PI * Math.PI;
        }
        speedSeen = false;
        families.clear();
        clearChallengers();
    }

    /** Weighs an epoch. {@code attitude} is the present one, whose heading new families take over. */
    public void advance(Epoch epoch, Quat attitude) {
        if (isStarted()) {
            weigh(epoch);
        }
        if (isStarted()) {
            explore(epoch, attitude);
        } else if (!epoch.frozen) {
            start(epoch, attitude);
        }
        speedSeen |= aids.speed() > 0;
        families.elect();
        if (isStarted()) {
            blend();
        }
    }

    private void weigh(Epoch epoch) {
        boolean northKnown = aids.gnss.northKnown;
        for (Challengers each : challengers) {
            each.advance(epoch, leader(), northKnown);
        }
        families.advance(epoch, aids);
        families.elect();
        for (Challengers each : challengers) {
            each.promote(families);
        }
        families.elect();
        aids.noteOutcomes(leader().filter, leader().fits, epoch);
    }

    private void start(Epoch epoch, Quat attitude) {
        aids.gnss.northKnown = aids.gnss.hasTrack();
        sinceSown = 0;
        seeds.from(0, attitude, headingVariance);
        if (memory.active) {
            seeds.sowKnown(epoch, memory);
        } else {
            seeds.sowAll(epoch);
        }
        if (memory.active && !memory.isProven() && !memory.confirmed) {
            // The earlier run's rest may have been a turn, so this one's is no less likely to be the true one.
            seeds.sowFreshRest(epoch);
        }
        memory.active = false;
    }

    /** Founds new families where the old ones cannot be right. */
    private void explore(Epoch epoch, Quat attitude) {
        GnssAid gnss = aids.gnss;
        Member leader = leader();
        double score = leader.score;
        boolean unanchored = aids.speed() > 0 && !leader.hasRested();
        boolean due = (sinceSown += epoch.seconds) > RESTART_SECONDS;
        boolean lost = leader.strain > MOST_STRAIN || (!leader.regime.atRest() && mixture.excessOffset(leader) > 0);
        boolean newBias = restsWithNewBias(epoch, leader);
        boolean tooSlow =
                4 * leader.filter.speedSquared() + Member.RUNNING * Member.RUNNING < aids.speed() * aids.speed();
        boolean firstSpeed = (unanchored || tooSlow) && !speedSeen;
        sinceSplit += epoch.seconds;
        boolean refused = aids.isGnssRefused()
                && gnss.changesAsFelt()
                && Math.min(sinceSplit, gnss.feed.secondsUnused()) > RESTART_SECONDS / 2;
        if (gnss.hasTrack() && (refused || !gnss.northKnown)) {
            gnss.northKnown = true;
            north.split(families, epoch);
            clearChallengers();
            sinceSplit = 0;
        }
        seeds.from(firstSpeed && !leader.hasRested() ? score : score - RESTART_COST, attitude, headingVariance);
        if (epoch.frozen) {
            return;
        }
        if (firstSpeed || (due && (lost || (unanchored && aids.isAnyRefused() && !aids.knowsSpeed())))) {
            seeds.sowAll(epoch);
            sinceSown = 0;
        } else if (leader().filter.tiltVariance() > HOPELESS_TILT * HOPELESS_TILT && leader().isProven()) {
            seeds.from(score, attitude, headingVariance).sowKnown(epoch, memory.copyFrom(leader(), 0));
            memory.active = false;
        } else if (aids.speed() == 0 && leader().isProven() && (newBias || restsUnlevelled(epoch, leader()))) {
            seeds.sowRest(epoch, leader(), newBias);
        }
    }

    /** Whether it may be at rest with a known bias but an unknown tilt, which one epoch's force then settles. */
    private boolean restsUnlevelled(Epoch epoch, Member leader) {
        // Smooth braking reads just as a glitch does, until it is hard enough to show in the size of the force.
        boolean mayBrake =
                vector.setCross(leader.filter.down(rate), epoch.force).norm() < HARD_BRAKING;
        boolean mayHaveGlitched =
                challengers[Fault.GLITCH.ordinal()].best().active && leader.regime == Regime.DRIFT && !mayBrake;
        boolean unlevelled = mayHaveGlitched || leader.filter.tiltVariance() > 0.01;
        return leader.hasRested() && unlevelled && RestAid.isPossible(leader.filter, epoch);
    }

    /**
     * Whether the readings are as steady as at rest, but the leader takes the gyro's for a motion that they do not bear
     * out. Rest with a new bias explains a smooth turn better than the truth does, so it is never offered for one.
     */
    private boolean restsWithNewBias(Epoch epoch, Member leader) {
        if (!RestAid.isSteady(epoch) || RestAid.isPossible(leader.filter, epoch)) {
            return false;
        }
        rate.set(epoch.rate).subtract(leader.filter.kalman.read(States.GYRO_BIAS, vector));
        // A gyro that reads zero on all three axes is a good one at rest, not a turn that cancels its bias.
        if (3 * epoch.rate.norm() < rate.norm() && rate.norm() > 3 * SensorGrade.GOOD.gyroBias) {
            return true;
        }
        // A turn is about the true vertical, which is as far from the force as the load says.
        double load = Math.max(1.05, epoch.force.norm() / ImuSample.GRAVITY);
        boolean mayTurn = Math.abs(rate.dot(epoch.force)) * load > 0.97 * rate.norm() * epoch.force.norm();
        double tilting = vector.setCross(rate, epoch.force).norm() * epoch.seconds;
        boolean underWay = leader.filter.isUnderWay();
        return !mayTurn && !underWay && 9 * epoch.force.distanceSquared(epoch.previousForce) < tilting * tilting;
    }

    private void clearChallengers() {
        for (Challengers each : challengers) {
            each.clear();
        }
    }

    private void blend() {
        mixture.clear();
        for (Family family : families.all) {
            for (Member member : family.members) {
                mixture.add(member);
            }
        }
        for (Challengers each : challengers) {
            mixture.add(each.best());
        }
        mixture.blend(leader(), aids.gnss.northKnown);
        headingVariance = mixture.headingVariance;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("families", families);
        for (Challengers each : challengers) {
            state.part("challengers", each);
        }
        state.part("memory", memory);
        speedSeen = state.value("speed seen", speedSeen);
        sinceSown = state.value("since sown", sinceSown);
        sinceSplit = state.value("since split", sinceSplit);
        headingVariance = state.value("heading variance", headingVariance);
    }
}
