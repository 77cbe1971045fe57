package dev.plumbline.estimation;

/** The correction that removes the integrator's drift. */
public enum Filter {
    /** The textbook fixed gains with a bias integral. It takes the accelerometer for gravity. */
    CLASSIC
}
