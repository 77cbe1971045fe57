package dev.plumbline.input.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.stream.DoubleStream;

/** Numbers in bytes, read without allocating. Anything else gives NaN. */
public final class Numerals {
    static final double[] POWERS =
            DoubleStream.iterate(1, power -> power * 10).limit(19).toArray();
    private static final int EXACT_DIGITS = 15;

    private final boolean decimalComma;
    private final byte[] plain = new byte[64];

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
