package dev.plumbline.daemon;

import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.Recorder;
import dev.plumbline.pipeline.Source;
import dev.plumbline.serial.PortLocator;
import dev.plumbline.serial.SerialLink;
import dev.plumbline.settings.GnssSettings;
import dev.plumbline.settings.PipelineSettings;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What {@code run} does once its outputs are up: read the port until told to stop.
 *
 * @param recordings null for no recorder
 */
public record Daemon(
        PortLocator locator,
        List<Integer> bauds,
        PipelineSettings settings,
        @Nullable GnssSettings gnss,
        List<Integer> gnssBauds,
        @Nullable Path recordings,
        long recordBytes,
        @Nullable StateFolder state) {

    /** {@code first} is the port, if it is open already. */
    public void run(@Nullable SerialLink first, LiveOutputs outputs, Lifetime lifetime, Notices notices) {
        Pipeline pipeline = new Pipeline(settings, Source.LIVE, outputs.tally(), notices, outputs.sink());
        Watchdog watchdog = new Watchdog(notices);
        outputs.chores().add(watchdog::ping);
        StateFolder folder = state;
        Runnable follow = folder == null ? () -> {} : () -> folder.follow(outputs.latest(), pipeline.boardKey());
        outputs.chores().add(follow);
        BooleanSupplier stopping = () -> {
            watchdog.beat();
            return lifetime.isStopping();
        };
        try (GnssReader fixes = gnss == null ? null : new GnssReader(gnss, gnssBauds, lifetime::isStopping, notices);
                Recorder recorder = recordings == null
                        ? null
                        : new Recorder(recordings, recordBytes, pipeline, settings, outputs.tally(), notices)) {
            new PortReader(locator, bauds, stopping, notices)
                    .run(first, new LiveFeed(pipeline, outputs, fixes, recorder));
            follow.run();
            // Before anything that waits for a disk.
            outputs.sayFarewell();
        }
        if (folder != null) {
            folder.save();
        }
        notices.say(outputs.tally().summary());
    }
}
