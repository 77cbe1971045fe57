package dev.plumbline.estimation.core;

import dev.plumbline.estimation.Status;
import dev.plumbline.geometry.Vector3;
import java.util.Optional;

/**
 * What is worth keeping about a board from one run to the next, in the vehicle's axes: rad/s and µT, each with its
 * standard deviation.
 *
 * @param confirmed whether the bias has been borne out. One steady spell may have been a turn instead of rest.
 */
public record Learned(Vector3 gyroBias, double biasSigma, boolean confirmed, Vector3 hardIron, Vector3 hardIronSigma) {
    /** Only a bias that is known better than this, in rad/s, is worth a later start. */
    private static final double KNOWN_BIAS = Math.toRadians(0.15);

    /** Values that come with no word of how well they were known. The hard iron may have been a passing magnet. */
    public static Learned unconfirmed(Vector3 gyroBias, Vector3 hardIron) {
        double sigma = hardIron.norm() / 2;
        return new Learned(gyroBias, KNOWN_BIAS, false, hardIron, new Vector3(sigma, sigma, sigma));
    }

    /** Empty unless the estimate is sound. */
    public static Optional<Learned> from(Estimate e) {
        return e.status() == Status.OK && e.biasSigma < KNOWN_BIAS
                ? Optional.of(new Learned(
                        e.bias.toVector(),
                        e.biasSigma,
                        e.biasConfirmed,
                        e.hardIron.toVector(),
                        e.hardIronSigma.toVector()))
                : Optional.empty();
    }
}
