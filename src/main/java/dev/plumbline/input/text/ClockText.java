package dev.plumbline.input.text;

/** Dates and times of day in bytes, read without allocating. What is neither gives NaN. */
final class ClockText {
    private final double[] groups = new double[10];

    /**
     * Seconds, from {@code [date ][H:]M:S[.f][ AM|PM][zone]}. A date that starts with its year gives Unix time. Any other
     * is ambiguous and is ignored, which leaves the time of day.
     */
    double seconds(byte[] bytes, int start, int end) {
        int count = 0;
        int firstColon = -1;
        int colons = 0;
        int zone = 0;
        int zoneAt = 0;
        int half = 0;
        int decimals = 0;
        for (int i = start; i < end; i++) {
            if (Numerals.isDigit(bytes[i])) {
                int from = i;
                while (i + 1 < end && Numerals.isDigit(bytes[i + 1])) {
                    i++;
                }
                double value = 0;
                for (int k = from; k <= i; k++) {
                    value = 10 * value + (bytes[k] - '0');
                }
                boolean fraction =
                        colons > 0 && zone == 0 && (bytes[from - 1] == '.' || bytes[from - 1] == ',' || colons == 3);
                if (count == groups.length || i - from >= Numerals.POWERS.length - 1 || (fraction && count == 0)) {
                    return Double.NaN;
                } else if (fraction) {
                    decimals = Math.min(decimals + i - from + 1, Numerals.POWERS.length - 1);
                    groups[count - 1] += value / Numerals.POWERS[decimals];
                } else {
                    groups[count++] = value;
                }
            } else if (bytes[i] == ':' && zone == 0 && i + 1 < end && Numerals.isDigit(bytes[i + 1])) {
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

    /** Where the {@code [date ]H:M:S[.f][zone]} that starts here ends; the same place if none does. */
    static int endOfClock(byte[] bytes, int start, int end) {
        int date = endOfThree(bytes, start, end, "-/.");
        boolean dated = date > start && date < end && (bytes[date] == 'T' || bytes[date] == ' ' || bytes[date] == '_');
        int from = dated ? date + 1 : start;
        int at = endOfThree(bytes, from, end, ":");
        if (at == from) {
            return start;
        }
        // A comma before three digits is Python's decimal mark, or parts Zephyr's microseconds off.
        at = at < end && bytes[at] == '.' ? endOfDigits(bytes, at + 1, end) : at;
        at = at + 4 < end
                        && bytes[at] == ','
                        && endOfDigits(bytes, at + 1, end) == at + 4
                        && (bytes[at + 4] == ' ' || bytes[at + 4] == ']')
                ? at + 4
                : at;
        if (dated && at + 1 < end && (bytes[at] == '+' || bytes[at] == '-') && Numerals.isDigit(bytes[at + 1])) {
            at = endOfDigits(bytes, at + 1, end);
            return at < end && bytes[at] == ':' ? endOfDigits(bytes, at + 1, end) : at;
        }
        return dated && at < end && bytes[at] == 'Z' ? at + 1 : at;
    }

    /** Three runs of digits, with one of those marks between them. */
    private static int endOfThree(byte[] bytes, int start, int end, String marks) {
        int at = start;
        for (int run = 0; run < 3; run++) {
            int after = endOfDigits(bytes, at, end);
            if (after == at || (run < 2 && (after == end || marks.indexOf(bytes[after]) < 0))) {
                return start;
            }
            at = run < 2 ? after + 1 : after;
        }
        return at;
    }

    private static int endOfDigits(byte[] bytes, int start, int end) {
        int at = start;
        while (at < end && Numerals.isDigit(bytes[at])) {
            at++;
        }
        return at;
    }

    /** In the Gregorian calendar, counting years from March so that the leap day comes last. */
    private static long epochDay(long year, long month, long day) {
        long y = month <= 2 ? year - 1 : year;
        return 365 * y + y / 4 - y / 100 + y / 400 + (153 * ((month + 9) % 12) + 2) / 5 + day - 719_469;
    }
}
