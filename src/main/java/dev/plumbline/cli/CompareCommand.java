package dev.plumbline.cli;

import dev.plumbline.analysis.Match;
import dev.plumbline.analysis.OwnAttitude;
import dev.plumbline.analysis.Reference;
import dev.plumbline.analysis.SelfCheck;
import dev.plumbline.analysis.Track;
import dev.plumbline.analysis.TrackFile;
import dev.plumbline.geometry.Frame;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Logs;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.file.Output;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Notices;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "compare",
        description = "Give an estimate's errors against a reference, or check the attitude that a log carries.")
final class CompareCommand implements Runnable {
    private static final Terminal TERMINAL = Terminal.STANDARD_ERROR;

    /** A file that is both a table and a log is taken as a log only if that leaves under this share of the tilt error. */
    private static final double CLEARLY_BETTER = 0.8;

    @Parameters(
            index = "0",
            paramLabel = "ESTIMATE|LOG",
            description =
                    "CSV with t, and qw,qx,qy,qz or yaw,pitch,roll; or, alone, a log with an attitude of its own.")
    private String first = "";

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "REFERENCE",
            description = "Such a CSV, at any rate, or such a log.")
    private @Nullable String second;

    @Mixin
    private FitFlags fit = new FitFlags();

    @Option(names = "--json", description = "Answer in JSON, for scripts.")
    private boolean json;

    @Option(
            names = "--reference-frame",
            paramLabel = "FRAME",
            description = "The reference's frame, if it is not --frame.")
    private @Nullable Frame referenceFrame;

    @Option(names = "--smooth", description = "For a log alone: improve each estimate with the samples that follow it.")
    private boolean smooth;

    @Mixin
    private FlightFlag flight = new FlightFlag();

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    @Mixin
    private EstimatingFlags estimating = new EstimatingFlags();

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    private PipelineSettings settings = PipelineSettings.DEFAULTS;

    @Override
    public void run() {
        settings = estimating.settings(reading.options()).withSmooth(smooth);
        if (second == null && referenceFrame != null) {
            throw Failure.wrongCall("--reference-frame is for a table of attitudes; name one, or leave the flag out");
        }
        if (second != null && smooth) {
            throw Failure.wrongCall("--smooth is for a log alone; give it to the replay that makes the estimate");
        }
        Match match = second == null ? alone() : against(second);
        match.warnings().forEach(TERMINAL::say);
        if (json) {
            Map<String, Object> fields = match.comparison().fields();
            fields.put("notes", match.notes());
            Output.print(JsonText.of(fields) + "\n");
        } else {
            Output.print(match.comparison().text());
            match.notes().forEach(note -> Output.print(note + "\n"));
        }
    }

    private Match alone() {
        RecordedFlight recorded = recorded(first);
        OwnAttitude own = new OwnAttitude(recorded.settings().profile().calibration());
        SelfCheck check = new SelfCheck(own);
        replay(recorded, own, check, TERMINAL);
        return about(recorded, () -> check.match(fit.wanted(), 0));
    }

    private Match against(String name) {
        Track estimate = TrackFile.read(Log.file(first), reporting.reporting(), TERMINAL);
        Log file = Log.file(name);
        boolean canReadTwice =
                file.paths().stream().anyMatch(path -> Files.isRegularFile(path) || Files.isDirectory(path));
        Track table;
        try {
            table = TrackFile.read(file, reporting.reference(referenceFrame), TERMINAL);
        } catch (Failure noTable) {
            if (!canReadTwice || referenceFrame != null) {
                throw noTable;
            }
            return match(estimate, insteadOfTable(name, noTable));
        }
        Match asTable = match(estimate, Reference.table(table, name));
        return canReadTwice && referenceFrame == null && TrackFile.hasSensors(file) ? better(asTable, name) : asTable;
    }

    /** A table with sensor columns too may be in {@code --frame}, as any table is, or in a convention of its own. */
    private Match better(Match asTable, String name) {
        try {
            Match asLog = match(asTable.estimate(), ownAttitude(name, Notices.NONE));
            boolean better = asLog.comparison().tilt().rms()
                    < CLEARLY_BETTER * asTable.comparison().tilt().rms();
            return better ? asLog : asTable;
        } catch (Failure noLog) {
            return asTable;
        }
    }

    private Reference insteadOfTable(String name, Failure noTable) {
        try {
            return ownAttitude(name, TERMINAL);
        } catch (Failure noLog) {
            TERMINAL.say(noTable.reason());
            throw Failure.of("nor does it serve as a log: " + noLog.reason());
        }
    }

    private Reference ownAttitude(String name, Notices notices) {
        RecordedFlight recorded = recorded(name);
        OwnAttitude own = new OwnAttitude(recorded.settings().profile().calibration());
        replay(recorded, own, estimate -> {}, notices);
        return about(recorded, own::reference);
    }

    private Match match(Track estimate, Reference reference) {
        List<String> notes = reference.own() ? List.of(reference.sentence()) : List.of();
        return new Match(estimate, reference, reference.compare(estimate, fit.wanted()), notes);
    }

    private RecordedFlight recorded(String name) {
        return flight.one(Logs.one(List.of(name)), settings);
    }

    private void replay(RecordedFlight recorded, OwnAttitude own, AttitudeSink sink, Notices notices) {
        Tally tally = new Tally();
        Replay.run(recorded.log(), settings, tally, notices, sink, own, done -> {
            TERMINAL.progress(done, tally.samples());
            return true;
        });
        TERMINAL.clear();
    }

    /** Does a job, and puts the log's name in front of its failure. */
    private static <T> T about(RecordedFlight recorded, Supplier<T> job) {
        try {
            return job.get();
        } catch (Failure failure) {
            throw failure.about(recorded.log().name());
        }
    }
}
