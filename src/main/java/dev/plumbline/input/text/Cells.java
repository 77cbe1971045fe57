package dev.plumbline.input.text;

import dev.plumbline.input.Columns;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The cells of one line, found in place: without their quotes and blanks, and without allocating. */
final class Cells {
    private final byte delimiter;
    private final Numerals numerals;
    private final ClockText clock = new ClockText();
    private final int[] starts = new int[Columns.MOST + 1];
    private final int[] ends = new int[Columns.MOST + 1];
    private byte[] bytes = new byte[0];
    private int count;

    Cells(Dialect dialect) {
        delimiter = (byte) dialect.delimiter();
        numerals = new Numerals(dialect.decimalComma());
    }

    /** Stops counting at one more than {@link Columns#MOST}. */
    Cells split(byte[] line, int start, int lineEnd) {
        int end = start < lineEnd && line[start] == '$' ? beforeChecksum(line, start, lineEnd) : lineEnd;
        bytes = line;
        count = 0;
        for (int at = start; at <= end && count < starts.length; at++) {
            while (at < end && isBlank(line[at])) {
                at++;
            }
            if (at == end && delimiter == ' ') {
                break;
            }
            boolean quoted = at < end && line[at] == '"';
            int from = quoted ? ++at : at;
            while (quoted && at < end && (line[at] != '"' || (at + 1 < end && line[at + 1] == '"'))) {
                at += line[at] == '"' ? 2 : 1;
            }
            int to = at;
            while (at < end && line[at] != delimiter && !(delimiter == ' ' && line[at] == '\t')) {
                at++;
            }
            to = quoted ? to : at;
            while (to > from && isBlank(line[to - 1])) {
                to--;
            }
            while (from < to && (line[from] == ' ' || line[from] == '\'')) {
                from++;
            }
            starts[count] = from;
            ends[count++] = to;
        }
        return this;
    }

    /** A sentence that starts with a dollar sign may end in a star and up to four digits of hexadecimal. */
    private static int beforeChecksum(byte[] line, int start, int end) {
        for (int at = end - 2; at > start && at >= end - 5; at--) {
            if (line[at] == '*') {
                return at;
            }
        }
        return end;
    }

    private boolean isBlank(byte b) {
        return b == ' ' || (b == '\t' && delimiter != '\t');
    }

    int count() {
        return count;
    }

    int length(int cell) {
        return cell < count ? ends[cell] - starts[cell] : 0;
    }

    double number(int cell) {
        return length(cell) == 0 ? Double.NaN : numerals.number(bytes, starts[cell], ends[cell]);
    }

    /** A number, or a date and clock time in seconds. */
    double time(int cell) {
        double number = number(cell);
        return Double.isNaN(number) && length(cell) > 0 ? clock.seconds(bytes, starts[cell], ends[cell]) : number;
    }

    int countFilled() {
        int filled = 0;
        for (int i = 0; i < count; i++) {
            filled += length(i) > 0 ? 1 : 0;
        }
        return filled;
    }

    int countNumbers() {
        int numbers = 0;
        for (int i = 0; i < count; i++) {
            numbers += Double.isNaN(time(i)) ? 0 : 1;
        }
        return numbers;
    }

    boolean is(int cell, byte[] text) {
        return cell < count && Arrays.equals(bytes, starts[cell], ends[cell], text, 0, text.length);
    }

    String text(int cell) {
        return length(cell) == 0
                ? ""
                : new String(Arrays.copyOfRange(bytes, starts[cell], ends[cell]), StandardCharsets.UTF_8);
    }

    List<String> texts() {
        return IntStream.range(0, count).mapToObj(this::text).toList();
    }
}
