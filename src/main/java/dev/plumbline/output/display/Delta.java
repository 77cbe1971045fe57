package dev.plumbline.output.display;

import dev.plumbline.framing.Datagrams;
import dev.plumbline.support.Ascii;

/**
 * Writes one delta, as a line of JSON. It names no vessel and no time, so the server takes it as its own vessel's and
 * stamps it on arrival: the host's clock may be wrong.
 */
final class Delta {
    private final Ascii text = new Ascii(768);

    /** Begins an entry. The caller writes its value to the text that this returns. */
    Ascii value(String path) {
        text.add(text.length() == 0 ? "{\"updates\":[{\"$source\":\"plumbline\",\"values\":[" : "},");
        return text.add("{\"path\":\"").add(path).add("\",\"value\":");
    }

    /** Sends the entries, if there are any, and starts afresh. */
    void send(Datagrams out) {
        if (text.length() > 0) {
            out.send(text.add("}]}]}\n"));
            text.clear();
        }
    }
}
