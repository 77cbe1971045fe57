package dev.plumbline.pipeline;

import dev.plumbline.log.LogInput;
import dev.plumbline.protocol.Decoder;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;

/** Streams one log through the pipeline in constant memory. */
public final class Replay {
    /** Called between chunks of the log. */
    @FunctionalInterface
    public interface Watcher {
        /** Takes the share done, or NaN if that is not known. Returns false to stop early. */
        boolean carryOn(double progress);
    }

    private static final int CHUNK = 1 << 16;

    private Replay() {}

    public static void run(
            String log, PipelineSettings settings, Tally tally, Notices notices, AttitudeSink sink, Watcher watcher) {
        try (LogInput input = LogInput.open(log)) {
            Notices about = notices.about(input.name());
            try {
                pump(input, new Pipeline(settings, Source.LOG, tally, about, sink), about, watcher);
            } catch (Failure failure) {
                throw failure.about(input.name());
            }
            if (tally.samples() == 0) {
                throw Failure.of(
                        input.name() + ": nothing usable (" + tally.summary() + "); check --columns and the units");
            }
            about.say(tally.summary());
        }
    }

    private static void pump(LogInput input, Pipeline pipeline, Notices notices, Watcher watcher) {
        byte[] buffer = new byte[CHUNK];
        for (int count = input.read(buffer, notices); count >= 0; count = input.read(buffer, notices)) {
            pipeline.accept(buffer, 0, count, 0);
            if (!watcher.carryOn(input.progress())) {
                return;
            }
        }
        pipeline.finish();
    }
}
