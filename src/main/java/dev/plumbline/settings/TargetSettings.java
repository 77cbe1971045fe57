package dev.plumbline.settings;

import dev.plumbline.protocol.DisplayFormat;
import dev.plumbline.protocol.catalog.DisplayFormats;
import dev.plumbline.support.Words;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** One {@code --udp} address. */
public record TargetSettings(DisplayFormat format, Endpoint endpoint, double hertz) {
    private static final Pattern FORM = Pattern.compile("(\\w+)://([^/?]*)/?(?:\\?rate=(.*))?");

    /** Reads {@code FORMAT://HOST[:PORT][?rate=HZ]}. */
    public static TargetSettings parse(String text) {
        Matcher form = FORM.matcher(text);
        if (!form.matches()) {
            throw new IllegalArgumentException(
                    Words.quote(text) + " is not FORMAT://HOST:PORT[?rate=HZ], such as gdl90://192.168.10.20");
        }
        DisplayFormat format = DisplayFormats.named(form.group(1));
        Endpoint endpoint = Endpoint.parse(form.group(2), format.defaultPort());
        if (endpoint.port() == 0) {
            throw new IllegalArgumentException("nothing can be sent to port 0; leave the port out for the usual one");
        }
        String rate = form.group(3);
        return new TargetSettings(
                format, endpoint, rate == null ? format.defaultHertz() : Numbers.within("rate", rate, 0.1, 1000));
    }

    @Override
    public String toString() {
        return format.name() + "://" + endpoint;
    }
}
