package dev.plumbline.estimation;

/** The correction that removes the integrator's drift. */
public enum Filter {
    /** Gains scheduled by a covariance, corrected in the velocity domain against a {@link Motion} model. */
    ADAPTIVE,
    /** The textbook fixed gains with a bias integral. It takes the accelerometer for gravity. */
    CLASSIC
}
