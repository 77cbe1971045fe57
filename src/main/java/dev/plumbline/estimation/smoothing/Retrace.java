package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.filter.Jacobian;
import dev.plumbline.estimation.filter.Transition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs back over a Kalman filter's steps, to find what later measurements say of earlier errors.
 *
 * <p>This is the modified Bryson-Frazier smoother, which equals Rauch-Tung-Striebel's but needs no matrix inverse and
 * stores no whole covariance. It carries an adjoint vector λ and its covariance Λ backwards; at a mark with covariance
 * P the correction is P λ and the smoothed covariance P − P Λ P.
 */
final class Retrace {
    private final int size;
    private double[] adjoint;
    private double[][] information;

    private Retrace(int size) {
        this.size = size;
        adjoint = new double[size];
        information = new double[size][size];
    }

    /** Fills in each mark back to that number from the steps after it, and lets go of the rest. Returns them, oldest first. */
    static List<Lineage.Mark> runBack(Lineage.@Nullable Link last, long oldest) {
        List<Lineage.Mark> marks = new ArrayList<>();
        Retrace pass = null;
        for (Lineage.Link link = last; link != null; link = link.before) {
            if (link.event instanceof Lineage.Mark mark) {
                pass = pass == null ? new Retrace(mark.rows[0].length) : pass;
                pass.smooth(mark);
                marks.add(mark);
                link.before = mark.number < oldest ? null : link.before;
            } else if (link.event instanceof Lineage.Restart) {
                pass = null;
            } else if (pass != null && link.event instanceof Lineage.Update update) {
                pass.undo(update);
            } else if (pass != null && link.event instanceof Lineage.Propagation change) {
                pass.undo(change.transition());
            }
        }
        Collections.reverse(marks);
        return marks;
    }

    /** λ ← Fᵀ λ and Λ ← Fᵀ Λ F. */
    private void undo(Transition transition) {
        double[][] columns = new double[size][size];
        for (int i = 0; i < size; i++) {
            columns[i][i] = 1;
            transition.apply(columns[i]);
            columns[i][i] -= 1;
        }
        adjoint = transposedTimes(columns, new double[][] {adjoint})[0];
        information = transposedTimes(columns, transposed(transposedTimes(columns, information)));
    }

    /** Fᵀ times each vector, where {@code columns} are those of F − I, which is mostly zeros. */
    private double[][] transposedTimes(double[][] columns, double[][] vectors) {
        double[][] products = Stream.of(vectors).map(double[]::clone).toArray(double[][]::new);
        for (int source = 0; source < size; source++) {
            for (int target = 0; target < size; target++) {
                double factor = columns[source][target];
                for (int v = 0; factor != 0 && v < vectors.length; v++) {
                    products[v][source] += factor * vectors[v][target];
                }
            }
        }
        return products;
    }

    private double[][] transposed(double[][] matrix) {
        double[][] result = new double[size][size];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                result[i][j] = matrix[j][i];
            }
        }
        return result;
    }

    /** With h scaled by the innovation's sigma: λ ← h y + Cᵀ λ and Λ ← h hᵀ + Cᵀ Λ C, where C = I − gain hᵀ. */
    private void undo(Lineage.Update u) {
        Jacobian row = u.row();
        double pull = u.normalised() - dot(u.gain(), adjoint);
        double[] spread = times(u.gain());
        double both = dot(u.gain(), spread) + 1;
        for (int a = 0; a < row.terms(); a++) {
            int state = row.state(a);
            double weight = row.weight(a) / u.sigma();
            adjoint[state] += weight * pull;
            for (int i = 0; i < size; i++) {
                information[state][i] -= weight * spread[i];
                information[i][state] -= weight * spread[i];
            }
            for (int b = 0; b < row.terms(); b++) {
                information[state][row.state(b)] += weight * row.weight(b) / u.sigma() * both;
            }
        }
    }

    private void smooth(Lineage.Mark mark) {
        mark.correction.set(dot(mark.rows[0], adjoint), dot(mark.rows[1], adjoint), dot(mark.rows[2], adjoint));
        for (int i = 0; i < Lineage.KEPT; i++) {
            double[] spread = times(mark.rows[i]);
            for (int j = 0; j < Lineage.KEPT; j++) {
                mark.covariance[i][j] = mark.rows[i][j] - dot(mark.rows[j], spread);
            }
        }
    }

    /** Λ times a vector. */
    private double[] times(double[] vector) {
        return Stream.of(information).mapToDouble(row -> dot(row, vector)).toArray();
    }

    private static double dot(double[] a, double[] b) {
        double sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }
}
