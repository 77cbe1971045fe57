package dev.plumbline.estimation.filter;

import dev.plumbline.geometry.mutable.Vec3;
import java.util.Arrays;

/** A weighted sum of a few states: what a measurement sees, or a direction that noise takes. */
public final class Jacobian {
    private static final int MOST_TERMS = 24;

    private final int[] states;
    private final double[] weights;
    private int terms;

    Jacobian() {
        this(new int[MOST_TERMS], new double[MOST_TERMS], 0);
    }

    private Jacobian(int[] states, double[] weights, int terms) {
        this.states = states;
        this.weights = weights;
        this.terms = terms;
    }

    Jacobian clear() {
        terms = 0;
        return this;
    }

    public Jacobian plus(int state, double weight) {
        if (weight != 0) {
            states[terms] = state;
            weights[terms++] = weight;
        }
        return this;
    }

    public Jacobian plus(int first, double x, double y, double z) {
        return plus(first, x).plus(first + 1, y).plus(first + 2, z);
    }

    public Jacobian plus(int first, Vec3 weight) {
        return plus(first, weight.x, weight.y, weight.z);
    }

    public int terms() {
        return terms;
    }

    public int state(int term) {
        return states[term];
    }

    public double weight(int term) {
        return weights[term];
    }

    public double dot(double[] values) {
        double sum = 0;
        for (int k = 0; k < terms; k++) {
            sum += weights[k] * values[states[k]];
        }
        return sum;
    }

    public Jacobian copy() {
        return new Jacobian(Arrays.copyOf(states, terms), Arrays.copyOf(weights, terms), terms);
    }
}
