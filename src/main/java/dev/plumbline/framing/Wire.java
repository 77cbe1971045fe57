package dev.plumbline.framing;

/** The numbers of the wire protocol. */
public final class Wire {
    public static final int VERSION = 1;

    public static final int BOARD = 1;
    public static final int SIX_AXES = 2;
    public static final int NINE_AXES = 3;
    public static final int SPEEDS = 4;
    public static final int PRESSURE = 5;
    public static final int POSITION = 6;

    /** Lengths of a body, from its first byte and without its CRC. Later revisions may append fields. */
    public static final int BOARD_LENGTH = 47;

    /** Bits of the flags that may follow a board frame. */
    static final byte CHIPS_CLOCK = 1;

    static final byte SEPARATE_COMPASS = 2;

    public static final int SIX_AXES_LENGTH = 22;
    public static final int NINE_AXES_LENGTH = 28;
    public static final int SPEEDS_LENGTH = 7;
    public static final int PRESSURE_LENGTH = 5;
    public static final int POSITION_LENGTH = 25;

    static final int CRC_LENGTH = 4;
    public static final int LONGEST_STUFFED = 254;
    static final int CHIP_NAME_LENGTH = 16;
    public static final int NO_SPEED = 0xFFFF;
    public static final double CLOCK_MODULUS = 0x1p32;

    private Wire() {}

    static byte header(int type) {
        return (byte) (VERSION << 4 | type);
    }
}
