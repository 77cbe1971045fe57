package dev.plumbline.output.file;

import dev.plumbline.support.Ascii;
import java.io.StringWriter;
import java.time.Instant;
import java.util.function.Consumer;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Writes GPX or KML as it goes, and spells their values. */
final class Xml {
    private interface Writing {
        void take() throws XMLStreamException;
    }

    private final StringWriter text = new StringWriter();
    private final Consumer<String> out;
    private final XMLStreamWriter writer;

    Xml(Consumer<String> out) {
        this.out = out;
        try {
            writer = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
    }

    Xml declaration() {
        return take(() -> writer.writeStartDocument("UTF-8", "1.0")).line();
    }

    /** The attributes are names and values in turn. */
    Xml open(String name, String... attributes) {
        return take(() -> {
            writer.writeStartElement(name);
            for (int i = 0; i < attributes.length; i += 2) {
                writer.writeAttribute(attributes[i], attributes[i + 1]);
            }
        });
    }

    /** A character that XML cannot hold at all becomes a question mark. */
    Xml element(String name, String value) {
        return open(name)
                .take(() -> writer.writeCharacters(value.replaceAll("[\\p{Cc}\\p{Cs}\\x{FFFE}\\x{FFFF}]", "?")))
                .close();
    }

    Xml close() {
        return take(writer::writeEndElement);
    }

    /** Ends a line, and hands it on. */
    Xml line() {
        take(() -> writer.writeCharacters("\n")).take(writer::flush);
        out.accept(text.toString());
        text.getBuffer().setLength(0);
        return this;
    }

    private Xml take(Writing writing) {
        try {
            writing.take();
            return this;
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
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
