package dev.plumbline.pipeline;

import dev.plumbline.log.Log;
import dev.plumbline.log.LogInput;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;

/** Streams one log into a receiver in constant memory. */
public final class Replay {
    /** Called between chunks of the log. */
    @FunctionalInterface
    public interface Watcher {
        /** Takes the share done, or NaN if that is not known. Returns false to stop early. */
        boolean carryOn(double progress);
    }

    private static final int CHUNK = 1 << 16;

    private Replay() {}

    /** Through the whole pipeline. */
    public static void run(
            Log log, PipelineSettings settings, Tally tally, Notices notices, AttitudeSink sink, Watcher watcher) {
        Notices about = notices.about(log.name());
        feed(log, new Pipeline(settings, Source.LOG, tally, about, sink), about, watcher);
        if (tally.samples() == 0) {
            throw Failure.of(log.name() + ": nothing usable (" + tally.summary() + "); check --columns and the units");
        }
        about.say(tally.summary());
    }

    public static void feed(Log log, Receiver receiver, Notices notices, Watcher watcher) {
        try (LogInput input = log.open()) {
            byte[] buffer = new byte[CHUNK];
            long barren = 0;
            for (int count = input.read(buffer, notices); count >= 0; count = input.read(buffer, notices)) {
                long before = receiver.progress();
                receiver.accept(buffer, count, 0);
                barren = receiver.progress() == before ? barren + count : 0;
                LogInput.refuseIfBarren(barren, log.name());
                if (!watcher.carryOn(input.progress())) {
                    return;
                }
            }
            receiver.finish();
        } catch (Failure failure) {
            throw failure.about(log.name());
        }
    }
}
