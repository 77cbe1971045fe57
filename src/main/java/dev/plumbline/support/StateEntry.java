package dev.plumbline.support;

import java.util.stream.Stream;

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

    static StateEntry of(byte code) {
        return Stream.of(values())
                .filter(type -> type.code == code)
                .findFirst()
                .orElseThrow(IllegalArgumentException::new);
    }
}
