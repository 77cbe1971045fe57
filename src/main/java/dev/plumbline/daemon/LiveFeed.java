package dev.plumbline.daemon;

import dev.plumbline.protocol.nmea.GnssDecoder;
import org.jspecify.annotations.Nullable;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.Receiver;
import dev.plumbline.pipeline.Tally;

/** Everything that goes into a live pipeline, in one order on the reader's thread: GNSS fixes, then the board's bytes. */
public final class LiveFeed implements Receiver {
    private final Pipeline pipeline;
    
    private final @Nullable GnssReader gnss;
    private final GnssDecoder.Listener onFix;

    public LiveFeed(Pipeline pipeline, @Nullable GnssReader gnss) {
        this.pipeline = pipeline;
        
        this.gnss = gnss;
        onFix = pipeline::gnss;
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        if (gnss != null) {
            gnss.collect(onFix);
        }
        pipeline.accept(bytes, 0, length, arrival);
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
