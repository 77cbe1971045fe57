package dev.plumbline.cli;

import dev.plumbline.log.Log;
import dev.plumbline.log.Output;
import dev.plumbline.pipeline.CsvSink;
import dev.plumbline.pipeline.Export;
import dev.plumbline.pipeline.Replay;
import dev.plumbline.pipeline.Tally;
import dev.plumbline.protocol.Reporting;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.support.Failure;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Replays logs as fast as it can, to one file or to a folder. */
record ReplayJob(PipelineSettings settings, Reporting reporting, boolean dcm) {
    private static final Terminal TERMINAL = Terminal.STANDARD_ERROR;

    /** A null file is standard output. */
    void toFile(Log log, @Nullable Path file, @Nullable Path export) {
        Tally tally = new Tally();
        try (Output output = Output.open(file);
                Output samples = export == null ? null : Output.open(export)) {
            Replay.run(
                    log,
                    settings,
                    tally,
                    TERMINAL,
                    new CsvSink(reporting, dcm, output),
                    samples == null ? null : new Export(samples, TERMINAL),
                    done -> {
                        if (log.paths().isEmpty()) {
                            output.flush();
                        }
                        // A bar would garble rows that scroll past on the same terminal.
                        if (file != null || !Terminal.ownsStandardOutput()) {
                            TERMINAL.progress(done, tally.samples());
                        }
                        return true;
                    });
            output.commit();
            if (samples != null) {
                samples.commit();
            }
        }
    }

    /** In parallel; one bad log does not stop the rest. Returns the exit status. */
    int toFolder(List<Log> logs, Path folder) {
        Map<Path, Log> jobs = new LinkedHashMap<>();
        for (Log log : logs) {
            Path file = folder.resolve(log.stem() + ".attitude.csv");
            Log.refuseOverwrite(logs, file);
            Log other = jobs.put(file, log);
            if (other != null) {
                throw Failure.wrongCall(
                        other.name() + " and " + log.name() + " would both be written to " + file + "; rename one");
            }
        }
        try {
            Files.createDirectories(folder);
        } catch (FileAlreadyExistsException e) {
            throw Failure.of(folder + " is a file; --out-dir needs a folder");
        } catch (IOException e) {
            throw Failure.writing(folder, e);
        }
        // Each smoother holds a window of its log, so they take turns.
        List<Map.Entry<Path, Log>> list = List.copyOf(jobs.entrySet());
        return (settings.smooth() ? list.stream() : list.parallelStream())
                .mapToInt(job -> {
                    try {
                        toFile(job.getValue(), job.getKey(), null);
                        return 0;
                    } catch (RuntimeException e) {
                        return Main.failed(e);
                    }
                })
                .max()
                .orElse(0);
    }
}
