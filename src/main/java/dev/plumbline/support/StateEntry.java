package dev.plumbline.support;

/** The types of entry in saved state. The codes are stored, and never change. */
enum StateEntry {
    DOUBLE('d'),
    LONG('l'),
    INT('i'),
    BOOLEAN('z'),
    ENUM('e'),
    TEXT('t'),
    DOUBLES('D'),
    BYTES('B'),
    PART('{'),
    END('}');

    final byte code;

    StateEntry(char code) {
        this.code = (byte) code;
    }
}
