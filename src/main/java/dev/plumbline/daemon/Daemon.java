package dev.plumbline.daemon;

import dev.plumbline.device.Link;
import dev.plumbline.device.Source;
import dev.plumbline.device.SourceReader;
import dev.plumbline.device.Sources;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.input.Origin;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.StateFolder;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run} does once its outputs are up: read the source until told to stop.
 *
 * @param gnss the receiver's name; null for none
 * @param recordings null for no recorder
 * @param flights where recordings are or would be kept; null if there is no such place
 */
public record Daemon(
        Source source,
        PipelineSettings settings,
        @Nullable String gnss,
        Sources.Serial gnssSerial,
        @Nullable Path recordings,
        @Nullable Path flights,
        long recordBytes) {
    /** Whether the one's estimate can go on under the other's settings. */
    boolean estimatesAs(Daemon other) {
        return Objects.equals(settings.mounting(), other.settings.mounting())
                && chosen(settings.estimator()).equals(chosen(other.settings.estimator()));
    }

    private static List<Object> chosen(EstimatorSettings s) {
        return List.of(s.motion(), s.cruiseSpeed(), s.latitudeDegrees(), s.longitudeDegrees());
    }

    /**
     * Runs this, and then whatever the page changes it to.
     *
     * @param first the source's link, if it is open already
     * @param onlooker gets each estimate too, on the reader's thread
     */
    public void run(
            @Nullable Link first,
            LiveSettings changes,
            @Nullable StateFolder state,
            AttitudeSink onlooker,
            LiveOutputs outputs,
            Lifetime lifetime,
            Notices notices) {
        Watchdog watchdog = new Watchdog(notices);
        outputs.tasks().add(watchdog::ping);
        if (state != null) {
            outputs.watch(new Part(
                    "State",
                    "state",
                    () -> state.trouble().isEmpty(),
                    () -> state.trouble().orElse("kept for the next start")));
        }
        Link link = first;
        for (boolean again = true; again; link = null) {
            Daemon now = changes.inForce().daemon();
            PipelineSettings estimating = now.settings
                    .withProfile(outputs.controls().profile())
                    .withLearned(state == null ? Map.of() : state.load());
            Pipeline pipeline = new Pipeline(
                    estimating,
                    Origin.LIVE,
                    outputs.tally(),
                    notices,
                    outputs.sink().andThen(onlooker));
            // A disk can stall for minutes, so what waits for it has a thread to itself.
            try (PeriodicTasks saving = state == null ? null : new PeriodicTasks("state");
                    Attachments attached =
                            new Attachments(gnssSerial, pipeline, estimating, outputs, lifetime, notices)) {
                attached.follow(now);
                if (state != null && saving != null) {
                    saving.add(() -> state.follow(outputs.latest().read(new Estimate()), pipeline.boardKey()));
                }
                BooleanSupplier ending = () -> {
                    watchdog.beat();
                    attached.follow(changes.inForce().daemon());
                    return lifetime.isStopping() || !attached.isCurrent();
                };
                new SourceReader(source, new LiveFeed(pipeline, outputs, attached), ending, notices).run(link);
                again = !lifetime.isStopping() && !attached.isCurrent();
                Estimate last = outputs.latest().read(new Estimate());
                // Before anything that waits for a disk.
                if (again) {
                    outputs.latest().invalidate();
                    notices.say("the vehicle, its home or the mounting has been changed, so aligning again");
                } else {
                    outputs.sayFarewell();
                }
                if (state != null) {
                    state.note(last, pipeline.boardKey());
                }
            }
            if (state != null) {
                state.save();
            }
        }
        notices.say(outputs.tally().summary());
    }
}
