package dev.plumbline.estimation;

/** The correction that removes the integrator's drift. */
public enum Filter {
    /** A bank of Kalman filters that weighs several explanations of the motion and of the sensor's errors. */
    ADAPTIVE,
    /** The textbook fixed gains with a bias integral. It takes the accelerometer for gravity. */
    CLASSIC
}
