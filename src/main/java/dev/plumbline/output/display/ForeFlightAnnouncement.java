package dev.plumbline.output.display;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.OptionalInt;

/** What ForeFlight broadcasts to find a receiver: {@code {"App":"ForeFlight","GDL90":{"port":4000}}}. */
public final class ForeFlightAnnouncement {
    public static final int PORT = 63_093;

    private ForeFlightAnnouncement() {}

    /** The port that it asks for; empty if the datagram is anything else. */
    public static OptionalInt port(byte[] datagram, int length) {
        boolean foreFlight = false;
        long port = 0;
        try (JsonParser parser = new JsonFactory().createParser(datagram, 0, length)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                String path = parser.getParsingContext().pathAsPointer().toString();
                if (token == JsonToken.VALUE_STRING && path.equals("/App")) {
                    foreFlight = parser.getText().equals("ForeFlight");
                } else if (token == JsonToken.VALUE_NUMBER_INT && path.equals("/GDL90/port")) {
                    port = parser.getLongValue();
                }
            }
        } catch (IOException e) {
            return OptionalInt.empty();
        }
        return foreFlight && port > 0 && port <= 65_535 ? OptionalInt.of((int) port) : OptionalInt.empty();
    }
}
