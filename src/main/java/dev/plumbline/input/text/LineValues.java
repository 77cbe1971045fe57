package dev.plumbline.input.text;

import dev.plumbline.input.Columns;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Finds the values in a printed line, without allocating: numbers, clock times, and quoted text after a colon. The
 * words between them are the line's shape, which is the same for every sample.
 */
final class LineValues {
    private static final List<String> NO_NUMBER = List.of("nan", "inf", "ovf", "null", "none");

    private final Numerals numerals = new Numerals(false);
    private final ClockText clock = new ClockText();
    private final int[] starts = new int[Columns.MOST];
    private final int[] ends = new int[Columns.MOST];
    private byte[] bytes = new byte[0];
    private int lineStart;
    private int lineEnd;
    private int count;
    private long shape;

    LineValues scan(byte[] line, int start, int end) {
        bytes = line;
        lineStart = start;
        lineEnd = end;
        count = 0;
        shape = 0;
        for (int at = start; at < lineEnd; ) {
            // A coloured line ends by setting the colour back.
            if (line[at] == Prefix.ESCAPE) {
                lineEnd = at;
                break;
            }
            boolean quoted = line[at] == '"' && followsColon(at);
            int from = quoted ? at + 1 : at;
            int to = quoted ? endOfQuote(from) : endOfValue(at);
            if ((quoted || to > at) && count < starts.length) {
                starts[count] = from;
                ends[count++] = to;
                mix(1);
                at = quoted ? to + 1 : to;
            } else {
                // Numbers are padded to a width, so blanks are no part of the shape.
                if (line[at] != ' ') {
                    mix(line[at]);
                }
                at++;
            }
        }
        return this;
    }

    private void mix(int b) {
        shape = (shape ^ b) * 0x100000001B3L + 1;
    }

    private boolean followsColon(int at) {
        int before = at > lineStart + 1 && bytes[at - 1] == ' ' ? at - 2 : at - 1;
        return before >= lineStart && (bytes[before] == ':' || bytes[before] == '=');
    }

    private int endOfQuote(int from) {
        int at = from;
        while (at < lineEnd && (bytes[at] != '"' || bytes[at - 1] == '\\')) {
            at++;
        }
        return at;
    }

    /** The same place if no value starts here. The digits in MPU-6050, m/s^2 and gyro[0] belong to their words. */
    private int endOfValue(int at) {
        byte before = at > lineStart ? bytes[at - 1] : (byte) ' ';
        boolean joined = (before == '-' || (before == '[' && at + 1 < lineEnd && bytes[at + 1] == ']'))
                && at > lineStart + 1
                && isOfWord(bytes[at - 2]);
        if (isOfWord(before) || joined || before == '/') {
            return at;
        }
        int time = ClockText.endOfClock(bytes, at, lineEnd);
        if (time > at) {
            return time;
        }
        int number = Numerals.endOfNumber(bytes, at, lineEnd);
        if (number > at
                && (Numerals.isDigit(bytes[number - 1]) || (number > at + 1 && Numerals.isDigit(bytes[number - 2])))) {
            // An address such as 0x68 is one value.
            boolean hex = number == at + 1 && bytes[at] == '0' && number < lineEnd && bytes[number] == 'x';
            return hex ? endOfWord(number) : number;
        }
        return endOfNoNumber(bytes[at] == '-' ? at + 1 : at, at);
    }

    /** What is printed in place of a number that could not be had. */
    private int endOfNoNumber(int from, int otherwise) {
        int end = endOfWord(from);
        for (int i = 0; i < NO_NUMBER.size(); i++) {
            String word = NO_NUMBER.get(i);
            boolean same = word.length() == end - from && (end == lineEnd || bytes[end] != '>');
            for (int k = 0; same && k < word.length(); k++) {
                same = (bytes[from + k] | 0x20) == word.charAt(k);
            }
            if (same) {
                return end;
            }
        }
        return otherwise;
    }

    private int endOfWord(int from) {
        int at = from;
        while (at < lineEnd && isOfWord(bytes[at])) {
            at++;
        }
        return at;
    }

    private static boolean isOfWord(byte b) {
        return ((b | 0x20) >= 'a' && (b | 0x20) <= 'z') || Numerals.isDigit(b) || b == '_' || b == '^';
    }

    int count() {
        return count;
    }

    /** A hash of all but the values and the blanks. */
    long shape() {
        return shape;
    }

    /** A number, or a date and clock time in seconds, or NaN. */
    double value(int i) {
        double number = starts[i] == ends[i] ? Double.NaN : numerals.number(bytes, starts[i], ends[i]);
        return Double.isNaN(number) ? clock.seconds(bytes, starts[i], ends[i]) : number;
    }

    boolean is(int i, byte[] text) {
        return Arrays.equals(bytes, starts[i], ends[i], text, 0, text.length);
    }

    String text(int i) {
        return new String(Arrays.copyOfRange(bytes, starts[i], ends[i]), StandardCharsets.UTF_8);
    }

    /** The text before each value, and lastly that after them all. */
    List<String> gaps() {
        return IntStream.rangeClosed(0, count)
                .mapToObj(i -> new String(
                        Arrays.copyOfRange(bytes, i == 0 ? lineStart : ends[i - 1], i == count ? lineEnd : starts[i]),
                        StandardCharsets.UTF_8))
                .toList();
    }
}
