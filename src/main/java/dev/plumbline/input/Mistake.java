package dev.plumbline.input;

/** An error in the firmware of a sender, which no cable or baud rate will cure. */
public enum Mistake {
    NO_BOARD_FRAME("samples come, but no board frame gives their scales; the firmware must send one (type 0x11) "
            + "twice a second, with state 0 and the same setup number as its samples"),
    MILLISECONDS("the samples' clock counts milliseconds, and is being read as such; the firmware must send "
            + "microseconds, such as micros()"),
    CONSTANT_SEQUENCE("the samples' sequence number never changes, so lost frames go unnoticed; the firmware must "
            + "add one for each sample"),
    PRESSURE_UNIT("skipped a pressure that no barometer could read; the firmware must send pascals, not hectopascals"),
    POSITION_UNIT("skipped a position that is not on Earth; the firmware must send degrees times 10,000,000, "
            + "with longitude from -180 to 180");

    private final String words;

    Mistake(String words) {
        this.words = words;
    }

    /** The cause and the cure. */
    public String words() {
        return words;
    }
}
