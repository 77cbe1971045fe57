package dev.plumbline.daemon;

import dev.plumbline.protocol.nmea.GnssDecoder;
import org.jspecify.annotations.Nullable;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.settings.Profile;
import dev.plumbline.pipeline.Receiver;

/** Everything that goes into a live pipeline, in one order on the reader's thread: actions, fixes, the board's bytes. */
public final class LiveFeed implements Receiver {
    private final Pipeline pipeline;
    private final Controls controls;
    private final @Nullable GnssReader gnss;
    private final GnssDecoder.Listener onFix;

    public LiveFeed(Pipeline pipeline, Controls controls, @Nullable GnssReader gnss) {
        this.pipeline = pipeline;
        this.controls = controls;
        this.gnss = gnss;
        onFix = pipeline::gnss;
        pipeline.tap(controls);
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        Profile decided = controls.collect();
        if (decided != null) {
            pipeline.restart(decided);
        }
        if (gnss != null) {
            gnss.collect(onFix);
        }
        pipeline.accept(bytes, length, arrival);
    }

    @Override
    public long progress() {
        return pipeline.progress();
    }

    @Override
    public boolean isRecognised() {
        return pipeline.isRecognised();
    }

    @Override
    public void finish() {
        pipeline.finish();
    }
}
