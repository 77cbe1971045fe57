package dev.plumbline.daemon;

import dev.plumbline.device.Link;
import dev.plumbline.device.Source;
import dev.plumbline.device.SourceReader;
import dev.plumbline.device.Sources;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.input.Origin;
import dev.plumbline.input.gnss.GnssReader;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Recorder;
import dev.plumbline.recording.StateFolder;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run} does once its outputs are up: read the source until told to stop.
 *
 * @param gnss the receiver's name; null for none
 * @param recordings null for no recorder
 */
public record Daemon(
        Source source,
        PipelineSettings settings,
        @Nullable String gnss,
        Sources.Serial gnssSerial,
        @Nullable Path recordings,
        long recordBytes,
        @Nullable StateFolder state) {

    /** {@code first} is the source's link, if it is open already. */
    public void run(@Nullable Link first, LiveOutputs outputs, Lifetime lifetime, Notices notices) {
        Pipeline pipeline = new Pipeline(settings, Origin.LIVE, outputs.tally(), notices, outputs.sink());
        Watchdog watchdog = new Watchdog(notices);
        outputs.tasks().add(watchdog::ping);
        BooleanSupplier stopping = () -> {
            watchdog.beat();
            return lifetime.isStopping();
        };
        // A disk can stall for minutes, so what waits for it has a thread to itself.
        try (PeriodicTasks saving = state == null ? null : new PeriodicTasks("state");
                GnssReader fixes = gnss == null
                        ? null
                        : new GnssReader(gnss, gnssSerial, outputs.latest()::offer, lifetime::isStopping, notices);
                Recorder recorder = recordings == null
                        ? null
                        : new Recorder(recordings, recordBytes, pipeline, settings, outputs.tally(), notices)) {
            if (fixes != null) {
                outputs.watch(new Part("Receiver", "gnss", fixes::isWorking, () -> gnss + ": " + fixes.describe()));
            }
            if (recorder != null) {
                outputs.watch(new Part(
                        "Recorder", "recorder", () -> recorder.trouble().isEmpty(), recorder::describe));
            }
            StateFolder folder = state;
            if (folder != null && saving != null) {
                outputs.watch(new Part(
                        "State",
                        "state",
                        () -> folder.trouble().isEmpty(),
                        () -> folder.trouble().orElse("kept for the next start")));
                saving.add(() -> folder.follow(outputs.latest().read(new Estimate()), pipeline.boardKey()));
            }
            new SourceReader(source, new LiveFeed(pipeline, outputs, fixes, recorder), stopping, notices).run(first);
            Estimate last = outputs.latest().read(new Estimate());
            // Before anything that waits for a disk.
            outputs.sayFarewell();
            if (folder != null) {
                folder.note(last, pipeline.boardKey());
            }
        }
        if (state != null) {
            state.save();
        }
        notices.say(outputs.tally().summary());
    }
}
