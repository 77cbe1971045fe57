package dev.plumbline.simulation;

import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import java.util.List;

/** Labelled poses, one after another, for checking a display's signs. It repeats. */
public final class TestPattern implements Trajectory {
    private record Pose(String label, double yaw, double pitch, double roll) {
        Quaternion attitude() {
            return EulerAngles.ofDegrees(EulerOrder.ZYX, yaw, pitch, roll).toQuaternion();
        }
    }

    private static final List<Pose> POSES = List.of(
            new Pose("level, heading north", 0, 0, 0),
            new Pose("30 degrees right bank, slip ball to the right", 0, 0, 30),
            new Pose("30 degrees left bank, slip ball to the left", 0, 0, -30),
            new Pose("10 degrees nose up", 0, 10, 0),
            new Pose("10 degrees nose down", 0, -10, 0),
            new Pose("heading east, after a turn to the right", 90, 0, 0),
            new Pose("heading south", 180, 0, 0),
            new Pose("heading west", 270, 0, 0),
            new Pose("heading west, 10 degrees nose down, 30 degrees right bank", 270, -10, 30));
    private static final double POSE_SECONDS = 6.5;
    private static final Ramps MOVE = Ramps.from(0).then(0, 1.5, 1);

    /** The pose that it is in, or moving to. */
    public String label(double t) {
        return POSES.get(step(t) % POSES.size()).label;
    }

    @Override
    public Quaternion attitude(double t) {
        int step = step(t);
        Quaternion from = POSES.get(Math.max(0, step - 1) % POSES.size()).attitude();
        return from.slerp(POSES.get(step % POSES.size()).attitude(), MOVE.at(t - step * POSE_SECONDS));
    }

    private static int step(double t) {
        return (int) (Math.max(0, t) / POSE_SECONDS);
    }
}
