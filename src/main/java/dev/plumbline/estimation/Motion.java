package dev.plumbline.estimation;

/**
 * What the board is likely to be attached to. It is mostly a prior: the right one helps a start in motion to settle
 * sooner, and a wrong one is soon outweighed. It also says whether airspeed is used. Later releases may add more.
 */
public enum Motion {
    /** A hand, head, gimbal or hovering copter. Airspeed is ignored. */
    FREE,
    /** An aircraft, which is likely to be going fast along the body's x axis. */
    AIRCRAFT,
    /** A car or other wheeled vehicle, likewise. Airspeed is ignored. */
    GROUND,
    /** A boat, which goes slowly along the body's x axis. Airspeed is ignored. */
    BOAT,
    /** Anything. */
    AUTO
}
