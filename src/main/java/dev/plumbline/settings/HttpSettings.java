package dev.plumbline.settings;

import dev.plumbline.support.Words;
import org.jspecify.annotations.Nullable;

/**
 * Where the web server listens.
 *
 * @param endpoint null when it is off
 * @param asked whether the user named it; if not, a busy port is no reason to withhold attitude from displays
 * @param token what actions must present; null makes one up if the server is not on loopback
 */
public record HttpSettings(
        @Nullable Endpoint endpoint,
        boolean asked,
        @Nullable String token) {
    public static final int DEFAULT_PORT = 8750;
    public static final HttpSettings DEFAULT =
            new HttpSettings(new Endpoint(Endpoint.LOOPBACK, DEFAULT_PORT), false, null);
    public static final HttpSettings OFF = new HttpSettings(null, true, null);

    public HttpSettings withToken(String value) {
        if (!value.matches("[\\w-]{8,128}")) {
            throw new IllegalArgumentException("a token is 8 to 128 letters, digits, - or _");
        }
        return new HttpSettings(endpoint, asked, value);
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
                Endpoint.parse(text.contains(":") ? text : Endpoint.LOOPBACK + ":" + text, 0), true, null);
    }
}
