package dev.plumbline.pipeline.clock;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * A straight line through arrival times against a steadier count: sample numbers, or a device's own clock.
 *
 * <p>USB delivers in bursts, and a busy host reads late, so only the last sample of each burst is on time. Only those
 * are fitted, by least squares that forgets slowly and gives little weight to a straggler.
 */
final class ArrivalFit implements Stateful {
    /** Arrivals closer than this are one burst, unless it lasts longer than the second figure. */
    private static final double SAME_BURST_SECONDS = 3e-4;

    private static final double LONGEST_BURST_SECONDS = 0.05;
    private static final double MEMORY_SECONDS = 60;
    private static final double USUAL_SCATTER_SECONDS = 0.02;
    private static final int POINTS_BEFORE_JUDGING = 12;

    private double weight;
    private double meanCount;
    private double meanArrival;
    private double countSquares;
    private double products;
    private double scatterSquared;
    private int points;
    private double firstArrival;
    private double fittedArrival;
    private double lastCount = Double.NaN;
    private double lastArrival;

    void add(double count, double arrival) {
        if (Double.isNaN(lastCount)) {
            firstArrival = fittedArrival = arrival;
        } else if (arrival - lastArrival > SAME_BURST_SECONDS
                || (lastArrival - fittedArrival > LONGEST_BURST_SECONDS && arrival > lastArrival)) {
            fit(lastCount, lastArrival);
        }
        lastCount = count;
        lastArrival = arrival;
    }

    private void fit(double count, double arrival) {
        double keep = MEMORY_SECONDS / (MEMORY_SECONDS + arrival - fittedArrival);
        double miss = points < POINTS_BEFORE_JUDGING ? 0 : Math.abs(lateness(count, arrival));
        double own = miss > USUAL_SCATTER_SECONDS ? USUAL_SCATTER_SECONDS / miss : 1;
        scatterSquared += 0.02 * (Math.min(1, miss * miss) - scatterSquared);
        weight = keep * weight + own;
        double offCount = count - meanCount;
        meanCount += own / weight * offCount;
        meanArrival += own / weight * (arrival - meanArrival);
        countSquares = keep * countSquares + own * offCount * (count - meanCount);
        products = keep * products + own * offCount * (arrival - meanArrival);
        fittedArrival = arrival;
        points = Math.min(POINTS_BEFORE_JUDGING, points + 1);
    }

    /** Seconds of arrival for each count; NaN until two bursts have come. */
    double slope() {
        return products / countSquares;
    }

    double lateness(double count, double arrival) {
        return arrival - meanArrival - slope() * (count - meanCount);
    }

    /** There was a real pause of that long: the line moves, and keeps its slope. */
    void shift(double seconds) {
        meanArrival += seconds;
        firstArrival += seconds;
        fittedArrival += seconds;
        lastArrival += seconds;
    }

    /** Of arrivals that have been fitted. */
    double seconds() {
        return fittedArrival - firstArrival;
    }

    double scatter() {
        return Math.sqrt(scatterSquared);
    }

    void restart() {
        weight = meanCount = meanArrival = countSquares = products = scatterSquared = 0;
        points = 0;
        firstArrival = fittedArrival;
        lastCount = Double.NaN;
    }

    @Override
    public void transfer(StateTransfer state) {
        weight = state.value("weight", weight);
        meanCount = state.value("mean count", meanCount);
        meanArrival = state.value("mean arrival", meanArrival);
        countSquares = state.value("count squares", countSquares);
        products = state.value("products", products);
        scatterSquared = state.value("scatter squared", scatterSquared);
        points = state.value("points", points);
        firstArrival = state.value("first arrival", firstArrival);
        fittedArrival = state.value("fitted arrival", fittedArrival);
        lastCount = state.value("last count", lastCount);
        lastArrival = state.value("last arrival", lastArrival);
    }
}
