package dev.plumbline.estimation.filter;

import dev.plumbline.geometry.mutable.Quat;

/** Hears each step that a {@link Kalman} takes, so that a smoother can retrace them. What it gets is overwritten later. */
public interface Journal {
    Journal NONE = new Journal() {};

    default void onTransition(Transition transition) {}

    /**
     * A measurement of that row was fused. With s the innovation's standard deviation, {@code gain} is P h / s and
     * {@code normalised} the innovation over s.
     */
    default void onUpdate(Jacobian row, double[] gain, double normalised, double sigma) {}

    /** A correction is complete. The attitude is the one that the filter's errors are measured from. */
    default void onMark(double[] state, double[][] covariance, Quat attitude) {}

    /** The filter started afresh, so that nothing later says anything about what came before. */
    default void onRestart() {}

    /** The filter became a copy of the one that has that journal, and so shares its past. */
    default void onCopy(Journal source) {}
}
