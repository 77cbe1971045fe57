package dev.plumbline.output.file;

import dev.plumbline.support.Ascii;
import java.time.Instant;

/** Values as GPX and KML spell them. */
final class Xml {
    static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

    private Xml() {}

    /** For an element or an attribute. A character that XML cannot hold at all becomes a question mark. */
    static String text(String text) {
        return text.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    static String number(double value, int decimals) {
        return new Ascii(32).trimmed(value, decimals).toString();
    }

    /** A latitude or a longitude, to about a centimetre. */
    static String degrees(double radians) {
        return number(Math.toDegrees(radians), 7);
    }

    static String time(double unixSeconds) {
        return Instant.ofEpochMilli(Math.round(1000 * unixSeconds)).toString();
    }
}
