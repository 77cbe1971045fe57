package dev.plumbline.output;

import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Numbers;
import dev.plumbline.support.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One {@code --udp} address. */
public record TargetSettings(
        DisplayFormat format,
        Endpoint endpoint,
        double hertz,
        boolean rateGiven,
        Shaping shaping,
        Set<String> switches) {
    private static final Pattern FORM = Pattern.compile("(\\w+)://([^/?]*)/?(?:\\?(.*))?");
    private static final List<String> NUMBERS = List.of("rate", "smooth", "limit", "predict");

    /** Reads {@code FORMAT://HOST[:PORT][?option=value&...]}. */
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
        Map<String, String> options = options(Objects.requireNonNullElse(form.group(3), ""), format);
        Shaping shaping = new Shaping(
                number(options, "smooth", 0, 5, 0),
                Math.toRadians(number(options, "limit", 1, 10_000, Double.POSITIVE_INFINITY)),
                number(options, "predict", 0, 0.5, 0));
        Set<String> switches = format.switches().stream()
                .filter(name -> Boolean.parseBoolean(
                        Words.choose(List.of("true", "false"), word -> word, options.getOrDefault(name, "false"))))
                .collect(Collectors.toUnmodifiableSet());
        double hertz = number(options, "rate", 0.1, 1000, format.defaultHertz());
        return new TargetSettings(format, endpoint, hertz, options.containsKey("rate"), shaping, switches);
    }

    private static Map<String, String> options(String query, DisplayFormat format) {
        List<String> known =
                Stream.concat(NUMBERS.stream(), format.switches().stream()).toList();
        Map<String, String> options = new HashMap<>();
        for (String part : query.isEmpty() ? new String[0] : query.split("&", -1)) {
            String[] pair = part.split("=", 2);
            options.put(Words.choose(known, name -> name, pair[0]), pair.length == 2 ? pair[1] : "true");
        }
        return options;
    }

    private static double number(Map<String, String> options, String name, double least, double most, double fallback) {
        String text = options.get(name);
        return text == null ? fallback : Numbers.within(name, text, least, most);
    }

    @Override
    public String toString() {
        return format.name() + "://" + endpoint;
    }
}
