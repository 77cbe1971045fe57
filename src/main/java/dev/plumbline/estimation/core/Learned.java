package dev.plumbline.estimation.core;

import dev.plumbline.estimation.Status;
import dev.plumbline.geometry.Vector3;
import java.util.Optional;

/** What is worth keeping about a board from one run to the next, in the vehicle's axes: rad/s and µT. */
public record Learned(Vector3 gyroBias, Vector3 hardIron) {
    /** Only a bias that is known better than this, in rad/s, is worth a later start. */
    private static final double KNOWN_BIAS = Math.toRadians(0.15);

    /** Empty unless the estimate is sound. */
    public static Optional<Learned> from(Estimate estimate) {
        return estimate.status() == Status.OK && estimate.biasSigma < KNOWN_BIAS
                ? Optional.of(new Learned(estimate.bias.toVector(), estimate.hardIron.toVector()))
                : Optional.empty();
    }
}
