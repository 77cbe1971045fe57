package dev.plumbline.estimation.result;

import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Heave from the upward acceleration, through a {@link WaveFilter} that follows the waves' frequency.
 *
 * <p>As a boat heels in a gust or a tack, part of the accelerometer's offset turns into the vertical, and would pass for
 * metres of heave. So each part of the upward direction goes through the same filter, which shows what an offset along it
 * would add. The offset is the one that keeps the sea's level still.
 */
final class Heave implements Stateful {
    /** Waves of this mean frequency, in rad/s, have the filter as it stands; it is raised by at most the factor below. */
    private static final double USUAL_FREQUENCY = 0.8;

    private static final double MOST_RAISED = 2.5;

    /** Of a 10 s wave, rad/s. Undoing the filter's error for slower ones would magnify drift. */
    private static final double LOWEST_FREQUENCY = 0.6;

    private static final double MEMORY_SECONDS = 30;

    /** By then the filter has forgotten its start. */
    private static final double SETTLING_SECONDS = 50;

    /** A level that may lie this share of the waves' RMS off zero, and this many metres more, is drift. */
    private static final double MOST_DRIFT_SHARE = 0.25;

    private static final double MOST_DRIFT = 0.06;

    /** After a drift, the filter rings for about this long, s. */
    private static final double RINGING_SECONDS = 10;

    /** Of the accelerometer's offset, m/s², and of its wandering, m/s²/√s. */
    private static final double OFFSET_SIGMA = 0.3;

    private static final double OFFSET_WALK = 1e-3;

    /** The density of the level's own noise before the filter is raised: m/√Hz, and more for each metre of the waves' RMS. */
    private static final double LEVEL_NOISE = 0.5;

    private static final double LEVEL_NOISE_OF_WAVES = 1.5;

    private final WaveFilter measured = new WaveFilter();
    private final WaveFilter[] leaning = {new WaveFilter(), new WaveFilter(), new WaveFilter()};
    private final Kalman offset = new Kalman(new Kalman.Workspace(3), Journal.NONE);
    private double raised = MOST_RAISED;
    private double heave;
    private double rate;
    private double heaveSquared;
    private double rateSquared;

    /** What undoes the filter's error at the waves' mean frequency: a factor, and a lead in seconds. */
    private double gain = 1;

    private double lead;
    private double age;
    private double sinceDrift;
    private double sinceFit;

    void restart() {
        measured.restart();
        for (WaveFilter filter : leaning) {
            filter.restart();
        }
        offset.reset(0, 3, 0, OFFSET_SIGMA * OFFSET_SIGMA);
        heaveSquared = rateSquared = age = sinceFit = 0;
        sinceDrift = RINGING_SECONDS;
        raised = MOST_RAISED;
    }

    /** Takes the mean upward acceleration of a step, and the upward direction in body axes. */
    void advance(double acceleration, Vec3 up, double seconds) {
        age += seconds;
        measured.advance(acceleration, seconds, raised, age);
        heave = measured.output;
        rate = measured.rate;
        double level = measured.level();
        for (int i = 0; i < 3; i++) {
            leaning[i].advance(up.get(i), seconds, raised, age);
            heave -= offset.x[i] * leaning[i].output;
            rate -= offset.x[i] * leaning[i].rate;
            level -= offset.x[i] * leaning[i].level();
        }
        sinceDrift += seconds;
        if (sinceDrift > RINGING_SECONDS || age < SETTLING_SECONDS) {
            double share = seconds / Math.min(MEMORY_SECONDS, seconds + age / 4);
            heaveSquared += share * ((heave - level) * (heave - level) - heaveSquared);
            rateSquared += share * (rate * rate - rateSquared);
        }
        sinceFit += seconds;
        if (sinceFit >= 1 && age > SETTLING_SECONDS / 3) {
            followWaves(Math.min(1, sinceFit));
            fitOffset();
            double levelVariance =
                    offset.variance(offset.row().plus(0, leaning[0].output, leaning[1].output, leaning[2].output));
            double leak = WaveFilter.leak(rateSquared / (heaveSquared + 1e-12));
            double most = MOST_DRIFT + (MOST_DRIFT_SHARE + 2 * leak) * Math.sqrt(heaveSquared);
            sinceDrift = level * level + levelVariance > most * most ? 0 : sinceDrift;
            sinceFit = 0;
        }
    }

    private void followWaves(double seconds) {
        double frequency = Math.sqrt(rateSquared / (heaveSquared + 1e-12));
        double wanted = Math.max(1, Math.min(MOST_RAISED, frequency / USUAL_FREQUENCY));
        raised += seconds / Math.min(MEMORY_SECONDS, age / 4) * (wanted - raised);
        double w = Math.max(LOWEST_FREQUENCY, frequency / raised);
        gain = WaveFilter.inverseReal(w);
        lead = WaveFilter.inverseImaginary(w) / (w * raised);
    }

    private void fitOffset() {
        if (age < SETTLING_SECONDS) {
            return;
        }
        double level = measured.pureLevel();
        for (int i = 0; i < 3; i++) {
            level -= offset.x[i] * leaning[i].pureLevel();
        }
        offset.addNoise(0, 3, OFFSET_WALK * OFFSET_WALK * sinceFit);
        Jacobian row = offset.row().plus(0, leaning[0].pureLevel(), leaning[1].pureLevel(), leaning[2].pureLevel());
        double noise = LEVEL_NOISE + LEVEL_NOISE_OF_WAVES * Math.sqrt(heaveSquared);
        offset.update(row, level, noise * noise / (raised * raised * raised * sinceFit), null);
        offset.commit();
    }

    /** In metres, upwards, that many seconds after the last step; NaN until it has settled. */
    double metres(double ahead) {
        return age > SETTLING_SECONDS && sinceDrift >= RINGING_SECONDS
                ? gain * heave + rate * (lead + ahead)
                : Double.NaN;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("measured", measured);
        for (WaveFilter filter : leaning) {
            state.part("leaning", filter);
        }
        state.part("offset", offset);
        raised = state.value("raised", raised);
        heave = state.value("heave", heave);
        rate = state.value("rate", rate);
        heaveSquared = state.value("heave squared", heaveSquared);
        rateSquared = state.value("rate squared", rateSquared);
        gain = state.value("gain", gain);
        lead = state.value("lead", lead);
        age = state.value("age", age);
        sinceDrift = state.value("since drift", sinceDrift);
        sinceFit = state.value("since fit", sinceFit);
    }
}
