package dev.plumbline.imu.event;

/** How good a position is, as its receiver says. */
public enum FixQuality {
    /** The receiver did not say. */
    UNKNOWN,
    /** No altitude. */
    FIX_2D,
    FIX_3D,
    /** Corrected by SBAS or a beacon. */
    DIFFERENTIAL,
    RTK_FLOAT,
    RTK_FIXED
}
