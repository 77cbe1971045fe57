package dev.plumbline.estimation;

import dev.plumbline.geometry.Vector3;

/**
 * What is worth keeping about a board from one run to the next, in the vehicle's axes: rad/s and µT, each with its
 * standard deviation.
 *
 * @param confirmed whether the bias has been borne out. One steady spell may have been a turn instead of rest.
 */
public record Learned(Vector3 gyroBias, double biasSigma, boolean confirmed, Vector3 hardIron, Vector3 hardIronSigma) {
    public Learned {
        if (!(biasSigma >= 0
                && Double.isFinite(biasSigma + gyroBias.norm() + hardIron.norm() + hardIronSigma.norm()))) {
            throw new IllegalArgumentException("what was learned must be finite numbers, and a sigma zero or more");
        }
    }
}
