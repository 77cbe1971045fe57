package dev.plumbline.estimation.adaptive;

/** How a filter's errors carry over one step: a linear map, F, that changes only the moving states. */
public interface Transition {
    /** e ← F e. */
    void apply(double[] errors);
}
