package dev.plumbline.cli;

import dev.plumbline.analysis.HtmlPage;
import dev.plumbline.analysis.Provenance;
import dev.plumbline.analysis.Reference;
import dev.plumbline.analysis.Report;
import dev.plumbline.analysis.ReportUnits;
import dev.plumbline.analysis.TrackFile;
import dev.plumbline.geometry.Frame;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Logs;
import dev.plumbline.output.file.Output;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Write one self-contained page of charts and findings about a log.")
final class ReportCommand implements Callable<Integer> {
    private static final Terminal TERMINAL = Terminal.STANDARD_ERROR;

    @Parameters(
            paramLabel = "LOG",
            arity = "1..*",
            description = "A log, a folder of recordings, or a phone's sensor files.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE.html",
            required = true,
            description = "The page to write. A name that ends in .json gets only its first facts.")
    private Path output = Path.of("-");

    @Option(
            names = "--reference",
            paramLabel = "FILE",
            description = "True attitudes, to chart the error against. Default: the log's own, if it has one.")
    private @Nullable String reference;

    @Option(
            names = "--reference-frame",
            paramLabel = "FRAME",
            description = "The reference's frame, if it is not --frame.")
    private @Nullable Frame referenceFrame;

    @Option(names = "--smooth", description = "Improve each estimate with the samples that follow it.")
    private boolean smooth;

    @Option(
            names = "--units",
            paramLabel = "UNITS",
            description = "Of speeds and heights: aviation, marine, road or si. Default: the vehicle's.")
    private @Nullable ReportUnits units;

    @Mixin
    private FitFlags fit = new FitFlags();

    @Mixin
    private FlightFlag flight = new FlightFlag();

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    @Mixin
    private EstimatingFlags estimating = new EstimatingFlags();

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @Override
    public Integer call() {
        PipelineSettings settings = estimating.settings(reading.options()).withSmooth(smooth);
        Log log = Logs.one(names);
        estimating.refuseOverwrite(output);
        Log.refuseOverwrite(reference == null ? List.of(log) : List.of(log, Log.file(reference)), output);
        // A reference is of one flight, and a pipe takes one page.
        List<RecordedFlight> flights = reference != null || !Flights.isFile(output)
                ? List.of(flight.one(log, settings))
                : flight.chosen(log, settings);
        if (flights.size() == 1) {
            write(flights.get(0), settings, new Tally(), output);
            return 0;
        }
        HtmlPage index = new HtmlPage("Flights: " + log.stem());
        int status = Flights.each(flights, (recorded, tally) -> {
            Path file = recorded.file(output);
            String title = "Flight " + recorded.number() + ", " + recorded.name();
            try {
                estimating.refuseOverwrite(file);
                Report report = write(recorded, settings, tally, file);
                index.link(title, String.valueOf(file.getFileName())).facts(report.brief());
            } catch (Failure failure) {
                index.add("h2", title).add("p", failure.reason());
                throw failure;
            }
        });
        index.write(output);
        TERMINAL.say("wrote " + output + ", which lists the " + flights.size() + " flights");
        return status;
    }

    private Report write(RecordedFlight recorded, PipelineSettings settings, Tally tally, Path file) {
        Reference truth = reference == null
                ? null
                : Reference.table(
                        TrackFile.read(Log.file(reference), reporting.reference(referenceFrame), TERMINAL), reference);
        Report report = new Report(
                new Provenance(recorded, reporting.reporting(), estimating.calibrationFile(), Main.version()),
                tally,
                truth,
                units);
        Replay.run(recorded.log(), settings, tally, TERMINAL, report, report.tap(), done -> {
            TERMINAL.progress(done, tally.samples());
            return true;
        });
        if (file.toString().endsWith(".json")) {
            try (Output out = Output.open(file)) {
                out.write(JsonText.of(report.brief()) + "\n");
                out.commit();
            }
        } else {
            report.page(fit.wanted(), TERMINAL).write(file);
        }
        TERMINAL.say("wrote " + file);
        return report;
    }
}
