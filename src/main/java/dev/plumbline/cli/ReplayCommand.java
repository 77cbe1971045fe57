package dev.plumbline.cli;

import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.daemon.OutputSettings;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Logs;
import dev.plumbline.input.file.Study;
import dev.plumbline.output.file.AttitudeFile;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.RecordedFlight;
import dev.plumbline.support.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Turn recorded logs into attitude CSV, or play them to displays in real time.")
final class ReplayCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "LOG",
            arity = "1..*",
            description = "A log or capture, or a phone's export as files, folder or zip; - is stdin.")
    private List<String> names = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "Write here: CSV, or by the name's ending .gpx, .kml or .mcap. Default: CSV on stdout.")
    private @Nullable Path output;

    @Option(
            names = "--out-dir",
            paramLabel = "DIR",
            description =
                    "Write NAME.attitude.csv here for each log, and summary.csv. Folders are searched and mirrored.")
    private @Nullable Path outDir;

    @Option(
            names = "--export",
            paramLabel = "FILE",
            description = "Also write the samples, in the project's own log form.")
    private @Nullable Path export;

    @Option(names = "--dcm", description = "Add the direction-cosine matrix, r11 to r33.")
    private boolean dcm;

    @Option(names = "--smooth", description = "Improve each estimate with the samples that follow it.")
    private boolean smooth;

    @Option(
            names = "--speed",
            paramLabel = "X",
            description = "Play X times as fast as real time. Default for displays: 1.")
    private @Nullable String speed;

    @Option(names = "--loop", description = "Play to the displays again and again.")
    private boolean loop;

    @Mixin
    private FlightFlag flight = new FlightFlag();

    @Mixin
    private OutputFlags outputs = new OutputFlags();

    @Mixin
    private EstimatingFlags estimating = new EstimatingFlags();

    @Mixin
    private ReadingFlags reading = new ReadingFlags();

    @Override
    public Integer call() {
        List<Log> logs = Logs.of(names);
        check(logs);
        OutputSettings live = outputs.settings(HttpSettings.OFF, List.of());
        PipelineSettings settings = estimating.settings(reading.options()).withSmooth(smooth);

        AttitudeFile.Style style = new AttitudeFile.Style(live.reporting(), dcm, Main.version());
        ReplayJob job = new ReplayJob(settings, style);
        if (outDir != null) {
            return new StudyJob(job, flight, estimating.calibrationFile())
                    .run(Study.of(names, Terminal.STANDARD_ERROR), outDir);
        }
        if (outputs.anyAsked() || speed != null) {
            Path file = output == null && !outputs.anyAsked() ? Path.of("-") : output;
            List<Log> chosen = logs.stream()
                    .map(log ->
                            Flights.isFile(output) ? flight.one(log, settings).log() : flight.joined(log, settings))
                    .toList();
            new RealTimeReplay(settings, chosen, Parse.number("--speed", speed, 0.01, 10_000, 1), loop)
                    .play(live, file, style);
            return 0;
        }
        return toFiles(job, logs.get(0), settings);
    }

    private int toFiles(ReplayJob job, Log log, PipelineSettings settings) {
        Path named = output;
        if (named == null || !Flights.isFile(named) || (export != null && !Flights.isFile(export))) {
            job.toFile(flight.joined(log, settings), output, export);
            return 0;
        }
        List<RecordedFlight> flights = flight.chosen(log, settings);
        if (flights.size() == 1) {
            job.toFile(flights.get(0).log(), named, export);
            return 0;
        }
        // Scripts count on finding every flight in the CSV that they named.
        boolean whole = AttitudeFile.Format.of(named) == AttitudeFile.Format.CSV;
        if (whole) {
            job.toFile(log, named, export);
        }
        Terminal.STANDARD_ERROR.say(log.name() + " holds " + flights.size() + " flights, so each gets a file of its own"
                + (whole ? " beside " : " in place of ") + named + "; --flight N picks one");
        return Flights.each(flights, (recorded, tally) -> {
            Path file = recorded.file(named);
            Path samples = export == null ? null : recorded.file(export);
            estimating.refuseOverwrite(file);
            estimating.refuseOverwrite(samples);
            job.toFile(recorded.log(), file, samples, tally, estimate -> {});
            Terminal.STANDARD_ERROR.say("wrote " + file);
        });
    }

    private void check(List<Log> logs) {
        if (outDir != null && (output != null || outputs.anyAsked() || speed != null)) {
            throw Failure.wrongCall("--out-dir does not go with -o, --udp, --http or --speed; choose one");
        }
        if (logs.size() > 1 && outDir == null && (output != null || !outputs.anyAsked())) {
            throw Failure.wrongCall(
                    "several logs need a file each; add --out-dir DIR, or for a phone's export name its folder");
        }
        if (dcm && AttitudeFile.Format.of(output) != AttitudeFile.Format.CSV) {
            throw Failure.wrongCall("--dcm adds columns to a CSV; leave it out, or name a .csv file");
        }
        if (export != null && AttitudeFile.Format.of(export) != AttitudeFile.Format.CSV) {
            throw Failure.wrongCall("--export writes samples as CSV; give a .gpx, .kml or .mcap file to -o");
        }
        if (loop && (!outputs.anyAsked() || output != null || names.contains(Log.STANDARD_INPUT))) {
            throw Failure.wrongCall(
                    "--loop plays files to displays for ever; use it with --udp or --http, and no -o or -");
        }
        if (export != null
                && (outDir != null
                        || outputs.anyAsked()
                        || speed != null
                        || Log.isSameFile(export, Objects.requireNonNullElse(output, Path.of("-"))))) {
            throw Failure.wrongCall(
                    "--export needs a file of its own, and does not go with --out-dir or playing to displays");
        }
        Log.refuseOverwrite(logs, output);
        Log.refuseOverwrite(logs, export);
        estimating.refuseOverwrite(output);
        estimating.refuseOverwrite(export);
    }
}
