package dev.plumbline.estimation.filter;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A state and its covariance P, with scalar updates that allocate nothing.
 *
 * <p>Updates are gathered, and change the state and P only at {@link #commit}. Every innovation of an epoch is
 * therefore reckoned from the same state, and P is passed over once for several updates, which is most of the cost.
 */
public final class Kalman implements Stateful {
    /** What a correction needs only while it is under way. Filters that take turns may share one. */
    public static final class Workspace {
        /** A multiple of the four that {@link #commit} takes at a time. */
        private static final int MOST_UPDATES = 16;

        private final Jacobian row = new Jacobian();
        private final PairTransition pair = new PairTransition();
        private final double[][] gains;
        private final double[] correction;
        private int updates;

        public Workspace(int size) {
            gains = new double[MOST_UPDATES][size];
            correction = new double[size];
        }
    }

    /** The owner propagates the state itself. */
    public final double[] x;

    private final double[][] p;
    private final int size;
    private final Workspace work;
    private final Journal journal;

    public Kalman(Workspace work, Journal journal) {
        this.work = work;
        this.journal = journal;
        size = work.correction.length;
        x = new double[size];
        p = new double[size][size];
    }

    public void copyFrom(Kalman other) {
        System.arraycopy(other.x, 0, x, 0, size);
        for (int i = 0; i < size; i++) {
            System.arraycopy(other.p[i], 0, p[i], 0, size);
        }
        journal.onCopy(other.journal);
    }

    public Journal journal() {
        return journal;
    }

    public Vec3 read(int first, Vec3 out) {
        return out.set(x[first], x[first + 1], x[first + 2]);
    }

    public void write(int first, Vec3 value) {
        x[first] = value.x;
        x[first + 1] = value.y;
        x[first + 2] = value.z;
    }

    /** The sum of the variances of {@code count} states. */
    public double variance(int first, int count) {
        double sum = 0;
        for (int i = first; i < first + count; i++) {
            sum += p[i][i];
        }
        return sum;
    }

    /** The variance of a row's sum, after the updates so far. */
    public double variance(Jacobian row) {
        double sum = 0;
        for (int k = 0; k < row.terms(); k++) {
            sum += row.weight(k) * row.dot(p[row.state(k)]);
        }
        for (int u = 0; u < work.updates; u++) {
            double explained = row.dot(work.gains[u]);
            sum -= explained * explained;
        }
        return Math.max(0, sum);
    }

    /** Starts a row. There is only the one, so it must be used before the next is started. */
    public Jacobian row() {
        return work.row.clear();
    }

    /** Adds that variance to each of {@code count} states. */
    public void addNoise(int first, int count, double variance) {
        for (int i = first; i < first + count; i++) {
            p[i][i] += variance;
        }
    }

    /** Adds noise that moves all of the row's states together, each by its weight. */
    public void addNoise(Jacobian row, double variance) {
        for (int a = 0; a < row.terms(); a++) {
            double[] target = p[row.state(a)];
            for (int b = 0; b < row.terms(); b++) {
                target[row.state(b)] += row.weight(a) * row.weight(b) * variance;
            }
        }
    }

    /** Adds a symmetric 3×3 covariance, given by rows, to one block. */
    void addNoise(int first, double[] covariance, double factor) {
        for (int i = 0; i < 9; i++) {
            p[first + i / 3][first + i % 3] += factor * covariance[i];
        }
    }

    /** Gives each of {@code count} states that value and variance, and no tie to any other. */
    public void reset(int first, int count, double value, double variance) {
        for (int i = first; i < first + count; i++) {
            for (int j = 0; j < size; j++) {
                p[i][j] = p[j][i] = 0;
            }
            // To a smoother it is a transition that wipes the error out.
            journal.onTransition(work.pair.set(i, i, 0, 0, 0, 0));
            x[i] = value;
            p[i][i] = variance;
        }
    }

    /** P ← F P Fᵀ, for a transition that changes only the first {@code moving} states. */
    public void propagate(Transition transition, int moving) {
        // Each row of the symmetric P is also a column, so this gives P Fᵀ.
        for (int i = 0; i < size; i++) {
            transition.apply(p[i]);
        }
        for (int i = 0; i < moving; i++) {
            double[] row = p[i];
            for (int j = i + 1; j < size; j++) {
                double mirrored = p[j][i];
                p[j][i] = j < moving ? row[j] : mirrored;
                row[j] = mirrored;
            }
        }
        for (int i = 0; i < moving; i++) {
            transition.apply(p[i]);
        }
        mirror(moving);
        journal.onTransition(transition);
    }

    private void propagate(PairTransition pair) {
        double[] first = p[pair.first];
        double[] second = p[pair.second];
        for (int i = 0; i < size; i++) {
            pair.apply(p[i]);
        }
        double firstSecond = first[pair.second];
        first[pair.second] = second[pair.first];
        second[pair.first] = firstSecond;
        pair.apply(first);
        if (pair.first != pair.second) {
            pair.apply(second);
        }
        for (int i = 0; i < size; i++) {
            if (i != pair.first && i != pair.second) {
                first[i] = p[i][pair.first];
                second[i] = p[i][pair.second];
            }
        }
        first[pair.second] = second[pair.first];
        journal.onTransition(pair);
    }

    /** The error of one state gains a multiple of another's. */
    public void couple(int target, int source, double factor) {
        propagate(work.pair.set(target, source, 1, factor, 0, 1));
    }

    /** Turns a pair of states, and their errors, as a quaternion about z turns x and y. */
    public void rotate(int first, Quat turn) {
        double cosine = turn.w * turn.w - turn.z * turn.z;
        double sine = 2 * turn.w * turn.z;
        propagate(work.pair.set(first, first + 1, cosine, -sine, sine, cosine));
        work.pair.apply(x);
    }

    /** What is left of an innovation, which is measured less predicted, after the updates so far. */
    public double remaining(Jacobian row, double innovation) {
        return innovation - row.dot(work.correction);
    }

    /** Fuses a measurement of the row, and adds it to the fit, if there is one. */
    public void update(Jacobian row, double innovation, double noiseVariance, @Nullable Innovations fit) {
        if (work.updates == Workspace.MOST_UPDATES) {
            throw new IllegalStateException("at most " + Workspace.MOST_UPDATES + " updates may wait for a commit");
        }
        double[] gain = work.gains[work.updates];
        Arrays.fill(gain, 0);
        for (int k = 0; k < row.terms(); k++) {
            addScaled(gain, p[row.state(k)], row.weight(k));
        }
        for (int u = 0; u < work.updates; u++) {
            addScaled(gain, work.gains[u], -row.dot(work.gains[u]));
        }
        double variance = noiseVariance + Math.max(0, row.dot(gain));
        double sigma = Math.sqrt(variance);
        double inverse = 1 / sigma;
        double left = remaining(row, innovation);
        for (int i = 0; i < size; i++) {
            gain[i] *= inverse;
        }
        addScaled(work.correction, gain, left * inverse);
        work.updates++;
        journal.onUpdate(row, gain, left * inverse, sigma);
        if (fit != null) {
            fit.add(left, variance);
        }
    }

    /** Measures one state directly. */
    public void observe(int state, double value, double noiseVariance, @Nullable Innovations fit) {
        update(row().plus(state, 1), value - x[state], noiseVariance, fit);
    }

    /** Applies the updates: x gains their correction, and P loses the square of each gain. */
    public void commit() {
        for (; work.updates % 4 != 0; work.updates++) {
            Arrays.fill(work.gains[work.updates], 0);
        }
        for (int u = 0; u < work.updates; u += 4) {
            subtractSquares(work.gains[u], work.gains[u + 1], work.gains[u + 2], work.gains[u + 3]);
        }
        addScaled(x, work.correction, 1);
        Arrays.fill(work.correction, 0);
        work.updates = 0;
    }

    /** Whether its state and its variances are all numbers. */
    public boolean isFinite() {
        double sum = 0;
        for (int i = 0; i < size; i++) {
            sum += x[i] + p[i][i];
        }
        return Double.isFinite(sum);
    }

    /** Notes for a smoother that a correction is complete. */
    public void mark(Quat attitude) {
        journal.onMark(x, p, attitude);
    }

    /** Whole rows vectorise well, and cost less than half of each and a mirror. The result is symmetric to the bit. */
    private void subtractSquares(double[] a, double[] b, double[] c, double[] d) {
        for (int i = 0; i < size; i++) {
            double[] row = p[i];
            double ai = a[i];
            double bi = b[i];
            double ci = c[i];
            double di = d[i];
            if (ai == 0 && bi == 0 && ci == 0 && di == 0) {
                // The state of an aid that is not there.
                continue;
            }
            for (int j = 0; j < row.length; j++) {
                row[j] -= ai * a[j] + bi * b[j] + (ci * c[j] + di * d[j]);
            }
        }
    }

    /** Copies the lower triangle of the first {@code count} rows to the upper. */
    private void mirror(int count) {
        for (int i = 1; i < count; i++) {
            double[] row = p[i];
            for (int j = 0; j < i; j++) {
                p[j][i] = row[j];
            }
        }
    }

    private static void addScaled(double[] target, double[] source, double factor) {
        for (int i = 0; i < target.length; i++) {
            target[i] += factor * source[i];
        }
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("state", x);
        for (int i = 0; i < size; i++) {
            for (int j = 0; j <= i; j++) {
                p[i][j] = state.value("covariance", p[i][j]);
            }
        }
        mirror(size);
    }
}
