package dev.plumbline.estimation.strapdown;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;

/** The attitude that one accelerometer reading implies. */
public final class Levelling {
    private final Vec3 up = new Vec3();
    private final Quat turn = new Quat();

    /** Sets yaw to zero, and pitch and roll so that the force points up. Any pose works, upside down included. */
    public void level(Quat attitude, Vec3 force) {
        double pitch = StrictMath.atan2(force.x, Math.sqrt(force.y * force.y + force.z * force.z));
        double roll = StrictMath.atan2(0 - force.y, 0 - force.z);
        attitude.setRotationVector(0, pitch, 0).multiply(turn.setRotationVector(roll, 0, 0));
    }

    /** Tilts the attitude by the least turn that makes the force point up, which leaves heading alone. */
    public void relevel(Quat attitude, Vec3 force) {
        up.set(force).rotate(attitude);
        double across = Math.sqrt(up.x * up.x + up.y * up.y);
        double angle = StrictMath.atan2(across, 0 - up.z);
        if (across > 0) {
            turn.setRotationVector(-up.y / across * angle, up.x / across * angle, 0);
        } else {
            turn.setRotationVector(angle, 0, 0);
        }
        attitude.premultiply(turn);
    }
}
