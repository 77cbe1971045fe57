package dev.plumbline.cli;

import dev.plumbline.daemon.Instance;
import dev.plumbline.daemon.Lifetime;
import dev.plumbline.daemon.OutputSettings;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.file.AttitudeFile;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.pipeline.clock.Pacer;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Notices;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Plays logs to the displays at their own pace, or a multiple of it. */
record RealTimeReplay(PipelineSettings settings, List<Log> logs, double speed, boolean loop) {
    /** With a null file none is written. */
    void play(OutputSettings outputs, @Nullable Path file, AttitudeFile.Style style) {
        // A log that is missing is refused before any display is told anything.
        logs.stream()
                .filter(log -> log.paths().stream().anyMatch(Files::notExists))
                .forEach(log -> log.open().close());
        String names = logs.stream().map(Log::name).collect(Collectors.joining(", "));
        LiveSession.run(
                new Instance(names, settings, () -> "Replay", Instance.Kind.REPLAY, null, null),
                outputs,
                speed,
                (live, lifetime) -> {
                    if (file == null) {
                        feed(live.sink(), live.tally(), lifetime);
                        return;
                    }
                    try (AttitudeFile output = new AttitudeFile(file, logs.get(0), style, Terminal.STANDARD_ERROR)) {
                        feed(live.sink().andThen(output).andThen(estimate -> output.flush()), live.tally(), lifetime);
                        if (!lifetime.isStopping()) {
                            output.commit();
                        }
                    }
                });
    }

    private void feed(AttitudeSink sink, Tally tally, Lifetime lifetime) {
        Pacer pacer = new Pacer(speed, lifetime::isStopping);
        AttitudeSink paced = estimate -> {
            pacer.await(estimate.time);
            if (!lifetime.isStopping()) {
                sink.accept(estimate);
            }
        };
        Notices notices = Terminal.STANDARD_ERROR;
        do {
            for (Log log : logs) {
                Replay.run(log, settings, tally, notices, paced, null, done -> !lifetime.isStopping());
            }
            notices = Notices.NONE;
        } while (loop && !lifetime.isStopping());
    }
}
