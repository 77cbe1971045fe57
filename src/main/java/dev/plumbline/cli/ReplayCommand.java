package dev.plumbline.cli;

import dev.plumbline.log.Log;
import dev.plumbline.log.Logs;
import dev.plumbline.log.Output;
import dev.plumbline.settings.HttpSettings;
import dev.plumbline.settings.OutputSettings;
import dev.plumbline.settings.PipelineSettings;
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
            description = "Write CSV here. Default: stdout.")
    private @Nullable Path output;

    @Option(names = "--out-dir", paramLabel = "DIR", description = "Write NAME.attitude.csv here for each log.")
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

        ReplayJob job = new ReplayJob(settings, live.reporting(), dcm);
        if (outDir != null) {
            return job.toFolder(logs, outDir);
        }
        if (outputs.anyAsked() || speed != null) {
            Path csv = output == null && !outputs.anyAsked() ? Path.of("-") : output;
            new RealTimeReplay(settings, logs, Parse.number("--speed", speed, 0.01, 10_000, 1), loop)
                    .play(live, csv, dcm);
        } else {
            job.toFile(logs.get(0), output, export);
        }
        return 0;
    }

    private void check(List<Log> logs) {
        if (outDir != null && (output != null || outputs.anyAsked() || speed != null)) {
            throw Failure.wrongCall("--out-dir does not go with -o, --udp, --http or --speed; choose one");
        }
        if (logs.size() > 1 && outDir == null && (output != null || !outputs.anyAsked())) {
            throw Failure.wrongCall(
                    "several logs need a file each; add --out-dir DIR, or for a phone's export name its folder");
        }
        if (loop && (!outputs.anyAsked() || output != null || names.contains(Log.STANDARD_INPUT))) {
            throw Failure.wrongCall(
                    "--loop plays files to displays for ever; use it with --udp or --http, and no -o or -");
        }
        if (export != null
                && (outDir != null
                        || outputs.anyAsked()
                        || speed != null
                        || Output.isSameFile(export, Objects.requireNonNullElse(output, Path.of("-"))))) {
            throw Failure.wrongCall(
                    "--export needs a file of its own, and does not go with --out-dir or playing to displays");
        }
        Log.refuseOverwrite(logs, output);
        Log.refuseOverwrite(logs, export);
        estimating.refuseOverwrite(output);
        estimating.refuseOverwrite(export);
    }
}
