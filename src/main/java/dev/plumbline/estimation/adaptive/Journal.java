package dev.plumbline.estimation.adaptive;

/** Hears each step that a {@link Kalman} takes, so that a smoother can retrace them. What it gets is lent, not given. */
public interface Journal {
    Journal NONE = new Journal() {};

    /** The errors of that many states went through this transition. */
    default void onTransition(Transition transition, int size) {}

    /** A measurement of the sum of {@code weights[k]} times state {@code states[k]} was fused with this gain. */
    default void onUpdate(
            int[] states, double[] weights, int count, double[] gain, double innovation, double innovationVariance) {}

    /** A correction is complete. */
    default void onEpoch(double[] state, double[][] covariance) {}

    /** The filter started afresh, so that nothing later says anything about what came before. */
    default void onRestart() {}
}
