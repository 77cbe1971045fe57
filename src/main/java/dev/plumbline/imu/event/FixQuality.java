package dev.plumbline.imu.event;

/** How good a position is, as its receiver says. Recordings keep the ordinal, so new kinds go at the end. */
public enum FixQuality {
    /** The receiver did not say. */
    UNKNOWN(""),
    /** No altitude. */
    FIX_2D("2d"),
    FIX_3D("3d"),
    /** Corrected by SBAS or a beacon. */
    DIFFERENTIAL("differential"),
    RTK_FLOAT("rtk_float"),
    RTK_FIXED("rtk_fixed");

    private final String word;

    FixQuality(String word) {
        this.word = word;
    }

    /** As the outputs spell it; empty for {@link #UNKNOWN}. */
    public String word() {
        return word;
    }
}
