package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;

/** Predicts, smooths and rate-limits one display's attitude, on the quaternion, so that no angle can jump. */
final class Shaper {
    private final Shaping shaping;
    private final boolean idle;
    private final Estimate shaped = new Estimate();
    private final Quat shown = new Quat();
    private final Quat wanted = new Quat();
    private final Quat step = new Quat();
    private double lastTime = Double.NaN;

    Shaper(Shaping shaping) {
        this.shaping = shaping;
        idle = shaping.equals(Shaping.NONE);
    }

    /** The result is valid until the next call. */
    Estimate shape(Estimate estimate) {
        if (idle || !estimate.status().isUsable()) {
            // After a failure the picture starts from the truth, not from where it was.
            lastTime = Double.NaN;
            return estimate;
        }
        double ahead = shaping.predictSeconds();
        Vec3 rate = estimate.rate;
        wanted.setProduct(estimate.nedFromBody, step.setRotationVector(rate.x * ahead, rate.y * ahead, rate.z * ahead));
        double seconds = estimate.time - lastTime;
        lastTime = estimate.time;
        if (seconds > 0) {
            double share = shaping.smoothSeconds() == 0 ? 1 : 1 - Math.exp(-seconds / shaping.smoothSeconds());
            shown.turnTowards(step.set(shown).slerp(wanted, share), shaping.limitRadiansPerSecond() * seconds);
        } else if (seconds != 0) {
            shown.set(wanted);
        }
        shaped.copyFrom(estimate).nedFromBody.set(shown);
        return shaped;
    }
}
