package dev.plumbline.estimation.filter;

import dev.plumbline.estimation.strapdown.Epoch;

/** How freely the motion may change, as densities of process noise, each per √s. Members of the bank differ in this. */
public interface Dynamics {
    boolean atRest();

    /** Of the body velocity along its axis of travel, m/s. */
    double along();

    /** Of the body velocity in any direction, as a share of the speed: changes of slip and angle of attack. */
    double across();

    /** Of the wind, m/s, level and vertical: any change of velocity that the body does not turn with. */
    double wind();

    double updraught();

    /** Of the excursion, m, when there is no agitation. */
    double wander();

    /** Not a density: how far the board may be from its path at any moment, m, when there is no agitation. */
    double stray();

    /** The mean square of the quick swings of velocity that it allows for in that epoch, (m/s)². */
    double agitation(Epoch epoch);

    /** What vibration that has aliased adds to the sensors' own noise: rad, and m/s. */
    double gyroShake();

    double accelShake();

    /** Of the pitot's scale, as a share of itself, beyond a sound one's. */
    double pitotDrift();

    /** A rotor's sideways speed per unit of drag force, in s; 0 where the body velocity does not follow the force. */
    double dragSeconds();
}
