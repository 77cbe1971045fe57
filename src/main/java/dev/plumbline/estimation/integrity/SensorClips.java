package dev.plumbline.estimation.integrity;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Watches the three axes of one sensor for clipping. */
final class SensorClips implements Stateful {
    /** A clipped reading stays a reason for this long, so that a display has time to show it. */
    private static final double REASON_SECONDS = 0.5;

    /** Of this sample itself; the reason outlasts it. */
    boolean clipped;

    /** What to add to this sample, in the sensor's axes, for a peak that has just ended. */
    final Vec3 restored = new Vec3();

    /** The square of what this spell has cut off so far, and how much of that this sample added. */
    double lostSquared;

    double newlyLostSquared;

    private final ClipWatch x;
    private final ClipWatch y;
    private final ClipWatch z;
    private double sinceClipped = REASON_SECONDS;

    SensorClips(double leastRange) {
        x = new ClipWatch(leastRange);
        y = new ClipWatch(leastRange);
        z = new ClipWatch(leastRange);
    }

    /** {@code marked} is the input's own word that the sensor is clipped; {@code held} that it repeats a whole reading. */
    void watch(double rx, double ry, double rz, double seconds, boolean marked, boolean held) {
        double most = marked ? Math.max(Math.abs(rx), Math.max(Math.abs(ry), Math.abs(rz))) : -1;
        boolean active = x.watch(rx, seconds, Math.abs(rx) == most, held);
        active |= y.watch(ry, seconds, Math.abs(ry) == most, held);
        active |= z.watch(rz, seconds, Math.abs(rz) == most, held);
        if (active || lostSquared > 0) {
            double before = lostSquared;
            lostSquared = x.lost * x.lost + y.lost * y.lost + z.lost * z.lost;
            newlyLostSquared = Math.max(0, lostSquared - before);
            restored.set(x.restored, y.restored, z.restored);
        }
        clipped = x.clipped || y.clipped || z.clipped;
        sinceClipped = clipped || lostSquared > 0 ? 0 : sinceClipped + seconds;
    }

    boolean isRecent() {
        return sinceClipped < REASON_SECONDS;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("x", x);
        state.part("y", y);
        state.part("z", z);
        state.part("restored", restored);
        lostSquared = state.value("lost squared", lostSquared);
        newlyLostSquared = state.value("newly lost squared", newlyLostSquared);
        sinceClipped = state.value("since clipped", sinceClipped);
    }
}
