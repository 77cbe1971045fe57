package dev.plumbline.cli;

import dev.plumbline.analysis.Figures;
import dev.plumbline.analysis.Provenance;
import dev.plumbline.analysis.StudyTable;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Study;
import dev.plumbline.output.file.SafeFile;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.support.Failure;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Replays many logs into a folder, and writes the table that sums them up.
 *
 * @param profile the calibration file that the user named, if any
 */
record StudyJob(
        ReplayJob replay, FlightFlag flight, @Nullable Path profile) {
    /** In parallel; one bad log does not stop the rest. Returns the exit status. */
    int run(List<Study.Entry> members, Path folder) {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw Failure.of(folder + " is a file; --out-dir needs a folder");
        }
        Path summary = folder.resolve(Study.SUMMARY);
        StudyTable.refuseOverwrite(summary);
        List<Map.Entry<Path, RecordedFlight>> jobs = List.copyOf(plan(members).entrySet());
        SafeFile.makeFolderFor(summary);
        // Each smoother holds a window of its log, so they take turns.
        List<StudyTable.Result> rows = (replay.settings().smooth() ? jobs.stream() : jobs.parallelStream())
                .map(job -> replayOne(job.getValue(), folder, job.getKey()))
                .toList();
        StudyTable.write(summary, rows);
        return rows.stream().allMatch(row -> row.error().isEmpty()) ? 0 : 1;
    }

    /** Each output, relative to the folder, with its flight. Logs of one name keep their endings, and then get numbers. */
    private Map<Path, RecordedFlight> plan(List<Study.Entry> members) {
        Map<Path, RecordedFlight> jobs = new LinkedHashMap<>();
        for (Study.Entry member : members) {
            for (RecordedFlight recorded : flights(member.log())) {
                Path file = output(member, recorded.log().stem());
                String whole = recorded.log().stem()
                        + recorded.log().name().replaceFirst("(?s).*?((\\.\\w+)?(\\.gz)?)$", "$1");
                for (int n = 1; jobs.containsKey(file); n++) {
                    file = output(member, n == 1 ? whole : whole + "-" + n);
                }
                jobs.put(file, recorded);
            }
        }
        return jobs;
    }

    /** Runs that differ only in {@code --sensor} are of different devices, so each keeps its own results. */
    private Path output(Study.Entry member, String stem) {
        String sensor = replay.settings().reading().sensor();
        String tag = sensor == null
                ? ""
                : "." + URLEncoder.encode(sensor, StandardCharsets.UTF_8).replace("*", "%2A");
        return member.place().resolveSibling(stem + tag + ".attitude.csv");
    }

    /** A log that cannot be split as asked is tried whole, which fails in the same way, but in its own row. */
    private List<RecordedFlight> flights(Log log) {
        RecordedFlight whole = RecordedFlight.whole(log, replay.settings());
        try {
            flight.chosen(log, replay.settings());
        } catch (Failure unreadable) {
            return List.of(whole);
        }
        // Scripts count on finding every flight under the recording's own name.
        List<RecordedFlight> chosen = flight.chosen(log, replay.settings());
        return chosen.size() == 1
                ? chosen
                : Stream.concat(Stream.of(whole), chosen.stream()).toList();
    }

    private StudyTable.Result replayOne(RecordedFlight recorded, Path folder, Path file) {
        Provenance provenance = new Provenance(recorded, replay.style().reporting(), profile, Main.version());
        Tally tally = new Tally();
        Figures figures = new Figures();
        try {
            if (recorded.recordedAt() == null) {
                flight.chosen(recorded.log(), replay.settings());
            }
            Log.refuseOverwrite(List.of(recorded.log()), folder.resolve(file));
            SafeFile.makeFolderFor(folder.resolve(file));
            replay.toFile(recorded.log(), folder.resolve(file), null, tally, figures);
            return new StudyTable.Result(provenance, file.toString(), "", tally.reading(), figures);
        } catch (RuntimeException e) {
            Main.failed(e);
            String why = e instanceof Failure failure ? failure.reason() : "internal error: " + e;
            return new StudyTable.Result(provenance, "", why, tally.reading(), figures);
        }
    }
}
