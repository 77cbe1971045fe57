package dev.plumbline.daemon.web;

import com.sun.net.httpserver.Headers;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Keeps other people, and other sites' pages, from pressing the buttons.
 *
 * <p>A browser names the page that made a request in its Origin, which must be this server. A hostile page could point
 * its own name at loopback, so there the Host must be a loopback name. Anywhere else, a token is needed.
 */
final class ActionGuard {
    private static final Pattern LOOPBACK_HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    private final @Nullable String token;

    ActionGuard(boolean loopback, @Nullable String given) {
        token = given != null || loopback ? given : HexFormat.of().formatHex(SecureRandom.getSeed(12));
    }

    Optional<String> token() {
        return Optional.ofNullable(token);
    }

    /** Why this request may not act; empty if it may. A link cannot carry a header, so a GET may have {@code token=} as its query. */
    Optional<String> refusal(Headers headers, String query) {
        String host = Objects.requireNonNullElse(headers.getFirst("Host"), "");
        String origin = headers.getFirst("Origin");
        if (origin != null && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(host)) {
            return Optional.of("Refused: the request came from another site's page.");
        }
        if (token == null) {
            return LOOPBACK_HOST.matcher(host).matches()
                    ? Optional.empty()
                    : Optional.of("Refused: reach this server as localhost or 127.0.0.1, or give it a --token.");
        }
        String offered =
                Objects.requireNonNullElse(headers.getFirst("Authorization"), query.replaceFirst("^token=", "Bearer "));
        return MessageDigest.isEqual(
                        offered.getBytes(StandardCharsets.UTF_8), ("Bearer " + token).getBytes(StandardCharsets.UTF_8))
                ? Optional.empty()
                : Optional.of("Refused: open the address with #token= that Plumbline printed when it started.");
    }
}
