package dev.plumbline.daemon;

import dev.plumbline.device.Sources;
import dev.plumbline.input.gnss.GnssReader;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.Recorder;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The receiver, the recorder and the altimeter setting of one pipeline. They change as the settings say, with no break in its estimate. The reader's thread owns it. */
final class Attachments implements AutoCloseable {
    private final Sources.Serial serial;
    private final Pipeline pipeline;
    private final PipelineSettings settings;
    private final LiveOutputs outputs;
    private final Lifetime lifetime;
    private final Notices notices;
    private @Nullable Daemon followed;
    private boolean current = true;

    @Nullable
    GnssReader gnss;

    @Nullable
    Recorder recorder;

    Attachments(
            Sources.Serial serial,
            Pipeline pipeline,
            PipelineSettings settings,
            LiveOutputs outputs,
            Lifetime lifetime,
            Notices notices) {
        this.serial = serial;
        this.pipeline = pipeline;
        this.settings = settings;
        this.outputs = outputs;
        this.lifetime = lifetime;
        this.notices = notices;
    }

    /** Whether the pipeline is still the one that the settings call for. */
    boolean isCurrent() {
        return current;
    }

    /** It allocates nothing unless the settings have changed. */
    @SuppressWarnings("ReferenceEquality")
    void follow(Daemon wanted) {
        Daemon before = followed;
        followed = wanted;
        if (wanted == before) {
            return;
        }
        current &= before == null || wanted.estimatesAs(before);
        if (current && (before == null || !Objects.equals(wanted.gnss(), before.gnss()))) {
            listenTo(wanted.gnss(), before == null);
        }
        if (current && (before == null || !Objects.equals(wanted.recordings(), before.recordings()))) {
            recordIn(wanted.recordings(), wanted.recordBytes());
        }
        double qnh = wanted.settings().qnh();
        if (Double.compare(qnh, pipeline.qnh()) != 0) {
            if (recorder != null) {
                recorder.setAltimeter(qnh);
            }
            pipeline.setAltimeter(qnh);
        }
    }

    private void listenTo(@Nullable String name, boolean atStart) {
        if (gnss != null) {
            gnss.close();
        }
        outputs.unwatch("gnss");
        gnss = null;
        try {
            GnssReader reader = name == null
                    ? null
                    : new GnssReader(name, serial, outputs.latest()::offer, lifetime::isStopping, notices);
            if (reader != null) {
                outputs.watch(new Part("Receiver", "gnss", reader::isWorking, () -> name + ": " + reader.describe()));
            }
            gnss = reader;
        } catch (Failure failure) {
            if (atStart && outputs.tally().samples() == 0) {
                throw failure;
            }
            outputs.watch(new Part("Receiver", "gnss", () -> false, failure::reason));
        }
    }

    private void recordIn(@Nullable Path folder, long bytes) {
        if (recorder != null) {
            // It may have to wait for the disk.
            new Thread(recorder::close, "recorder's end").start();
        }
        outputs.unwatch("recorder");
        Recorder fresh =
                folder == null ? null : new Recorder(folder, bytes, pipeline, settings, outputs.tally(), notices);
        if (fresh != null) {
            outputs.watch(new Part("Recorder", "recorder", () -> fresh.trouble().isEmpty(), fresh::describe));
        }
        recorder = fresh;
    }

    @Override
    public void close() {
        if (recorder != null) {
            recorder.close();
        }
        if (gnss != null) {
            gnss.close();
        }
    }
}
