package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.constants.FittedHealth;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * What one axis of a sensor has shown of itself: the size of its count, its noise, whether it has just leapt, and for
 * how long it has held one value. {@link Health} draws the conclusions.
 */
final class Axis implements Stateful {
    final Scale scale;
    final ClipWatch clip;

    double value;

    /** Its first and second differences. */
    double change;

    double bend;

    /** About the least change that it makes; infinite until it has changed. */
    double count = Double.POSITIVE_INFINITY;

    /** The least change that it has ever made. */
    double leastChange = Double.POSITIVE_INFINITY;

    /** The variance of one sample's noise lately. It comes from second differences, which ignore smooth motion. */
    double scatter;

    /** Of the spell in which it has kept to two neighbouring values: its length, and the value and scatter before it. */
    int heldSamples;

    double heldSeconds;
    double valueBefore;
    double scatterBefore;

    /** Whether that spell began with a jump that no motion makes. */
    boolean jumpedThere;

    /** Since its last change; and the usual time between changes, which is long if it is slow or quiet. */
    double repeatedSeconds;

    double usualRepeat;

    /** Of this sample: whether its change was far beyond the usual one, and beyond what motion gives, too. */
    boolean leapt;

    boolean wild;

    /** How unlikely that spell is of a live axis, in nats. */
    double evidence;

    /** If it has just left a value that it should not have held, about what its integral missed meanwhile; else 0. */
    double thawed;

    private double studied;
    private double latestScatter;
    private double first = Double.NaN;
    private double second = Double.NaN;
    private double usualChangeSquared;
    private double watchedSeconds;

    /** The largest leap, fading. A machine that reverses again and again makes no wild ones. */
    private double recentLeap;

    Axis(Scale scale) {
        this.scale = scale;
        clip = new ClipWatch(scale.leastRange);
    }

    /** Takes a reading. After a break, {@code seconds} is 0, and the change says nothing of the noise. */
    void add(double next, double seconds) {
        double step = next - value;
        double size = Math.abs(step);
        double excess = step * step - FittedHealth.LEAP_RATIO * FittedHealth.LEAP_RATIO * usualChangeSquared;
        leapt = excess > scale.leap * scale.leap && watchedSeconds > 0 && seconds > 0;
        wild = leapt && excess > scale.wild * scale.wild && size > FittedHealth.WILD_RATIO * recentLeap;
        if (leapt || recentLeap > 0) {
            recentLeap = leapt && size > recentLeap
                    ? size
                    : recentLeap < scale.leap ? 0 : recentLeap / (1 + seconds / FittedHealth.USUAL_CHANGE_SECONDS);
        }
        bend = seconds > 0 ? step - change : bend;
        change = seconds > 0 ? step : 0;
        value = next;
    }

    /** Takes stock of the last reading, that long after it last did; 0 after a break. */
    void study(double seconds) {
        double size = Math.abs(value - studied);
        boolean frozen = evidence > Policy.MOST_NATS_A_READING && repeatedSeconds > 4 * usualRepeat;
        thawed = frozen ? size * repeatedSeconds / 2 : 0;
        if (value != first && value != second) {
            if (heldSamples > 0 && Double.isNaN(second) && size < 1.5 * count) {
                second = value;
            } else {
                beginSpell();
            }
        }
        if (seconds > 0) {
            heldSeconds += heldSamples > 0 ? seconds : 0;
            repeatedSeconds += seconds;
            double shown = bend * bend * (1.0 / 6);
            latestScatter += (shown - latestScatter) / 2;
            // What a manoeuvre's corners left must not pass for noise once the readings are smooth again.
            scatter = Math.min(
                    scatter + FittedHealth.SAMPLE_SHARE * (shown - scatter),
                    FittedHealth.STALE_SCATTER * latestScatter + count * count / 2);
            if (size > 0) {
                noteChange(size);
            }
        }
        heldSamples += heldSamples < Integer.MAX_VALUE ? 1 : 0;
        studied = value;
    }

    private void beginSpell() {
        valueBefore = studied;
        scatterBefore = scatter;
        jumpedThere = wild;
        first = value;
        second = Double.NaN;
        heldSamples = 0;
        heldSeconds = evidence = 0;
    }

    private void noteChange(double size) {
        boolean known = hasChanged();
        leastChange = Math.min(leastChange, size);
        count = !known
                ? size
                : size > count
                        ? Math.min(size, count * FittedHealth.COUNT_RISE)
                        : Math.max(size, count * FittedHealth.COUNT_FALL);
        // A fault that has ended says nothing of how often a live axis changes.
        double repeat = known ? Math.min(repeatedSeconds, 8 * usualRepeat) : repeatedSeconds;
        usualRepeat = known
                ? usualRepeat + (repeat < usualRepeat ? 0.5 : FittedHealth.SAMPLE_SHARE) * (repeat - usualRepeat)
                : repeat;
        repeatedSeconds = 0;
    }

    /** Lets this sample's change count towards the usual one. While garbled, that may only double in a second or so. */
    void getUsedTo(double seconds, boolean garbled) {
        watchedSeconds += watchedSeconds < FittedHealth.USUAL_CHANGE_SECONDS ? seconds : 0;
        double squared = change * change;
        double most = 2 * usualChangeSquared + scale.ownNoise * scale.ownNoise;
        double share = seconds >= watchedSeconds
                ? 1
                : watchedSeconds < FittedHealth.USUAL_CHANGE_SECONDS
                        ? seconds / watchedSeconds
                        : seconds * (1 / FittedHealth.USUAL_CHANGE_SECONDS);
        usualChangeSquared += share * ((garbled && squared > most ? most : squared) - usualChangeSquared);
    }

    double usualChangeSquared() {
        return usualChangeSquared;
    }

    boolean hasChanged() {
        return count < Double.POSITIVE_INFINITY;
    }

    /** Whether it has given the very same value for most of its spell. */
    boolean isExact() {
        return 2 * repeatedSeconds >= heldSeconds;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("clip", clip);
        value = state.value("value", value);
        change = state.value("change", change);
        count = state.value("count", count);
        leastChange = state.value("least change", leastChange);
        scatter = state.value("scatter", scatter);
        heldSamples = state.value("held samples", heldSamples);
        heldSeconds = state.value("held seconds", heldSeconds);
        valueBefore = state.value("value before", valueBefore);
        scatterBefore = state.value("scatter before", scatterBefore);
        jumpedThere = state.value("jumped there", jumpedThere);
        repeatedSeconds = state.value("repeated seconds", repeatedSeconds);
        usualRepeat = state.value("usual repeat", usualRepeat);
        evidence = state.value("evidence", evidence);
        studied = state.value("studied", studied);
        latestScatter = state.value("latest scatter", latestScatter);
        first = state.value("first", first);
        second = state.value("second", second);
        usualChangeSquared = state.value("usual change squared", usualChangeSquared);
        recentLeap = state.value("recent leap", recentLeap);
        watchedSeconds = state.value("watched seconds", watchedSeconds);
    }
}
