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
    private final @Nullable Attachments attached;
    private final EventSink fromReceiver = this::receive;

    /** With no receiver and no recorder. */
    public LiveFeed(Pipeline pipeline, LiveOutputs outputs) {
        this(pipeline, outputs, null);
    }

    LiveFeed(Pipeline pipeline, LiveOutputs outputs, @Nullable Attachments attached) {
        this.pipeline = pipeline;
        this.attached = attached;
        controls = outputs.controls();
        tally = outputs.tally();
        this.outputs = outputs;
        pipeline.tap(controls);
    }

    @Override
    public void accept(byte[] bytes, int length, double arrival) {
        long start = System.nanoTime();
        long samples = tally.samples();
        Recorder recorder = recorder();
        GnssReader gnss = attached == null ? null : attached.gnss;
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

    private @Nullable Recorder recorder() {
        return attached == null ? null : attached.recorder;
    }

    private void receive(Event event) {
        Recorder recorder = recorder();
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
        Recorder recorder = recorder();
        if (recorder != null) {
            recorder.streamBreak();
        }
        pipeline.finish();
    }
}
