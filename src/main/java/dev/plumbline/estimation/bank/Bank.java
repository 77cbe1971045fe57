package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.aiding.GnssAid;
import dev.plumbline.estimation.constants.DataSheet;
import dev.plumbline.estimation.constants.FittedBank;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.filter.States;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps several explanations of the data alive, and lets the evidence weigh them.
 *
 * <p>{@link Families} differ in where they started, their members in the {@link Regime} that they assume, and {@link
 * Challengers} in a {@link Fault}. All score the same measurements, so their likelihoods compare. Nothing is final:
 * on each {@link Occasion}, {@link Seeds} founds new ones beside the old.
 */
public final class Bank implements Stateful {
    public final Mixture mixture;

    private final Aids aids;
    private final Families families;
    private final Challengers[] challengers;
    private final North north;
    private final Seeds seeds;

    /** While active, what was known of the sensor before this start. */
    private final Member memory;

    /** The leader as it was one and two spells ago. A fault of the sensor is found within one. */
    private final Member recent;

    private final Member earlier;

    private boolean speedSeen;
    private double sinceKept;
    private double sinceSeeded;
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
        seeds = new Seeds(settings, families, aids, north, factory);
        memory = factory.get();
        recent = factory.get();
        earlier = factory.get();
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
        Kalman kalman = memory.copyFrom(seeds.blank(SensorGrade.STOCK), 0).filter.kalman;
        kalman.reset(States.GYRO_BIAS, 3, 0, DataSheet.RECALLED_BIAS * DataSheet.RECALLED_BIAS + sigma * sigma);
        kalman.write(States.GYRO_BIAS, gyroBias);
        memory.rest.seconds = Policy.RESTART_SECONDS;
        memory.rest.confirmed = confirmed;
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

    /** Like {@link #restart}, but the memory is from before the sensor's fault can have begun. */
    public void forgetLately() {
        if (isStarted()) {
            restart();
            Member sound = earlier.active ? earlier : recent;
            memory.copyFrom(sound, 0).active = sound.active;
        }
    }

    /** Weighs an epoch. {@code attitude} is the present one, whose heading new families take over. */
    public void advance(Epoch epoch, Quat attitude) {
        if (isStarted()) {
            weigh(epoch);
        }
        if (isStarted()) {
            explore(epoch, attitude);
        } else if (!epoch.blind) {
            start(epoch, attitude);
        }
        speedSeen |= aids.speed() > 0;
        families.elect();
        if (isStarted()) {
            blend();
            keep(epoch);
        }
    }

    private void keep(Epoch epoch) {
        sinceKept += epoch.blind ? 0 : epoch.seconds;
        if (!epoch.blind && (sinceKept > Policy.KEEPING_SECONDS || !recent.active) && leader().isProven()) {
            earlier.copyFrom(recent, 0).active = recent.active;
            recent.copyFrom(leader(), 0);
            sinceKept = 0;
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
        sinceSeeded = 0;
        seeds.from(0, attitude, headingVariance, true);
        if (memory.active) {
            seeds.seedKnown(epoch, memory);
        } else {
            seeds.seedUnknown(epoch);
        }
        if (memory.active && !memory.isProven() && !memory.rest.confirmed) {
            // The earlier run's rest may have been a turn, so this one's is no less likely to be the true one.
            seeds.seedUnknownRest(epoch);
        }
        memory.active = false;
    }

    /** GNSS gives north, or gives it again if the filters have long refused a receiver that seems sound. */
    private void findNorth(Epoch epoch) {
        GnssAid gnss = aids.gnss;
        sinceSplit += epoch.seconds;
        boolean refused = aids.isGnssRefused()
                && gnss.changesAsFelt()
                && Math.min(sinceSplit, gnss.feed.secondsUnused()) > Policy.RESTART_SECONDS / 2;
        if (gnss.hasTrack() && (refused || !gnss.northKnown)) {
            gnss.northKnown = true;
            north.split(families, epoch);
            families.elect();
            clearChallengers();
            sinceSplit = 0;
        }
    }

    /** Founds new families where the old ones cannot be right. */
    private void explore(Epoch epoch, Quat attitude) {
        Member leader = leader();
        double score = leader.score;
        sinceSeeded += epoch.seconds;
        Occasion occasion = epoch.blind ? null : findOccasion(epoch, leader);
        boolean asLikely =
                occasion == Occasion.TILT_LOST || (occasion == Occasion.FIRST_SPEED && !leader.rest.hasHappened());
        findNorth(epoch);
        if (occasion == null) {
            return;
        }
        seeds.from(asLikely ? score : score - FittedBank.RESTART_COST, attitude, headingVariance, false);
        sinceSeeded = occasion.waits || occasion.remedy == Occasion.Remedy.EVERY_START ? 0 : sinceSeeded;
        switch (occasion.remedy) {
            case EVERY_START -> seeds.seedUnknown(epoch);
            case REST_WITH_NEW_SENSOR -> seeds.seedUnknownRest(epoch);
            case SAME_SENSOR -> {
                seeds.seedKnown(epoch, memory.copyFrom(leader(), 0));
                memory.active = false;
            }
            case REST_WITH_NEW_BIAS -> seeds.seedRest(epoch, leader(), true);
            case REST -> seeds.seedRest(epoch, leader(), false);
        }
    }

    private @Nullable Occasion findOccasion(Epoch epoch, Member leader) {
        boolean mayHaveGlitched = challengers[Fault.GLITCH.ordinal()].best().active;
        for (int i = 0; i < Occasion.ALL.size(); i++) {
            Occasion occasion = Occasion.ALL.get(i);
            if ((!occasion.waits || sinceSeeded > Policy.RESTART_SECONDS)
                    && occasion.holds(leader, mixture, epoch, aids, speedSeen, mayHaveGlitched)) {
                return occasion;
            }
        }
        return null;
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
        mixture.blend(leader());
        headingVariance = mixture.headingVariance;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("families", families);
        for (Challengers each : challengers) {
            state.part("challengers", each);
        }
        state.part("memory", memory);
        state.part("recent", recent);
        state.part("earlier", earlier);
        sinceKept = state.value("since kept", sinceKept);
        speedSeen = state.value("speed seen", speedSeen);
        mixture.tiltVariance = state.value("tilt variance", mixture.tiltVariance);
        state.part("accel bias", mixture.accelBias);
        sinceSeeded = state.value("since seeded", sinceSeeded);
        sinceSplit = state.value("since split", sinceSplit);
        headingVariance = state.value("heading variance", headingVariance);
    }
}
