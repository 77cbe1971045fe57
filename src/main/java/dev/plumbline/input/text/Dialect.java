package dev.plumbline.input.text;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a table separates its cells and writes its decimals.
 *
 * @param delimiter a blank stands for any run of blanks and tabs
 * @param width the usual number of cells in a row of data
 */
record Dialect(char delimiter, boolean decimalComma, int width) {
    private static final int SAMPLE_LINES = 300;
    private static final Pattern COMMA_NUMBER = Pattern.compile("[-+−]?[\\d.]*\\d,\\d+([eE][-+]?\\d+)?");

    /** The one under which the most cells are numbers, in rows of one width. */
    static Optional<Dialect> of(List<Line> lines) {
        List<Line> sample = lines.subList(Math.max(0, lines.size() - SAMPLE_LINES), lines.size());
        Dialect best = null;
        long bestScore = 0;
        for (char delimiter : new char[] {';', '\t', ',', '|', ' '}) {
            for (boolean comma : new boolean[] {false, true}) {
                Dialect trial = new Dialect(delimiter, comma, 0);
                Cells cells = new Cells(trial);
                Map<Integer, Long> scores = new TreeMap<>();
                for (Line line : sample) {
                    int numbers = cells.split(line.bytes, 0, line.bytes.length).countNumbers();
                    if (numbers >= 3 && (2 * numbers >= cells.countFilled() || (numbers >= 6 && delimiter != ' '))) {
                        // A cell that is not a number counts against it, or "1,5;2,5" would do as well split at commas.
                        // Blanks are also found inside cells, so a real delimiter may have a few words and still win.
                        long score = 1000L * numbers / cells.countFilled();
                        scores.merge(cells.count(), delimiter == ' ' ? score * 3 / 4 : score, Long::sum);
                    }
                }
                for (Map.Entry<Integer, Long> score : scores.entrySet()) {
                    if (score.getValue() > bestScore
                            || (score.getValue() == bestScore && comma && trial.showsDecimalCommas(best, sample))) {
                        best = new Dialect(delimiter, comma, score.getKey());
                        bestScore = score.getValue();
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** With three decimals throughout, "0,123" parses either way; but thousands never start with a zero. */
    private boolean showsDecimalCommas(@Nullable Dialect rival, List<Line> sample) {
        Cells cells = new Cells(this);
        return rival != null
                && rival.delimiter == delimiter
                && sample.stream()
                        .flatMap(line -> cells.split(line.bytes, 0, line.bytes.length).texts().stream())
                        .anyMatch(cell -> COMMA_NUMBER.matcher(cell).matches() && cell.matches("\\D?0,.*"));
    }

    @Override
    public String toString() {
        String name = switch (delimiter) {
            case ';' -> "semicolon";
            case '\t' -> "tab";
            case ' ' -> "space";
            case '|' -> "bar";
            default -> "comma";
        };
        return name + "-separated text" + (decimalComma ? " with decimal commas" : "");
    }
}
