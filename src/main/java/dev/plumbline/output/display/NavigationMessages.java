package dev.plumbline.output.display;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.framing.FixTypes;
import dev.plumbline.framing.MavlinkMessage;
import dev.plumbline.framing.MavlinkWriter;
import dev.plumbline.geometry.Angle;
import dev.plumbline.imu.event.GnssFix;
import java.nio.ByteBuffer;

/**
 * GPS_RAW_INT, GLOBAL_POSITION_INT and VFR_HUD. Each begins when there is first something for it. Ground stations keep
 * the last value, so the first and the last then go on, with "no fix" and NaN for what has been lost.
 */
final class NavigationMessages {
    private static final short UNKNOWN = (short) 0xFFFF;

    private final MavlinkWriter writer;
    private boolean hadFix;
    private boolean hadHud;

    /** The first altitude, which stands for home's. */
    private double homeAltitude = Double.NaN;

    NavigationMessages(MavlinkWriter writer) {
        this.writer = writer;
    }

    void send(Estimate e, Datagrams out) {
        Instruments shown = e.instruments;
        GnssFix fix = shown.fix;
        boolean north = e.shownReference() == HeadingReference.TRUE || e.shownReference() == HeadingReference.MAGNETIC;
        double heading = e.status().isUsable() && north ? e.yawDegrees() : Double.NaN;
        hadFix |= fix.hasPosition();
        hadHud |= fix.hasVelocity() || fix.hasAltitude() || !Double.isNaN(shown.airspeed) || !Double.isNaN(shown.climb);
        if (hadFix) {
            sendReceiver(e, fix, out);
        }
        if (fix.hasPosition() && fix.hasAltitude()) {
            sendPosition(e, fix, heading, out);
        }
        if (hadHud) {
            writer.payload()
                    .putFloat((float) shown.indicatedAirspeed())
                    .putFloat((float) fix.groundSpeed())
                    .putFloat((float) fix.altitude())
                    .putFloat((float) shown.climb)
                    .putShort(steps(heading, 1))
                    .putShort((short) 0);
            writer.send(MavlinkMessage.VFR_HUD, out);
        }
    }

    private void sendReceiver(Estimate e, GnssFix fix, Datagrams out) {
        putPlace(fix, writer.payload().putLong(Math.round(1e6 * (Double.isNaN(fix.utc()) ? e.time : fix.utc()))))
                .putShort(hundredths(fix.hdop()))
                .putShort(UNKNOWN)
                .putShort(hundredths(fix.groundSpeed()))
                .putShort(steps(Math.toDegrees(fix.track()), 100))
                .put((byte) FixTypes.of(fix))
                .put((byte) (Double.isNaN(fix.satellites()) ? 255 : (int) fix.satellites()));
        writer.send(MavlinkMessage.GPS_RAW_INT, out);
    }

    /** The message has no mark for an unknown velocity, which goes as zero. */
    private void sendPosition(Estimate e, GnssFix fix, double heading, Datagrams out) {
        homeAltitude = Double.isNaN(homeAltitude) ? fix.altitude() : homeAltitude;
        putPlace(fix, writer.payload().putInt((int) Math.round(e.time * 1000)))
                .putInt((int) Math.round(1000 * (fix.altitude() - homeAltitude)))
                .putShort(centimetres(fix.groundSpeed() * Math.cos(fix.track())))
                .putShort(centimetres(fix.groundSpeed() * Math.sin(fix.track())))
                .putShort(centimetres(-e.instruments.climb))
                .putShort(steps(heading, 100));
        writer.send(MavlinkMessage.GLOBAL_POSITION_INT, out);
    }

    /** NaN rounds to zero. */
    private static ByteBuffer putPlace(GnssFix fix, ByteBuffer payload) {
        return payload.putInt((int) Math.round(1e7 * Math.toDegrees(fix.latitude())))
                .putInt((int) Math.round(1e7 * Math.toDegrees(fix.longitude())))
                .putInt((int) Math.round(1000 * fix.altitude()));
    }

    private static short centimetres(double metres) {
        return (short) Math.max(-32_767, Math.min(32_767, Math.round(100 * metres)));
    }

    private static short hundredths(double value) {
        return value < 655 ? (short) Math.round(100 * value) : UNKNOWN;
    }

    private static short steps(double degrees, int inADegree) {
        return Double.isNaN(degrees) ? UNKNOWN : (short) Angle.roundedSteps(degrees, inADegree);
    }
}
