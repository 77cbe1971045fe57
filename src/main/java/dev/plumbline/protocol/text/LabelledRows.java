package dev.plumbline.protocol.text;

import dev.plumbline.protocol.Channel;
import dev.plumbline.support.StateTransfer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads lines in which each number has a name: the Serial Plotter's {@code label:value}, {@code label=value}, and JSON.
 *
 * <p>In JSON a name includes that of the object around it, and the places of an array count as x, y and z. Several
 * numbers after one label do too. A sample may span lines; it is complete once it has a gyro and an accelerometer.
 */
final class LabelledRows implements RowParser {
    private static final int MOST_NAMES = 256;
    private static final int LONGEST_NAME = 96;
    private static final int DEEPEST = 8;

    private final Numerals numerals = new Numerals(false);
    private final byte[] name = new byte[LONGEST_NAME + 2];
    private final int[] enclosing = new int[DEEPEST];
    private final long[] hashes = new long[MOST_NAMES];
    private final List<ColumnNames.Meaning> meanings = new ArrayList<>();
    private final Set<Channel> wanted;
    private int nameLength;

    /** A row is complete when it has the gyro and accelerometer, or whichever of them is among these channels. */
    LabelledRows(Set<Channel> wanted) {
        this.wanted = wanted;
    }

    /** What the names met so far mean. */
    List<ColumnNames.Meaning> meanings() {
        return meanings;
    }

    @Override
    public Result parse(byte[] bytes, int start, int end, double[] values) {
        int depth = 0;
        int base = 0;
        int place = 0;
        int found = 0;
        nameLength = 0;
        for (int at = start; at < end; ) {
            byte b = bytes[at];
            int after = Numerals.endOfNumber(bytes, at, end);
            if (after > at && nameLength > base && (place > 0 || followsLabel(bytes, start, at))) {
                found += store(numerals.number(bytes, at, after), place++, bytes, after, end, values) ? 1 : 0;
                at = after;
                continue;
            }
            if (b == '{' && depth < DEEPEST) {
                enclosing[depth++] = base;
                append((byte) ' ');
                base = nameLength;
            } else if (b == '}' && depth > 0) {
                nameLength = base = enclosing[--depth];
                place = 0;
            } else if (b == ',' || b == ';' || b == '|' || b == '\t') {
                // A name that got no number, such as one with a text value, is over.
                nameLength = place == 0 && !(b == '\t' && followsLabel(bytes, start, at)) ? base : nameLength;
            } else if (b != ':' && b != '=' && b != '"' && b != '[' && b != ']' && (b != ' ' || place == 0)) {
                nameLength = place > 0 ? base : nameLength;
                place = 0;
                append(b);
            }
            at++;
        }
        boolean whole = (!wanted.contains(Channel.GX) || RowParser.hasAll(values, Channel.GYRO))
                && (!wanted.contains(Channel.AX) || RowParser.hasAll(values, Channel.ACCEL));
        if (depth > 0 && found > 0) {
            return Result.MALFORMED;
        }
        return found > 0 && whole ? Result.ROW : Result.OTHER;
    }

    private static boolean followsLabel(byte[] bytes, int start, int at) {
        int i = at - 1;
        while (i >= start && (bytes[i] == ' ' || bytes[i] == '\t' || bytes[i] == '[' || bytes[i] == '"')) {
            i--;
        }
        return i >= start && (bytes[i] == ':' || bytes[i] == '=');
    }

    private void append(byte b) {
        if (nameLength < LONGEST_NAME) {
            name[nameLength++] = b;
        }
    }

    private boolean store(double value, int place, byte[] bytes, int after, int end, double[] values) {
        int next = after;
        while (next < end && (bytes[next] == ',' || bytes[next] == ' ' || bytes[next] == '\t')) {
            next++;
        }
        int length = nameLength;
        if (place > 0 || Numerals.endOfNumber(bytes, next, end) > next) {
            name[length++] = ' ';
            name[length++] = (byte) (place < 3 ? 'x' + place : '_');
        }
        Channel channel = meaning(length).channel();
        if (channel != null) {
            values[channel.ordinal()] = value;
        }
        return channel != null;
    }

    /** Names are worked out once and then known by their hash. When damage has filled the table, it starts again. */
    private ColumnNames.Meaning meaning(int length) {
        long hash = 0;
        for (int i = 0; i < length; i++) {
            hash = (hash ^ name[i]) * 0x100000001B3L + 1;
        }
        for (int i = 0; i < meanings.size(); i++) {
            if (hashes[i] == hash) {
                return meanings.get(i);
            }
        }
        if (meanings.size() == MOST_NAMES) {
            meanings.clear();
        }
        hashes[meanings.size()] = hash;
        meanings.add(ColumnNames.meaning(new String(name, 0, length, StandardCharsets.UTF_8)));
        return meanings.get(meanings.size() - 1);
    }

    /** Nothing lasts from line to line but the table of names, which only saves time. */
    @Override
    public void transfer(StateTransfer state) {}
}
