package dev.plumbline.analysis;

import dev.plumbline.output.file.Output;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The table that sums up a study, with a row for each log or flight. */
public final class StudyTable {
    private static final String FIRST_COLUMNS = "log,output,error,start,samples,seconds,";
    private static final String HEADER = FIRST_COLUMNS
            + "ok_percent,degraded_percent,aligning_percent,invalid_percent,roll_min,roll_max,pitch_min,pitch_max,"
            + "load_min,load_max,ground_speed_max,airspeed_max,altitude_max,reading,version,settings";

    private static final String CELL = "((?:\"[^\"]*+\")++|[^,\"\n]*+)";

    /** Its log, its output, and the rest. */
    private static final Pattern ROW = Pattern.compile("\\G" + CELL + "," + CELL + ",(?:\"[^\"]*+\"|[^\"\n]++)*+\n");

    /**
     * How one replay went.
     *
     * @param output the file written; empty if it failed
     * @param error why it failed; empty if it did not
     */
    public record Result(Provenance provenance, String output, String error, String reading, Figures figures) {}

    private StudyTable() {}

    /** An earlier table may be replaced, but not some other file of the same name. */
    public static void refuseOverwrite(Path file) {
        if (Files.exists(file) && !isOne(file)) {
            throw Failure.wrongCall(
                    "the summary would overwrite " + file + ", which is not one; move it, or choose another --out-dir");
        }
    }

    private static boolean isOne(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return new String(in.readNBytes(FIRST_COLUMNS.length()), StandardCharsets.UTF_8).equals(FIRST_COLUMNS);
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    /** An earlier table's rows stay if they are other results of the same logs, as from another {@code --sensor}. */
    public static void write(Path file, List<Result> rows) {
        List<List<String>> cells = rows.stream().map(StudyTable::cells).toList();
        try (Output out = Output.open(file)) {
            out.write(HEADER + "\n");
            ROW.matcher(Files.exists(file) ? new String(Files.readAllBytes(file), StandardCharsets.UTF_8) : "")
                    .results()
                    .filter(old -> cells.stream().anyMatch(row -> row.get(0).equals(old.group(1))))
                    .filter(old -> !old.group(2).isEmpty()
                            && cells.stream().noneMatch(row -> row.get(1).equals(old.group(2))))
                    .forEach(old -> out.write(old.group()));
            cells.forEach(row -> out.write(String.join(",", row) + "\n"));
            out.commit();
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }

    private static List<String> cells(Result row) {
        Figures f = row.figures;
        Provenance from = row.provenance;
        List<String> cells = new ArrayList<>(List.of(
                text(from.recorded().log().name()),
                text(row.output),
                text(row.error),
                from.start(f).map(Instant::toString).orElse("")));
        DoubleStream.Builder numbers =
                DoubleStream.builder().add((double) f.samples()).add(f.seconds());
        Figures.BEST_FIRST.forEach(status -> numbers.add(f.percent(status)));
        List.of(f.bank, f.pitch, f.load)
                .forEach(range -> numbers.add(range.least).add(range.most));
        List.of(f.groundSpeed, f.airspeed, f.altitude).forEach(range -> numbers.add(range.most));
        numbers.build()
                .forEach(value -> cells.add(
                        row.error.isEmpty() && Double.isFinite(value)
                                ? new Ascii(32).trimmed(value, 3).toString()
                                : ""));
        cells.addAll(List.of(text(row.reading), text(from.version()), text(from.settings())));
        return cells;
    }

    /** A spreadsheet takes a cell that begins like a formula for one, unless an apostrophe comes first. */
    private static String text(String text) {
        String safe = text.matches("(?s)(\\s*[=+@-]|[\t\r\n]).*") ? "'" + text : text;
        return safe.matches("(?s).*[\",;\t\r\n].*") ? '"' + safe.replace("\"", "\"\"") + '"' : safe;
    }
}
