package dev.plumbline.estimation.adaptive;

import java.util.Arrays;

/**
 * A symmetric matrix P, with the few operations that a Kalman filter needs, at the least cost.
 *
 * <p>Each measurement takes a product u uᵀ off the whole of P, which is most of the filter's work. So those are owed
 * and not paid: readers allow for them, and {@link #settle} pays several in one pass.
 */
final class Covariance {
    /** The measurements of a usual epoch: three of velocity and two of position. {@link #settle} spells them out. */
    private static final int MOST_OWED = 5;

    private final double[][] p;
    private final double[][] owed;
    private final int size;
    private int owing;
    /** Measurements leave the block from this state on alone. */
    private int learned;

    Covariance(int size) {
        this.size = size;
        learned = size;
        p = new double[size][size];
        owed = new double[MOST_OWED][size];
    }

    int learned() {
        return learned;
    }

    void learnBefore(int state) {
        if (state != learned) {
            settle();
            learned = state;
        }
    }

    double get(int i, int j) {
        double value = p[i][j];
        for (int k = Math.min(i, j) < learned ? owing : 0; k > 0; k--) {
            value -= owed[k - 1][i] * owed[k - 1][j];
        }
        return value;
    }

    /** The caller keeps it symmetric. */
    void add(int i, int j, double value) {
        p[i][j] += value;
    }

    /** Writes P h into {@code out}, where h has those weights at those states. */
    void times(int[] states, double[] weights, int terms, double[] out) {
        if (learned < size) {
            for (int t = 0; t < terms; t++) {
                if (states[t] >= learned) {
                    settle();
                }
            }
        }
        double[] row = p[states[0]];
        for (int i = 0; i < out.length; i++) {
            out[i] = weights[0] * row[i];
        }
        for (int t = 1; t < terms; t++) {
            addScaled(out, p[states[t]], weights[t]);
        }
        for (int k = 0; k < owing; k++) {
            double along = 0;
            for (int t = 0; t < terms; t++) {
                along += weights[t] * owed[k][states[t]];
            }
            addScaled(out, owed[k], -along);
        }
    }

    /** P ← P − factor · v vᵀ. */
    void subtractSquare(double[] v, double factor) {
        double scale = Math.sqrt(factor);
        double[] u = owed[owing++];
        for (int i = 0; i < u.length; i++) {
            u[i] = scale * v[i];
        }
        if (owing == MOST_OWED) {
            settle();
        }
    }

    /** P ← F P Fᵀ, where F changes only the first {@code moving} states. */
    void transform(Transition f, int moving) {
        settle();
        for (double[] row : p) {
            f.apply(row);
        }
        // That was P Fᵀ. Its transpose is F P, which differs from it only in the moving rows and columns.
        for (int i = 0; i < moving; i++) {
            double[] row = p[i];
            for (int j = i + 1; j < moving; j++) {
                double mine = row[j];
                row[j] = p[j][i];
                p[j][i] = mine;
            }
            for (int j = moving; j < size; j++) {
                row[j] = p[j][i];
            }
            f.apply(row);
            // Rounding must not make it lopsided.
            for (int j = 0; j < i; j++) {
                p[j][i] = row[j];
            }
        }
    }

    /** The same for two states, which touches only their rows and columns. */
    void transform(Mix f) {
        if (Math.max(f.first, f.second) >= learned) {
            settle();
        }
        for (int k = 0; k < owing; k++) {
            f.apply(owed[k]);
        }
        double[] one = p[f.first];
        double[] other = p[f.second];
        for (int j = 0; j < size; j++) {
            double was = one[j];
            one[j] = f.a * was + f.b * other[j];
            other[j] = f.c * was + f.d * other[j];
        }
        f.apply(one);
        f.apply(other);
        for (int j = 0; j < size; j++) {
            p[j][f.first] = one[j];
            p[j][f.second] = other[j];
        }
    }

    /** Pays what is owed, and lends the whole matrix. */
    double[][] settle() {
        if (owing == 0) {
            return p;
        }
        for (int k = owing; k < MOST_OWED; k++) {
            Arrays.fill(owed[k], 0);
        }
        owing = 0;
        double[] u0 = owed[0];
        double[] u1 = owed[1];
        double[] u2 = owed[2];
        double[] u3 = owed[3];
        double[] u4 = owed[4];
        for (int i = 0; i < size; i++) {
            double[] row = p[i];
            double a0 = u0[i];
            double a1 = u1[i];
            double a2 = u2[i];
            double a3 = u3[i];
            double a4 = u4[i];
            // Whole rows, which the JIT vectorises, cost less than one triangle and its mirror image.
            int end = i < learned ? size : learned;
            for (int j = 0; j < end; j++) {
                row[j] -= a0 * u0[j] + a1 * u1[j] + (a2 * u2[j] + a3 * u3[j]) + a4 * u4[j];
            }
        }
        return p;
    }

    private static void addScaled(double[] target, double[] source, double factor) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * source[i];
        }
    }
}
