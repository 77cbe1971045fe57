package dev.plumbline.cli;

import dev.plumbline.analysis.Inspection;
import dev.plumbline.analysis.Report;
import dev.plumbline.analysis.Survey;
import dev.plumbline.analysis.Track;
import dev.plumbline.analysis.TrackFile;
import dev.plumbline.geometry.Frame;
import dev.plumbline.log.Log;
import dev.plumbline.log.Logs;
import dev.plumbline.pipeline.Replay;
import dev.plumbline.settings.PipelineSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Write one self-contained page of charts and findings about a log.")
final class ReportCommand implements Runnable {
    @Parameters(paramLabel = "LOG", arity = "1..*", description = "A log, or a phone's sensor files.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.html",
            required = true,
            description = "The page to write.")
    private Path output = Path.of("-");

    @Option(names = "--reference", paramLabel = "FILE", description = "True attitudes, to chart the error against.")
    private @Nullable String reference;

    @Option(
            names = "--reference-frame",
            paramLabel = "FRAME",
            description = "The reference's frame, if it is not --frame.")
    private @Nullable Frame referenceFrame;

    @Option(names = "--smooth", description = "Improve each estimate with the samples that follow it.")
    private boolean smooth;

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    @Mixin
    private EstimatingFlags estimating = new EstimatingFlags();

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @Override
    public void run() {
        Terminal terminal = Terminal.STANDARD_ERROR;
        PipelineSettings settings = estimating.settings(reading.options()).withSmooth(smooth);
        estimating.refuseOverwrite(output);
        Log log = Logs.one(names);
        Log.refuseOverwrite(reference == null ? List.of(log) : List.of(log, Log.file(reference)), output);
        Track truth = reference == null
                ? null
                : TrackFile.read(Log.file(reference), reporting.reference(referenceFrame), terminal);
        Report report = new Report(reporting.reporting(), truth);
        Survey survey = new Survey();
        Replay.run(log, settings, survey.tally(), terminal, report, survey, done -> {
            terminal.progress(done, survey.tally().samples());
            return true;
        });
        report.page(log.stem(), new Inspection(survey, true)).write(output);
        terminal.say("wrote " + output);
    }
}
