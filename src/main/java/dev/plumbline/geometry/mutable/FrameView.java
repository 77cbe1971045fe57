package dev.plumbline.geometry.mutable;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.Quaternion;

/**
 * An attitude as an output frame and Euler order show it: quaternion, matrix, and yaw, pitch and roll in degrees.
 *
 * <p>When the order has three different axes, yaw is the turn about the vertical, pitch about the lateral axis and
 * roll about the forward one, wherever they come in the order. When it repeats an axis they are the three turns in
 * sequence.
 */
public final class FrameView {
    public final Quat quaternion = new Quat();
    public double yawDegrees;
    public double pitchDegrees;
    public double rollDegrees;

    private final Quat worldFromNed;
    private final Quat bodyFromFrd;
    private final Quat frdFromBody;
    private final EulerOrder order;
    private final EulerSolver solver;
    private final Vec3 turns = new Vec3();
    private final Mat3 matrix = new Mat3();
    private final int yawTurn;
    private final int pitchTurn;

    public FrameView(Frame frame, EulerOrder order) {
        worldFromNed = Quat.of(frame.worldFromNed());
        bodyFromFrd = Quat.of(frame.bodyFromFrd());
        frdFromBody = Quat.of(frame.bodyFromFrd().inverse());
        this.order = order;
        solver = new EulerSolver(order.axis(0), order.axis(1), order.axis(2), order.intrinsic());
        yawTurn = order.repeatsAxis() ? 0 : order.axes().indexOf('z');
        pitchTurn = order.repeatsAxis() ? 1 : order.axes().indexOf(frame == Frame.RFU ? 'x' : 'y');
    }

    /** The view that displays expect. */
    public static FrameView aviation() {
        return new FrameView(Frame.NED, EulerOrder.ZYX);
    }

    public FrameView show(Quat nedFromFrd) {
        quaternion.setProduct(worldFromNed, nedFromFrd).multiply(frdFromBody);
        solver.solve(quaternion.w, quaternion.x, quaternion.y, quaternion.z);
        turns.set(solver.first, solver.second, solver.third);
        yawDegrees = Angle.normalizeDegrees(Math.toDegrees(turns.get(yawTurn)));
        pitchDegrees = Math.toDegrees(turns.get(pitchTurn));
        rollDegrees = Math.toDegrees(turns.get(3 - yawTurn - pitchTurn));
        return this;
    }

    /** The other way: the rotation, in this frame, that has these angles in radians. */
    public Quaternion rotation(double yaw, double pitch, double roll) {
        double[] inOrder = {roll, roll, roll};
        inOrder[yawTurn] = yaw;
        inOrder[pitchTurn] = pitch;
        return new EulerAngles(order, inOrder[0], inOrder[1], inOrder[2]).toQuaternion();
    }

    public boolean gimbalLock() {
        return solver.gimbalLock;
    }

    /** The direction-cosine matrix of the attitude last shown, valid until the next call. */
    public Mat3 matrix() {
        return matrix.set(quaternion);
    }

    /** Writes a forward-right-down vector into {@code out} in this frame's body axes. */
    public Vec3 inBodyAxes(Vec3 frd, Vec3 out) {
        return out.set(frd).rotate(bodyFromFrd);
    }
}
