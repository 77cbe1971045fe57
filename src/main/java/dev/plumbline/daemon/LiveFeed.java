package dev.plumbline.daemon;

import dev.plumbline.calibration.Profile;
import dev.plumbline.device.ByteSink;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.gnss.GnssReader;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.recording.Recorder;
import org.jspecify.annotations.Nullable;

/**
 * Everything that goes into a live pipeline, in one order on the reader's thread: actions, fixes, the board's bytes.
 * The recorder sees each just before the pipeline does.
 */
public final class LiveFeed implements ByteSink {
    private final Pipeline pipeline;
    private final Controls controls;
    private final Tally tally;
    private final LiveOutputs outputs;
    private final @Nullable GnssReader gnss;
    private final @Nullable Recorder recorder;
    private final EventSink fromReceiver = this::receive;

    public LiveFeed(Pipeline pipeline, LiveOutputs outputs, @Nullable GnssReader gnss, @Nullable Recorder recorder) {
        this.pipeline = pipeline;
        this.gnss = gnss;
        this.recorder = recorder;
        controls = outputs.controls();
        tally = outputs.tally();
        this.outputs = outputs;
        pipeline.tap(controls);
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        long start = System.nanoTime();
        long samples = tally.samples();
        Profile decided = controls.collect();
        if (decided != null) {
            if (recorder != null) {
                recorder.restart(decided);
            }
            pipeline.restart(decided);
        }
        if (gnss != null) {
            gnss.collect(fromReceiver);
        }
        if (recorder != null) {
            recorder.bytes(bytes, length, arrival);
        }
        pipeline.accept(bytes, length, arrival);
        if (tally.samples() != samples) {
            tally.countLatency(System.nanoTime() - start);
        }
    }

    private void receive(Event event) {
        if (recorder != null) {
            recorder.receive(event);
        }
        pipeline.receive(event);
    }

    @Override
    public long slackNanos() {
        return pipeline.isInHaste() ? 0 : outputs.slackNanos();
    }

    @Override
    public void onReconnect() {
        tally.countReconnect();
    }

    @Override
    public long progress() {
        return pipeline.progress();
    }

    @Override
    public long missing() {
        return tally.missing();
    }

    @Override
    public void onRefused(long datagrams) {
        tally.countRefused(datagrams);
    }

    @Override
    public boolean isRecognised() {
        return pipeline.isRecognised();
    }

    @Override
    public void finish() {
        if (recorder != null) {
            recorder.streamBreak();
        }
        pipeline.finish();
    }
}
