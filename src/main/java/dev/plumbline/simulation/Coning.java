package dev.plumbline.simulation;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;

/**
 * The body's z axis sweeps a cone while the body gains no net turn: the classic test of an attitude integrator.
 *
 * @param halfAngle of the cone, radians
 * @param hertz sweeps a second
 */
public record Coning(double halfAngle, double hertz) implements Trajectory {
    @Override
    public Quaternion attitude(double t) {
        double phase = 2 * Math.PI * hertz * t;
        return Quaternion.about(new Vector3(Math.cos(phase), Math.sin(phase), 0), halfAngle);
    }
}
