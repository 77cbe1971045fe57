package dev.plumbline.cli;

import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.Handoff;
import dev.plumbline.output.file.AttitudeFile;
import dev.plumbline.output.file.Export;
import dev.plumbline.output.file.Output;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Replay;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Replays a log to a file as fast as it can. */
record ReplayJob(PipelineSettings settings, AttitudeFile.Style style) {
    private static final Terminal TERMINAL = Terminal.STANDARD_ERROR;

    /** A null file is standard output. */
    void toFile(Log log, @Nullable Path file, @Nullable Path export) {
        toFile(log, file, export, new Tally(), estimate -> {});
    }

    /** The onlooker gets each estimate too. */
    void toFile(Log log, @Nullable Path file, @Nullable Path export, Tally tally, AttitudeSink onlooker) {
        try (AttitudeFile output = new AttitudeFile(file, log, style, TERMINAL);
                Output samples = export == null ? null : Output.openLog(export);
                Handoff rows = new Handoff(output.andThen(onlooker))) {
            Replay.run(
                    log,
                    settings,
                    tally,
                    TERMINAL,
                    rows,
                    samples == null ? null : new Export(samples, TERMINAL),
                    done -> {
                        if (log.paths().isEmpty()) {
                            rows.drain();
                            output.flush();
                        }
                        // A bar would garble rows that scroll past on the same terminal.
                        if (file != null || !Terminal.ownsStandardOutput()) {
                            TERMINAL.progress(done, tally.samples());
                        }
                        return true;
                    });
            rows.drain();
            output.commit();
            if (samples != null) {
                samples.commit();
            }
        }
    }
}
