package dev.plumbline.recording;

import dev.plumbline.framing.RecordFile;
import dev.plumbline.input.file.Log;
import dev.plumbline.pipeline.PipelineSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One flight: what the recorder kept from one start of the daemon to the next. Any other log is one flight as a whole.
 *
 * @param number its place among the flights of its folder, from 1, which changes as old ones are deleted
 * @param name from the time of its start, which does not
 * @param recordedAt by the recorder's clock; null for any other log
 * @param settings those in force: the user's, on top of a recording's own. A replay takes the user's alone
 */
public record RecordedFlight(
        Log log, int number, String name, @Nullable Instant recordedAt, PipelineSettings settings) {
    private static final DateTimeFormatter NAME =
            DateTimeFormatter.ofPattern("uuuuMMdd-HHmmss-SSS", Locale.ROOT).withZone(ZoneOffset.UTC);

    public static RecordedFlight whole(Log log, PipelineSettings given) {
        return new RecordedFlight(log, 1, "1", null, given);
    }

    /** The flights of a log, oldest first. There is always at least one. */
    public static List<RecordedFlight> of(Log log, PipelineSettings given) {
        List<Opening> openings = new ArrayList<>();
        List<List<Path>> files = new ArrayList<>();
        Instant flightStart = null;
        for (Path file : log.recordings()) {
            Opening opening = Opening.of(file, given);
            Instant said = opening.flightStart();
            // A flight's first file is lost if the disk is full at its start.
            boolean other = said != null && !said.equals(flightStart) && (flightStart != null || isOlder(openings));
            if (opening.first() || other || files.isEmpty()) {
                openings.add(opening);
                files.add(new ArrayList<>());
                flightStart = null;
            }
            flightStart = said == null ? flightStart : said;
            files.get(files.size() - 1).add(file);
        }
        List<RecordedFlight> all = new ArrayList<>();
        for (int i = 0; i < files.size(); i++) {
            Opening opening = openings.get(i);
            String name = name(opening, files.get(i).get(0), all);
            Log part = new Log(
                    log.name() + ", flight " + (i + 1),
                    log.stem() + tag(name),
                    List.copyOf(files.get(i)),
                    log.opener());
            Instant at = opening.recordedAt();
            all.add(new RecordedFlight(
                    files.size() == 1 ? log : part,
                    i + 1,
                    name,
                    at == null ? null : at.truncatedTo(ChronoUnit.SECONDS),
                    opening.settings()));
        }
        return all.isEmpty() ? List.of(whole(log, given)) : List.copyOf(all);
    }

    /** Whether the last flight is an earlier release's, rather than one whose own start record is damaged. */
    private static boolean isOlder(List<Opening> openings) {
        return !openings.isEmpty() && openings.get(openings.size() - 1).recordedAt() != null;
    }

    /** The number of its first file stands in for a time that is lost, or that a clock which was never set has repeated. */
    private static String name(Opening opening, Path file, List<RecordedFlight> earlier) {
        Instant start = opening.flightStart() != null ? opening.flightStart() : opening.recordedAt();
        String name = start == null ? "" : NAME.format(start);
        return name.isEmpty() || earlier.stream().anyMatch(other -> other.name.equals(name))
                ? name + "file" + RecordFile.number(file)
                : name;
    }

    private static String tag(String name) {
        return ".flight-" + name;
    }

    /** This flight's share of an output that was named for several: {@code a.csv} gives {@code a.flight-NAME.csv}. */
    public Path file(Path named) {
        String fileName = String.valueOf(named.getFileName());
        return named.resolveSibling(fileName.replaceFirst("(?<=.)((\\.\\w+)??(\\.gz)?)$", tag(name) + "$1"));
    }
}
