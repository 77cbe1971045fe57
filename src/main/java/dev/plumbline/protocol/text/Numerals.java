package dev.plumbline.protocol.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.stream.DoubleStream;

/** Numbers and clock times in bytes, read without allocating. What is neither gives NaN. */
public final class Numerals {
    private static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(19).toArray();
    private static final int EXACT_DIGITS = 15;

    private final boolean decimalComma;
    private final byte[] plain = new byte[64];
    private final double[] groups = new double[10];

    public Numerals(boolean decimalComma) {
        this.decimalComma = decimalComma;
    }

    public double number(byte[] bytes, int start, int end) {
        boolean negative = start < end && bytes[start] == '-';
        long mantissa = 0;
        int digits = 0;
        int point = -1;
        for (int i = negative ? start + 1 : start; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit >= 0 && digit <= 9) {
                mantissa = 10 * mantissa + digit;
                digits++;
            } else if (bytes[i] == '.' && point < 0 && !decimalComma) {
                point = digits;
            } else {
                return unusual(bytes, start, end);
            }
        }
        if (digits == 0 || digits > EXACT_DIGITS) {
            return unusual(bytes, start, end);
        }
        // Both are exact, so the quotient is correctly rounded.
        double value = point < 0 ? (double) mantissa : mantissa / POWERS[digits - point];
        return negative ? -value : value;
    }

    /** Exponents, long mantissas, decimal commas, groups of thousands, and a typeset minus. */
    private double unusual(byte[] bytes, int start, int end) {
        int length = 0;
        int digits = 0;
        boolean point = false;
        boolean exponent = false;
        for (int i = start; i < end; i++) {
            byte b = bytes[i];
            if (b == (byte) 0xE2 && i + 2 < end && bytes[i + 1] == (byte) 0x88 && bytes[i + 2] == (byte) 0x92) {
                b = '-';
                i += 2;
            }
            if (b == (decimalComma ? '.' : ',') && !point && digits > 0 && isGroup(bytes, i + 1, end)) {
                continue;
            }
            if (isDigit(b)) {
                digits++;
            } else if (b == (decimalComma ? ',' : '.') && !point && !exponent) {
                point = true;
                b = '.';
            } else if ((b == 'e' || b == 'E') && digits > 0 && !exponent) {
                exponent = true;
                digits = 0;
            } else if (!((b == '-' || b == '+') && (length == 0 || (plain[length - 1] | 0x20) == 'e'))) {
                return Double.NaN;
            }
            if (length == plain.length) {
                return Double.NaN;
            }
            plain[length++] = b;
        }
        return digits == 0 ? Double.NaN : JavaDoubleParser.parseDouble(plain, 0, length);
    }

    private static boolean isGroup(byte[] bytes, int at, int end) {
        return at + 3 <= end
                && isDigit(bytes[at])
                && isDigit(bytes[at + 1])
                && isDigit(bytes[at + 2])
                && (at + 3 == end || !isDigit(bytes[at + 3]));
    }

    /**
     * Seconds, from {@code [date ][H:]M:S[.f][ AM|PM][zone]}. A date that starts with its year gives Unix time. Any other
     * is ambiguous and is ignored, which leaves the time of day.
     */
    double clock(byte[] bytes, int start, int end) {
        int count = 0;
        int firstColon = -1;
        int colons = 0;
        int zone = 0;
        int zoneAt = 0;
        int half = 0;
        for (int i = start; i < end; i++) {
            if (isDigit(bytes[i])) {
                int from = i;
                while (i + 1 < end && isDigit(bytes[i + 1])) {
                    i++;
                }
                double value = 0;
                for (int k = from; k <= i; k++) {
                    value = 10 * value + (bytes[k] - '0');
                }
                boolean fraction =
                        colons > 0 && zone == 0 && (bytes[from - 1] == '.' || bytes[from - 1] == ',' || colons == 3);
                if (count == groups.length || i - from >= POWERS.length - 1 || (fraction && count == 0)) {
                    return Double.NaN;
                } else if (fraction) {
                    groups[count - 1] += value / POWERS[i - from + 1];
                } else {
                    groups[count++] = value;
                }
            } else if (bytes[i] == ':' && zone == 0) {
                firstColon = colons++ == 0 ? count - 1 : firstColon;
            } else if (colons > 0 && (bytes[i] == '+' || bytes[i] == '-')) {
                zone = bytes[i] == '+' ? 1 : -1;
                zoneAt = count;
            } else if (colons > 0 && (bytes[i] | 0x20) == 'm' && i > start) {
                half = (bytes[i - 1] | 0x20) == 'p' ? 2 : (bytes[i - 1] | 0x20) == 'a' ? 1 : 0;
            }
        }
        int parts = Math.min(3, colons + 1);
        if (firstColon < 0 || firstColon + parts > count) {
            return Double.NaN;
        }
        double seconds = half == 0 ? groups[firstColon] : groups[firstColon] % 12 + 12 * (half - 1);
        for (int i = 1; i < parts; i++) {
            seconds = 60 * seconds + groups[firstColon + i];
        }
        if (zone != 0 && zoneAt < count) {
            double hours = groups[zoneAt];
            seconds -= zone
                    * 60
                    * (zoneAt + 1 < count
                            ? 60 * hours + groups[zoneAt + 1]
                            : hours >= 100 ? Math.floor(hours / 100) * 60 + hours % 100 : 60 * hours);
        }
        return firstColon == 3 && groups[0] > 1900
                ? seconds + 86_400.0 * epochDay((long) groups[0], (long) groups[1], (long) groups[2])
                : seconds;
    }

    /** In the Gregorian calendar, counting years from March so that the leap day comes last. */
    private static long epochDay(long year, long month, long day) {
        long y = month <= 2 ? year - 1 : year;
        return 365 * y + y / 4 - y / 100 + y / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469;
    }

    static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    /** Where the number that starts here ends; the same place if none does. */
    static int endOfNumber(byte[] bytes, int start, int end) {
        int at = start < end && (bytes[start] == '-' || bytes[start] == '+') ? start + 1 : start;
        int first = at;
        while (at < end && (isDigit(bytes[at]) || bytes[at] == '.')) {
            at++;
        }
        if (at > first && at + 1 < end && (bytes[at] | 0x20) == 'e') {
            int exponent = endOfNumber(bytes, at + 1, Math.min(end, at + 5));
            at = exponent > at + 1 ? exponent : at;
        }
        return at == first ? start : at;
    }
}
