package dev.plumbline.estimation.heading;

import dev.plumbline.estimation.aiding.Feed;
import dev.plumbline.estimation.constants.FittedHeading;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Finds magnetic north in the inertial solution's axes. It is downstream of the bank, so it cannot touch tilt.
 *
 * <p>While the leading explanation fits the readings, it runs alone. When it does not, a challenger is started for each
 * kind of {@link Change}, and the likeliest leads. The leader from before a change runs on until that change has proved
 * lasting, so that it can win back.
 */
public final class Compass implements Stateful {
    /** A misfit of this long is no accident, and is reported for that long. */
    private static final double LEAST_MISFIT_SECONDS = 0.5;

    private static final double REASON_SECONDS = 3;

    /** Places in {@link #filters}. The challengers follow, in the order of their changes. */
    private static final int LEADER = 0;

    private static final int FORMER = 1;
    private static final int CHALLENGERS = 2;

    final Feed feed = new Feed();

    private final Strapdown strapdown;
    private final FieldSamples samples;
    private final FieldFilter[] filters = new FieldFilter[CHALLENGERS + Change.ALL.size()];
    private double sinceDisturbed = REASON_SECONDS;

    /** Whether the hard iron's variance already allows for a board that nobody has calibrated. */
    private boolean opened;

    public Compass(Strapdown strapdown, AxesMotion axes, Supplier<Journal> journals) {
        this.strapdown = strapdown;
        samples = new FieldSamples(strapdown);
        Kalman.Workspace work = new Kalman.Workspace(FieldFilter.STATES);
        Arrays.setAll(filters, i -> new FieldFilter(new Kalman(work, journals.get()), strapdown, samples, axes));
        leader().kalman.addNoise(FieldFilter.IRON, 3, FittedHeading.IRON_SIGMA * FittedHeading.IRON_SIGMA);
        leader().kalman.addNoise(FieldFilter.DELAY, 1, FittedHeading.DELAY_SIGMA * FittedHeading.DELAY_SIGMA);
    }

    FieldFilter leader() {
        return filters[LEADER];
    }

    public Journal journal() {
        return leader().kalman.journal();
    }

    /** The solution has new axes. Hard iron is kept. */
    public void restart() {
        for (FieldFilter filter : filters) {
            filter.active = false;
        }
        journal().onRestart();
        feed.restart();
        samples.clear();
    }

    /** Starts from the hard iron of an earlier run, which may have moved a little since. */
    public void recall(Vector3 learned, Vector3 sigma) {
        Kalman kalman = leader().kalman;
        kalman.write(FieldFilter.IRON, samples.iron.set(Vec3.of(learned)));
        kalman.addNoise(FieldFilter.IRON, 3, Math.min(1, samples.iron.normSquared()));
        for (int i = 0; i < 3; i++) {
            kalman.addNoise(
                    FieldFilter.IRON + i,
                    1,
                    Vec3.of(sigma).get(i) * Vec3.of(sigma).get(i));
        }
        opened |= samples.iron.norm() > 1;
    }

    /** The readings have a calibration, which is taken to be good to about a µT. */
    public void trustCompass() {
        leader().kalman.reset(FieldFilter.IRON, 3, 0, 1);
        samples.iron.clear();
        opened = true;
        restart();
    }

    /** Nobody has calibrated this board. */
    public void expectStockBoard() {
        for (int i = 0; i < filters.length && !opened; i++) {
            filters[i].widenIron(FittedHeading.STOCK_IRON_SIGMA * FittedHeading.STOCK_IRON_SIGMA);
        }
        opened = true;
    }

    /** The gyro missed a turn of that variance, so north may have moved. The compass is then right, not disturbed. */
    public void addMissedTurn(double variance) {
        for (FieldFilter filter : filters) {
            if (filter.active) {
                filter.addYawNoise(variance);
            }
        }
    }

    public void add(Vec3 reading) {
        samples.add(reading);
    }

    /** Call when a step has been finished. */
    public void correct() {
        boolean reading = feed.pass(strapdown.stepSeconds, samples.finishStep());
        sinceDisturbed += strapdown.stepSeconds;
        for (FieldFilter filter : filters) {
            if (filter.active) {
                filter.predict(opened ? FittedHeading.OPEN_DRIFT_WALK : FittedHeading.DRIFT_WALK);
            }
        }
        if (reading) {
            weigh(feed.interval());
            leader().kalman.read(FieldFilter.IRON, samples.iron);
            samples.delay = leader().kalman.x[FieldFilter.DELAY];
        }
        samples.clear();
        mark();
    }

    /** Call when the bank has corrected the attitude. */
    public void followAxes() {
        samples.clear();
        for (FieldFilter filter : filters) {
            if (filter.active) {
                filter.followAxes();
            }
        }
        mark();
    }

    private void mark() {
        for (FieldFilter filter : filters) {
            if (filter.active) {
                filter.kalman.mark(strapdown.attitude);
            }
        }
    }

    private void weigh(double interval) {
        if (!leader().active) {
            leader().begin();
        }
        for (FieldFilter filter : filters) {
            if (filter.active) {
                filter.weigh(interval);
            }
        }
        rank(interval);
        if (leader().misfitSeconds > 0) {
            challenge(interval);
        }
        sinceDisturbed = leader().misfitSeconds >= LEAST_MISFIT_SECONDS ? 0 : sinceDisturbed;
        feed.fused();
    }

    private void rank(double interval) {
        FieldFilter former = filters[FORMER];
        former.active &=
                leader().age < FittedHeading.LASTING_SECONDS || leader().provenTurn < FittedHeading.PROVING_TURN;
        int best = LEADER;
        for (int i = filters.length - 1; i > LEADER; i--) {
            FieldFilter rival = filters[i];
            rival.score += (i == FORMER ? 1 : -1) * FittedHeading.CHANGE_COST_RATE * interval - leader().score;
            if (i == FORMER) {
                rival.score = Math.max(rival.score, -FittedHeading.RETURN_COST);
            } else {
                if (Change.ALL.get(i - CHALLENGERS) != Change.IRON_CHANGED) {
                    // Until the board turns, any change looks just like one of iron. It can earn its cost back only by
                    // turning.
                    rival.score =
                            Math.min(rival.score, cost(i) * (2 * rival.provenTurn / FittedHeading.PROVING_TURN - 1));
                }
                rival.active &= rival.score > -cost(i) - FittedHeading.RETURN_COST;
            }
            if (rival.active && rival.misfitSeconds == 0 && rival.score > (best == LEADER ? 0 : filters[best].score)) {
                best = i;
            }
        }
        leader().score = 0;
        if (best != LEADER) {
            promote(best);
        }
    }

    private double cost(int place) {
        FieldFilter proven = filters[FORMER].active ? filters[FORMER] : leader();
        return Change.ALL.get(place - CHALLENGERS).cost(proven.provenTurn);
    }

    private void promote(int place) {
        swap(LEADER, place);
        // A magnet that comes slowly is several changes. It is the leader from before all of them that may return.
        if (place != FORMER && !filters[FORMER].active) {
            swap(FORMER, place);
        }
        filters[place].active = false;
        double gained = leader().score;
        for (FieldFilter filter : filters) {
            filter.score -= gained;
        }
        filters[FORMER].score = -FittedHeading.RETURN_COST;
    }

    private void swap(int a, int b) {
        FieldFilter was = filters[a];
        filters[a] = filters[b];
        filters[b] = was;
    }

    private void challenge(double interval) {
        for (int i = CHALLENGERS; i < filters.length; i++) {
            Change change = Change.ALL.get(i - CHALLENGERS);
            // Iron that is still moving must be thrown open again and again.
            boolean spent = !filters[i].active
                    || (change == Change.IRON_CHANGED && filters[i].misfitSeconds >= LEAST_MISFIT_SECONDS);
            if (spent && change.mayExplain(leader().mismatch())) {
                filters[i].seed(leader(), change);
                filters[i].weigh(interval);
                filters[i].score = -cost(i);
            }
        }
    }

    boolean isDisturbed() {
        return sinceDisturbed < REASON_SECONDS;
    }

    /** The leader's own, and what its rivals say, each as far as it is likely. */
    double bearingVariance() {
        double variance = leader().bearingVariance();
        for (int i = FORMER; i < filters.length; i++) {
            if (filters[i].active) {
                double gap = Angle.differenceRadians(leader().bearing(), filters[i].bearing());
                variance += gap * gap / (1 + StrictMath.exp(-filters[i].score));
            }
        }
        return variance;
    }

    /** Writes the hard iron that is worth keeping, which a change is not until it has lasted. */
    void describeIron(Vec3 value, Vec3 sigma) {
        Kalman kept = filters[filters[FORMER].active ? FORMER : LEADER].kalman;
        kept.read(FieldFilter.IRON, value);
        sigma.set(
                Math.sqrt(kept.variance(FieldFilter.IRON, 1)),
                Math.sqrt(kept.variance(FieldFilter.IRON + 1, 1)),
                Math.sqrt(kept.variance(FieldFilter.IRON + 2, 1)));
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("feed", feed);
        state.part("samples", samples);
        for (FieldFilter filter : filters) {
            state.part("filter", filter);
        }
        sinceDisturbed = state.value("since disturbed", sinceDisturbed);
        opened = state.value("opened", opened);
    }
}
