package dev.plumbline.estimation.adaptive;

import dev.plumbline.geometry.mutable.Vec3;
import java.util.Arrays;

/**
 * A state and its covariance, with sparse transitions and scalar updates that allocate nothing.
 *
 * <p>The first states are the moving ones; the rest are parameters, which only noise and measurements change. A
 * measurement, or a direction of noise, is spelled out as {@code row().plus(state, weight)...}.
 */
final class Kalman {
    private static final int MOST_STEPS = 128;

    /** The owner propagates these itself; updates correct them in place. */
    final double[] x;

    private final double[][] p;
    private final int size;
    private final int moving;
    private final Journal journal;

    private final int[] to = new int[MOST_STEPS];
    private final int[] from = new int[MOST_STEPS];
    private final double[] factors = new double[MOST_STEPS];
    private int steps;

    private final int[] states;
    private final double[] weights;
    private int terms;

    private final double[] spread;
    private final double[] gain;

    /** Measurements correct the states before this one. */
    private int learned;

    Kalman(int size, int moving, Journal journal) {
        this.size = size;
        this.moving = moving;
        this.journal = journal;
        learned = size;
        x = new double[size];
        p = new double[size][size];
        states = new int[size];
        weights = new double[size];
        spread = new double[size];
        gain = new double[size];
    }

    /** While off, parameters keep their values, but their uncertainty still counts (Schmidt's consider filter). */
    void learn(boolean on) {
        learned = on ? size : moving;
    }

    /** Turns learning off for the parameters from that one on. */
    void holdFrom(int state) {
        learned = Math.min(learned, state);
    }

    Vec3 read(int first, Vec3 out) {
        return out.set(x[first], x[first + 1], x[first + 2]);
    }

    void write(int first, Vec3 value) {
        x[first] = value.x;
        x[first + 1] = value.y;
        x[first + 2] = value.z;
    }

    double variance(int state) {
        return p[state][state];
    }

    /** Adds that variance to each of {@code count} states. */
    void loosen(int first, int count, double variance) {
        for (int i = first; i < first + count; i++) {
            p[i][i] += variance;
        }
    }

    /** Gives each of {@code count} states that variance, and no tie to any other. */
    void forget(int first, int count, double variance) {
        for (int i = first; i < first + count; i++) {
            Arrays.fill(p[i], 0);
            for (double[] row : p) {
                row[i] = 0;
            }
            p[i][i] = variance;
            // To a smoother this is a transition that wipes the error out.
            couple(i, i, -1);
        }
        journal.onTransition(to, from, factors, steps);
        steps = 0;
    }

    /** Queues one step of the transition: the error of a moving state gains a multiple of another state's. */
    void couple(int target, int source, double factor) {
        to[steps] = target;
        from[steps] = source;
        factors[steps++] = factor;
    }

    /** P ← F P Fᵀ, where F is the queued steps in order. */
    void propagate() {
        for (int k = 0; k < steps; k++) {
            addScaled(p[to[k]], p[from[k]], factors[k], size);
        }
        for (int k = 0; k < steps; k++) {
            for (int i = 0; i < moving; i++) {
                p[i][to[k]] += factors[k] * p[i][from[k]];
            }
        }
        for (int i = 0; i < moving; i++) {
            for (int j = i + 1; j < size; j++) {
                p[j][i] = p[i][j];
            }
        }
        journal.onTransition(to, from, factors, steps);
        steps = 0;
    }

    /** Turns a pair of moving states, and their errors, by an angle. Each half of it is three shears. */
    void rotate(int first, double radians) {
        double shear = -StrictMath.tan(radians / 4);
        double sine = -2 * shear / (1 + shear * shear);
        for (int k = 0; k < 6; k++) {
            int target = k % 3 == 1 ? first + 1 : first;
            int source = 2 * first + 1 - target;
            double factor = target == first ? shear : sine;
            x[target] += factor * x[source];
            couple(target, source, factor);
        }
        propagate();
    }

    Kalman row() {
        terms = 0;
        return this;
    }

    Kalman plus(int state, double weight) {
        states[terms] = state;
        weights[terms++] = weight;
        return this;
    }

    Kalman plus(int first, double wx, double wy, double wz) {
        return plus(first, wx).plus(first + 1, wy).plus(first + 2, wz);
    }

    /** The variance of the row's weighted sum. */
    double rowVariance() {
        double sum = 0;
        for (int a = 0; a < terms; a++) {
            for (int b = 0; b < terms; b++) {
                sum += weights[a] * weights[b] * p[states[a]][states[b]];
            }
        }
        return sum;
    }

    /** Adds noise that moves all of the row's states together, each by its weight. */
    void loosenAlongRow(double variance) {
        for (int a = 0; a < terms; a++) {
            for (int b = 0; b < terms; b++) {
                p[states[a]][states[b]] += weights[a] * weights[b] * variance;
            }
        }
    }

    /** Fuses a measurement of the row. The innovation is what was measured less what the state predicts. */
    void update(double innovation, double noiseVariance) {
        Arrays.fill(spread, 0);
        for (int k = 0; k < terms; k++) {
            addScaled(spread, p[states[k]], weights[k], size);
        }
        double variance = noiseVariance;
        for (int k = 0; k < terms; k++) {
            variance += weights[k] * spread[states[k]];
        }
        double inverse = 1 / variance;
        for (int i = 0; i < size; i++) {
            boolean corrected = i < learned;
            gain[i] = corrected ? spread[i] * inverse : 0;
            x[i] += gain[i] * innovation;
            addScaled(p[i], spread, -spread[i] * inverse, corrected ? size : learned);
        }
        journal.onUpdate(states, weights, terms, gain, innovation, variance);
    }

    /** Measures one state directly. */
    void observe(int state, double value, double noiseVariance) {
        row().plus(state, 1).update(value - x[state], noiseVariance);
    }

    void endEpoch() {
        if (learned < size) {
            // The gains were not the best ones, which a smoother relies on.
            journal.onRestart();
        }
        journal.onEpoch(x, p);
    }

    void restart() {
        journal.onRestart();
    }

    private static void addScaled(double[] target, double[] source, double factor, int length) {
        for (int i = 0; i < length; i++) {
            target[i] += factor * source[i];
        }
    }
}
