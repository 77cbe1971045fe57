package dev.plumbline.support;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Constants and quoted input as users read them. */
public final class Words {
    private static final int LONGEST_QUOTE = 60;

    private Words() {}

    /** {@code GYRO_CLIPPED} is {@code gyro_clipped}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The constant with that word, or an error that lists the choices. */
    public static <E extends Enum<E>> E parse(Class<E> type, String word) {
        return choose(List.of(type.getEnumConstants()), Words::of, word);
    }

    /** The choice with that name in any case, or an error that lists the names. */
    public static <T> T choose(List<T> choices, Function<T, String> name, String word) {
        return choices.stream()
                .filter(choice -> name.apply(choice).equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(quote(word) + " is not one of "
                        + choices.stream().map(name).collect(Collectors.joining(", "))));
    }

    /** The choice that takes the fewest edits to reach. */
    public static String nearest(String word, Collection<String> choices) {
        return Collections.min(choices, Comparator.comparingInt(choice -> edits(word, choice)));
    }

    private static int edits(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 0; i < a.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, 1 + Math.min(costs[j], costs[j - 1]));
            }
        }
        return costs[b.length()];
    }

    /** Input made safe and short enough for one line of a terminal. */
    public static String quote(String text) {
        String cut = text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text;
        return "'" + cut.replace('\t', ' ').replaceAll("\\p{C}", "?") + "'";
    }

    /** {@link String#format} with a decimal point in every locale. */
    @SuppressWarnings("AnnotateFormatMethod")
    public static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }

    /** "1 row", "2 rows". */
    public static String count(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }
}
