package dev.plumbline.input;

/** Why part of the input gave no sample. */
public enum InputFault {
    BAD_FRAME("damaged frame"),
    LOST_FRAME("missing frame"),
    UNSCALED_FRAME("unscaled frame"),
    UNKNOWN_VERSION("newer-version frame"),
    MALFORMED_ROW("malformed row"),
    BAD_VALUE("impossible reading"),
    BAD_TIME("mistimed sample"),
    FOREIGN_DATAGRAM("foreign datagram"),
    DAMAGED_RECORDING("damaged stretch");

    private final String noun;

    InputFault(String noun) {
        this.noun = noun;
    }

    /** In the singular, for summaries. */
    public String noun() {
        return noun;
    }
}
