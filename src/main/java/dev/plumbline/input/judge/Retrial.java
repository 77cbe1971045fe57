package dev.plumbline.input.judge;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.List;

/**
 * Goes on judging a gyro's unit after a stream's head has been read, until gravity's turning bears one out. A quiet
 * start can only suggest a unit, and a port cannot be looked further into. It allocates nothing.
 */
public final class Retrial implements Stateful {
    /** A unit, with its cost by its prior and by what the head showed at rest. */
    public record Rival(Unit unit, double cost) {}

    /** Rows have been given out already, so it takes more than a clear lead to change the unit. */
    private static final double OVERTURNS = 2 * Ranking.CLEAR;

    private final List<Rival> rivals;
    private final double[] supports;
    private final double[] phantoms;
    private final Span span = new Span();
    private final Vec3 bias = new Vec3();
    private double lastTime = Double.NaN;
    private double leastNoise = Double.POSITIVE_INFINITY;
    private int chosen;
    private boolean settled;

    /** The first is the unit in which the samples are decoded. With none there is nothing to judge. */
    public Retrial(List<Rival> rivals) {
        this.rivals = rivals;
        supports = new double[rivals.size()];
        phantoms = new double[rivals.size()];
        settled = rivals.isEmpty();
    }

    /** Takes a sample as it was decoded. Returns true if another unit has just won. */
    public boolean watch(ImuSample s) {
        double step = s.time() - lastTime;
        lastTime = s.time();
        if (settled || !span.add(step, s.gx(), s.gy(), s.gz(), s.ax(), s.ay(), s.az())) {
            return false;
        }
        if (span.isStill() && span.noise() <= 2 * leastNoise) {
            leastNoise = Math.min(leastNoise, span.noise());
            span.rate(bias);
        }
        int best = chosen;
        for (int i = 0; i < rivals.size() && span.isCalm(ImuSample.GRAVITY); i++) {
            phantoms[i] += span.phantom(ratio(i), bias);
            supports[i] += span.isTelling(ImuSample.GRAVITY)
                    ? Span.support(span.miss(ratio(i), AxisMap.SAME, bias).norm() / span.turned())
                    : 0;
        }
        for (int i = 0; i < rivals.size(); i++) {
            best = cost(i) < Math.min(cost(best), cost(chosen) - OVERTURNS) ? i : best;
        }
        span.clear();
        boolean changed = best != chosen;
        chosen = best;
        settled = supports[chosen] > 2 * Ranking.SURE;
        return changed;
    }

    private double cost(int i) {
        return rivals.get(i).cost
                + Math.max(0, Math.min(Turning.MOST_FOR_PHANTOMS, phantoms[i]))
                - Math.max(0, supports[i]);
    }

    private double ratio(int i) {
        return rivals.get(i).unit.factor() / rivals.get(0).unit.factor();
    }

    /** Puts a decoded sample's gyro into the unit that leads now. */
    public ImuSample rescale(ImuSample s) {
        return chosen == 0 ? s : s.gyro(s.gx() * ratio(chosen), s.gy() * ratio(chosen), s.gz() * ratio(chosen));
    }

    public Unit unit() {
        return rivals.get(chosen).unit;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("supports", supports);
        state.values("phantoms", phantoms);
        state.part("span", span);
        state.part("bias", bias);
        lastTime = state.value("last time", lastTime);
        leastNoise = state.value("least noise", leastNoise);
        chosen = state.count("chosen", chosen, Math.max(0, rivals.size() - 1));
        settled = state.value("settled", settled);
    }
}
