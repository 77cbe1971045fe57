package dev.plumbline.calibration;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Statistics;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.hipparchus.exception.MathRuntimeException;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;
import org.hipparchus.linear.SingularValueDecomposition;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LeastSquaresBuilder;
import org.hipparchus.optim.nonlinear.vector.leastsquares.LevenbergMarquardtOptimizer;
import org.hipparchus.util.Pair;

/** Levenberg-Marquardt on residuals that are given as a function, with parameters of about unit size. */
final class LeastSquares {
    private static final double NUDGE = 1e-6;
    private static final int MOST_ROUNDS = 200;

    /** Residuals beyond this many robust standard deviations are outliers. */
    private static final double OUTLIER = 4 * 1.48;

    private LeastSquares() {}

    static double[] solve(double[] start, UnaryOperator<double[]> residuals) {
        try {
            return new LevenbergMarquardtOptimizer()
                    .withCostRelativeTolerance(1e-7)
                    .optimize(new LeastSquaresBuilder()
                            .start(start)
                            .target(new double[residuals.apply(start).length])
                            .model(point -> evaluate(point.toArray(), residuals))
                            .maxIterations(MOST_ROUNDS)
                            .maxEvaluations(MOST_ROUNDS)
                            .build())
                    .getPoint()
                    .toArray();
        } catch (MathRuntimeException e) {
            throw Failure.of("the fit does not settle; record again, turning the board slowly through more directions");
        }
    }

    /** Solves, drops the outliers, and solves again. There is one residual for each item. */
    static <T> double[] solveRobustly(double[] start, List<T> items, Function<double[], ToDoubleFunction<T>> residual) {
        double[] solution = start;
        for (int round = 0; round < 3; round++) {
            List<T> kept = items.size() < 3 * start.length ? items : inliers(items, residual.apply(solution));
            solution = solve(
                    solution, p -> kept.stream().mapToDouble(residual.apply(p)).toArray());
        }
        return solution;
    }

    static <T> List<T> inliers(List<T> items, ToDoubleFunction<T> residual) {
        double limit =
                OUTLIER * Statistics.median(items.stream().mapToDouble(residual).map(Math::abs));
        return items.stream()
                .filter(item -> Math.abs(residual.applyAsDouble(item)) <= limit)
                .toList();
    }

    /** How much the residuals move along the worst-seen direction of the parameters; near zero, they cannot be found. */
    static double leverage(double[] at, UnaryOperator<double[]> residuals) {
        RealMatrix jacobian = evaluate(at, residuals).getSecond();
        double[] values = new SingularValueDecomposition(jacobian).getSingularValues();
        return values.length < at.length ? 0 : values[at.length - 1];
    }

    private static Pair<RealVector, RealMatrix> evaluate(double[] at, UnaryOperator<double[]> residuals) {
        RealVector here = MatrixUtils.createRealVector(residuals.apply(at));
        RealMatrix jacobian = MatrixUtils.createRealMatrix(here.getDimension(), at.length);
        for (int k = 0; k < at.length; k++) {
            double[] nudged = at.clone();
            nudged[k] += NUDGE;
            jacobian.setColumnVector(
                    k,
                    MatrixUtils.createRealVector(residuals.apply(nudged))
                            .subtract(here)
                            .mapDivide(NUDGE));
        }
        return new Pair<>(here, jacobian);
    }

    /** Each item's error under a fit to the others, in up to five folds. */
    static <T, M> DoubleStream heldOut(List<T> items, Function<List<T>, M> fit, BiFunction<M, T, Double> error) {
        int folds = items.size() <= 40 ? items.size() : 5;
        return IntStream.range(0, folds).boxed().flatMapToDouble(fold -> {
            M model = fit.apply(IntStream.range(0, items.size())
                    .filter(i -> i % folds != fold)
                    .mapToObj(items::get)
                    .toList());
            return IntStream.range(0, items.size())
                    .filter(i -> i % folds == fold)
                    .mapToDouble(i -> error.apply(model, items.get(i)));
        });
    }
}
