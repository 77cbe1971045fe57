package dev.plumbline.estimation;

/** What the board is attached to, and so which velocities to expect. A wrong choice shows as a model misfit. */
public enum Motion {
    /** A hand, head, gimbal or hovering copter: it stays about where it is. */
    FREE,
    /** A fixed-wing aircraft: it moves through the air nose first, at an angle of attack. */
    AIRCRAFT,
    /** A car or boat: it moves along its length, forwards or backwards. */
    GROUND
}
