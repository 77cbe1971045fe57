package dev.plumbline.protocol.text;

import dev.plumbline.protocol.Channel;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads lines that follow one of {@link Sketches}' templates. */
final class TemplateRows implements RowParser {
    /** Literal text without its blanks, then perhaps a value. */
    private record Piece(
            String literal, String field, @Nullable Channel channel) {}

    private static final Pattern PIECE = Pattern.compile("([^{]*)(?:\\{(\\w+)}|$)");

    private final List<List<Piece>> lines;
    private final Numerals numerals = new Numerals(false);
    private final ClockText clock = new ClockText();
    private int expected;

    TemplateRows(List<String> templates) {
        lines = templates.stream()
                .map(template -> PIECE.matcher(template)
                        .results()
                        .map(m -> piece(m.group(1), m.group(2)))
                        .toList())
                .toList();
    }

    private static Piece piece(String literal, @Nullable String field) {
        String name = Objects.requireNonNullElse(field, "");
        Channel channel = name.isEmpty() || name.equals("_")
                ? null
                : name.equals("clock") ? Channel.T : Words.parse(Channel.class, name);
        return new Piece(literal.replace(" ", ""), name, channel);
    }

    Set<Channel> channels() {
        return lines.stream()
                .flatMap(List::stream)
                .flatMap(piece -> Stream.ofNullable(piece.channel))
                .collect(Collectors.toSet());
    }

    @Override
    public Result parse(byte[] bytes, int start, int end, double[] values) {
        boolean damaged = false;
        for (int i = 0; i < lines.size(); i++) {
            int matched = match(lines.get(i), bytes, start, end, values);
            if (matched == lines.get(i).size()) {
                boolean inOrder = i == expected || i == 0;
                expected = inOrder ? (i + 1) % lines.size() : 0;
                return inOrder && expected == 0 ? Result.ROW : Result.OTHER;
            }
            damaged |= matched > 0;
        }
        expected = damaged ? 0 : expected;
        return damaged ? Result.MALFORMED : Result.OTHER;
    }

    /** Returns how many pieces fit; all of them only if the whole line does. */
    private int match(List<Piece> pieces, byte[] bytes, int start, int end, double[] values) {
        int at = start;
        for (int i = 0; i < pieces.size(); i++) {
            Piece piece = pieces.get(i);
            for (int k = 0; k < piece.literal.length(); k++) {
                at = skipBlanks(bytes, at, end);
                if (at == end || bytes[at++] != piece.literal.charAt(k)) {
                    return i;
                }
            }
            int from = skipBlanks(bytes, at, end);
            at = from;
            if (piece.field.isEmpty()) {
                return at == end ? pieces.size() : i;
            }
            boolean number = piece.channel != null && !piece.field.equals("clock");
            at = number ? Numerals.endOfNumber(bytes, from, end) : endOfCell(bytes, from, end);
            if (piece.channel != null) {
                double value = number ? numerals.number(bytes, from, at) : clock.seconds(bytes, from, at);
                if (Double.isNaN(value) && (at > from || piece.channel.ordinal() <= Channel.AZ.ordinal())) {
                    return piece.literal.length() > 1 ? Math.max(1, i) : i;
                }
                values[piece.channel.ordinal()] = value;
            }
        }
        return pieces.size();
    }

    private static int skipBlanks(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && (bytes[at] == ' ' || bytes[at] == '\t')) {
            at++;
        }
        return at;
    }

    private static int endOfCell(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && bytes[at] != ',' && bytes[at] != '/') {
            at++;
        }
        return at;
    }

    @Override
    public void skipAhead() {
        expected = 0;
    }

    @Override
    public void transfer(StateTransfer state) {
        expected = state.value("expected", expected);
    }
}
