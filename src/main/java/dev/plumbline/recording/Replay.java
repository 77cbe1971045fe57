package dev.plumbline.recording;

import dev.plumbline.input.Origin;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Plays a log or a recording through a pipeline. */
public final class Replay {

    private Replay() {}

    /** The tap, if any, gets each sample as it was read. */
    public static void run(
            Log log,
            PipelineSettings settings,
            Tally tally,
            Notices notices,
            AttitudeSink sink,
            @Nullable SampleSink tap,
            LogReader.Watcher watcher) {
        Notices about = notices.about(log.name());
        BiFunction<PipelineSettings, Origin, Pipeline> build = (chosen, origin) -> {
            Pipeline pipeline = new Pipeline(chosen, origin, tally, about, sink);
            if (tap != null) {
                pipeline.tap(tap);
            }
            return pipeline;
        };
        List<Path> recordings = log.recordings();
        if (recordings.isEmpty()) {
            LogReader.feed(log, build.apply(settings, Origin.LOG), about, watcher);
        } else {
            new Playback(
                            settings,
                            chosen -> build.apply(chosen, Origin.LIVE),
                            tally,
                            about,
                            () -> watcher.carryOn(Double.NaN))
                    .play(recordings);
        }
        if (tally.samples() == 0) {
            throw Failure.of(log.name() + ": nothing usable (" + tally.summary() + "); "
                    + tally.cureForNoSamples("check --columns and the units"));
        }
        about.say(tally.summary());
    }
}
