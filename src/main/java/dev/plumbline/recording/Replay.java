package dev.plumbline.recording;

import dev.plumbline.device.ByteSink;
import dev.plumbline.input.LogReceiver;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.input.binary.BinaryFormat;
import dev.plumbline.input.binary.BinaryLog;
import dev.plumbline.input.file.ForeignFiles;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.LogInput;
import dev.plumbline.input.file.OfficeFiles;
import dev.plumbline.input.file.Workbook;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Streams one log into a receiver in constant memory. */
public final class Replay {
    /** Called between chunks of the log. */
    @FunctionalInterface
    public interface Watcher {
        /** Takes the share done, or NaN if that is not known. Returns false to stop early. */
        boolean carryOn(double progress);
    }

    private static final int CHUNK = 1 << 16;

    private Replay() {}

    /** Through the whole pipeline. The tap, if any, gets each sample as it was read. */
    public static void run(
            Log log,
            PipelineSettings settings,
            Tally tally,
            Notices notices,
            AttitudeSink sink,
            Intake.@Nullable Listener tap,
            Watcher watcher) {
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
            feed(log, build.apply(settings, Origin.LOG), about, watcher);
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

    public static void feed(Log log, LogReceiver receiver, Notices notices, Watcher watcher) {
        try (LogInput input = log.open()) {
            byte[] head = input.peek(BinaryFormat.HEAD, notices);
            // With --format the user has said what the bytes are, however they begin.
            boolean detect = receiver.options().format() == null;
            if (detect) {
                ForeignFiles.refuse(head);
            }
            Optional<BinaryFormat> format = detect ? BinaryFormat.of(head) : Optional.empty();
            if (OfficeFiles.isZip(head)) {
                feedWorkbook(log, input, receiver, notices, watcher);
            } else if (format.isPresent()) {
                feedRecords(format.get(), input, receiver, notices, watcher);
            } else {
                feedBytes(input, receiver, notices, watcher);
            }
        } catch (Failure failure) {
            throw failure.about(log.name());
        }
    }

    private static void feedBytes(LogInput input, ByteSink receiver, Notices notices, Watcher watcher) {
        byte[] buffer = new byte[CHUNK];
        long barren = 0;
        for (int count = input.read(buffer, notices); count >= 0; count = input.read(buffer, notices)) {
            long before = receiver.progress();
            receiver.accept(buffer, count, 0);
            barren = receiver.progress() == before ? barren + count : 0;
            LogInput.refuseIfBarren(barren, input.name());
            if (!watcher.carryOn(input.progress())) {
                return;
            }
        }
        receiver.finish();
    }

    private static void feedRecords(
            BinaryFormat format, LogInput input, LogReceiver receiver, Notices notices, Watcher watcher) {
        BinaryLog records = new BinaryLog(
                format, input.stream(notices), input::consumed, receiver.options(), notices, receiver::begin);
        while (records.advance()) {
            if (!watcher.carryOn(input.progress())) {
                return;
            }
        }
        receiver.finish();
    }

    private static void feedWorkbook(Log log, LogInput input, LogReceiver receiver, Notices notices, Watcher watcher) {
        Path file =
                log.paths().stream().filter(OfficeFiles::isOffice).findFirst().orElse(null);
        Workbook.Opened sheet =
                Workbook.open(file, input.stream(notices), receiver.options().sensor(), notices);
        if (sheet.named()) {
            receiver.sensorChosen();
        }
        try (LogInput rows = LogInput.of(log.name(), 0, sheet::rows)) {
            feedBytes(rows, receiver, notices, watcher);
        }
    }
}
