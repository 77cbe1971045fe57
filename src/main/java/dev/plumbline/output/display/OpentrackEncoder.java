package dev.plumbline.output.display;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.output.DisplayEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Six little-endian doubles: no position, then yaw, pitch and roll from the centre pose. It has no failure mark. */
public final class OpentrackEncoder implements DisplayEncoder {
    private static final int ANGLES = 24;

    private final byte[] bytes = new byte[48];
    private final ByteBuffer datagram = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final FrameView view = FrameView.aviation();
    private final Quat centreFromNed = new Quat();
    private final Quat pose = new Quat();
    private boolean centreWanted;

    @Override
    public boolean recentre() {
        centreWanted = true;
        return true;
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (!e.status().isUsable()) {
            return;
        }
        if (centreWanted) {
            centreWanted = false;
            centreFromNed.set(e.nedFromBody).invert();
        }
        view.show(pose.setProduct(centreFromNed, e.nedFromBody));
        datagram.position(ANGLES).putDouble(Angle.differenceDegrees(0, view.yawDegrees));
        datagram.putDouble(view.pitchDegrees).putDouble(view.rollDegrees);
        out.send(bytes, bytes.length);
    }
}
