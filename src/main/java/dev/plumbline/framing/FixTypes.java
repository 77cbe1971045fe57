package dev.plumbline.framing;

import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import java.util.List;

/** MAVLink's GPS_FIX_TYPE. */
public final class FixTypes {
    static final int NO_FIX = 1;

    private static final int FIRST = 2;
    private static final List<FixQuality> KINDS = List.of(
            FixQuality.FIX_2D, FixQuality.FIX_3D, FixQuality.DIFFERENTIAL, FixQuality.RTK_FLOAT, FixQuality.RTK_FIXED);

    private FixTypes() {}

    public static FixQuality quality(int type) {
        return type - FIRST < KINDS.size() ? KINDS.get(type - FIRST) : FixQuality.FIX_3D;
    }

    public static int of(GnssFix fix) {
        if (!fix.hasPosition()) {
            return NO_FIX;
        }
        return fix.hasAltitude() ? FIRST + Math.max(1, KINDS.indexOf(fix.quality())) : FIRST;
    }
}
