package dev.plumbline.daemon;

import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the web server listens.
 *
 * @param endpoint null when it is off
 * @param asked whether the user named it; if not, a busy port is no reason to withhold attitude from displays
 * @param token what actions must present; null makes one up if the server is not on loopback
 * @param names those that it answers to, beside addresses and the machine's own
 */
public record HttpSettings(
        @Nullable Endpoint endpoint,
        boolean asked,
        @Nullable String token,
        List<String> names) {
    public static final int DEFAULT_PORT = 8750;
    public static final HttpSettings DEFAULT =
            new HttpSettings(new Endpoint(Endpoint.LOOPBACK, DEFAULT_PORT), false, null, List.of());
    public static final HttpSettings OFF = new HttpSettings(null, true, null, List.of());

    public HttpSettings withToken(String value) {
        if (!value.matches("[\\w-]{8,128}")) {
            throw new IllegalArgumentException("a token is 8 to 128 letters, digits, - or _");
        }
        return new HttpSettings(endpoint, asked, value, names);
    }

    public HttpSettings withName(String value) {
        if (!value.matches("[\\w.-]{1,253}")) {
            throw new IllegalArgumentException(
                    Words.quote(value) + " is not a host's name; give one such as horizon.example.org, with no port");
        }
        return new HttpSettings(
                endpoint,
                asked,
                token,
                Stream.concat(names.stream(), Stream.of(value)).toList());
    }

    /** Reads {@code [HOST:]PORT} or {@code off}. */
    public static HttpSettings parse(String text) {
        if (text.equalsIgnoreCase("off")) {
            return OFF;
        }
        if (!text.matches("(.+:)?\\d{1,5}")) {
            throw new IllegalArgumentException(Words.quote(text)
                    + " is not PORT, HOST:PORT or off; for other devices to see it, use 0.0.0.0:8750");
        }
        return new HttpSettings(
                Endpoint.parse(text.contains(":") ? text : Endpoint.LOOPBACK + ":" + text, 0), true, null, List.of());
    }
}
