package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.adaptive.Journal;
import dev.plumbline.estimation.adaptive.Transition;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a Kalman filter's steps, and runs back over them to find what later measurements say of earlier errors.
 *
 * <p>This is the modified Bryson-Frazier smoother, which equals Rauch-Tung-Striebel's but needs no matrix inverse and
 * stores no whole covariance. It carries an adjoint vector λ and its covariance Λ backwards; at an epoch with
 * covariance P the correction is P λ and the smoothed covariance P − P Λ P.
 */
@SuppressWarnings("ArrayRecordComponent") // The steps are private copies, and are never compared.
final class Retrace implements Journal {
    /** Of the states, only the first three are smoothed. */
    private static final int KEPT = 3;
    /** Eight moving states by 32 in all. */
    private static final int MOST_ENTRIES = 256;

    private sealed interface Step {}

    /** The entries of F − I that are not zero. */
    private record Change(byte[] to, byte[] from, double[] factors) implements Step {}

    private record Update(int[] states, double[] weights, double[] gain, double innovation, double variance)
            implements Step {}

    private record Restart() implements Step {}

    /** The end of one correction, and what the backward pass made of it. */
    static final class Mark implements Step {
        final Vec3 filtered;
        final Vec3 correction = new Vec3();

        /** The smoothed covariance of the three states. */
        final double[][] covariance = new double[KEPT][KEPT];

        private final double[][] rows = new double[KEPT][];

        private Mark(double[] state, double[][] p) {
            filtered = new Vec3().set(state[0], state[1], state[2]);
            Arrays.setAll(rows, i -> p[i].clone());
        }

        double filteredVariance(int state) {
            return rows[state][state];
        }
    }

    private final Deque<Step> steps = new ArrayDeque<>();
    private final byte[] to = new byte[MOST_ENTRIES];
    private final byte[] from = new byte[MOST_ENTRIES];
    private final double[] factors = new double[MOST_ENTRIES];
    private @Nullable Mark latest;
    private int size;

    /** Null until the first epoch after a start. */
    @Nullable
    Mark latest() {
        return latest;
    }

    @Override
    public void onTransition(Transition transition, int states) {
        int count = 0;
        double[] column = new double[states];
        for (int source = 0; source < states; source++) {
            column[source] = 1;
            transition.apply(column);
            column[source] -= 1;
            for (int target = 0; target < states; target++) {
                if (column[target] != 0) {
                    to[count] = (byte) target;
                    from[count] = (byte) source;
                    factors[count++] = column[target];
                    column[target] = 0;
                }
            }
        }
        steps.add(new Change(Arrays.copyOf(to, count), Arrays.copyOf(from, count), Arrays.copyOf(factors, count)));
    }

    @Override
    public void onUpdate(int[] states, double[] weights, int count, double[] gain, double innovation, double variance) {
        steps.add(new Update(
                Arrays.copyOf(states, count), Arrays.copyOf(weights, count), gain.clone(), innovation, variance));
        size = gain.length;
    }

    @Override
    public void onEpoch(double[] state, double[][] covariance) {
        latest = new Mark(state, covariance);
        steps.add(latest);
        size = state.length;
    }

    @Override
    public void onRestart() {
        steps.add(new Restart());
        latest = null;
    }

    /** A place in the steps, for {@link #dropTo}. */
    int position() {
        return steps.size();
    }

    void dropTo(int position) {
        for (int i = 0; i < position; i++) {
            steps.remove();
        }
    }

    /** Fills in every mark from all the steps after it. */
    void runBack() {
        if (size == 0) {
            return;
        }
        double[] adjoint = new double[size];
        double[][] information = new double[size][size];
        for (Iterator<Step> back = steps.descendingIterator(); back.hasNext(); ) {
            Step step = back.next();
            if (step instanceof Change change) {
                undo(change, adjoint, information);
            } else if (step instanceof Update update) {
                undo(update, adjoint, information);
            } else if (step instanceof Mark mark) {
                smooth(mark, adjoint, information);
            } else {
                adjoint = new double[size];
                information = new double[size][size];
            }
        }
    }

    /** λ ← Fᵀ λ and Λ ← Fᵀ Λ F. */
    private static void undo(Change change, double[] adjoint, double[][] information) {
        double[] before = adjoint.clone();
        double[][] rows = new double[adjoint.length][];
        for (int to : change.to) {
            rows[to] = rows[to] == null ? information[to].clone() : rows[to];
        }
        for (int k = 0; k < change.factors.length; k++) {
            adjoint[change.from[k]] += change.factors[k] * before[change.to[k]];
            addScaled(information[change.from[k]], rows[change.to[k]], change.factors[k]);
        }
        for (double[] row : information) {
            System.arraycopy(row, 0, before, 0, row.length);
            for (int k = 0; k < change.factors.length; k++) {
                row[change.from[k]] += change.factors[k] * before[change.to[k]];
            }
        }
    }

    /** λ ← Hᵀ y / s + Cᵀ λ and Λ ← Hᵀ H / s + Cᵀ Λ C, where C = I − K H. */
    private static void undo(Update u, double[] adjoint, double[][] information) {
        double pull = u.innovation / u.variance - dot(u.gain, adjoint);
        double[] spread = times(information, u.gain);
        double both = dot(u.gain, spread) + 1 / u.variance;
        for (int a = 0; a < u.states.length; a++) {
            int state = u.states[a];
            adjoint[state] += u.weights[a] * pull;
            for (int i = 0; i < spread.length; i++) {
                information[state][i] -= u.weights[a] * spread[i];
                information[i][state] -= u.weights[a] * spread[i];
            }
            for (int b = 0; b < u.states.length; b++) {
                information[state][u.states[b]] += u.weights[a] * u.weights[b] * both;
            }
        }
    }

    private static void smooth(Mark mark, double[] adjoint, double[][] information) {
        mark.correction.set(dot(mark.rows[0], adjoint), dot(mark.rows[1], adjoint), dot(mark.rows[2], adjoint));
        for (int i = 0; i < KEPT; i++) {
            double[] spread = times(information, mark.rows[i]);
            for (int j = 0; j < KEPT; j++) {
                mark.covariance[i][j] = mark.rows[i][j] - dot(mark.rows[j], spread);
            }
        }
    }

    /** The matrix is symmetric. */
    private static double[] times(double[][] matrix, double[] vector) {
        double[] product = new double[vector.length];
        for (int i = 0; i < vector.length; i++) {
            addScaled(product, matrix[i], vector[i]);
        }
        return product;
    }

    private static void addScaled(double[] target, double[] source, double factor) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * source[i];
        }
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
