package dev.plumbline.estimation.filter;

/** How a filter's errors carry over one step: a linear map, F. */
public interface Transition {
    /** e ← F e. */
    void apply(double[] errors);

    /** A copy that later steps leave alone. */
    Transition copy();
}
