package dev.plumbline.support;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A host, by name or number, and a port. */
public record Endpoint(String host, int port) {
    public static final String LOOPBACK = "127.0.0.1";

    private static final Pattern FORM =
            Pattern.compile("(?:\\[([\\p{XDigit}:.]+(?:%[\\w.-]+)?)]|([\\w.-]+))(?::(\\d{1,5}))?");

    public Endpoint {
        if (port < 0 || port > 65_535) {
            throw new IllegalArgumentException("port " + port + " is out of range; ports go up to 65535");
        }
    }

    /** Reads {@code HOST}, {@code HOST:PORT} or {@code [IPV6]:PORT}. */
    public static Endpoint parse(String text, int defaultPort) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException(Words.quote(text)
                    + " is not HOST or HOST:PORT; an IPv6 address goes in brackets, as in [::1]:4000");
        }
        return new Endpoint(
                form.group(form.group(1) != null ? 1 : 2),
                form.group(3) == null ? defaultPort : Integer.parseInt(form.group(3)));
    }

    @Override
    public String toString() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }
}
