package dev.plumbline.input.file;

import dev.plumbline.device.ByteSink;
import dev.plumbline.input.InputFormats;
import dev.plumbline.input.LogReceiver;
import dev.plumbline.input.binary.BinaryFormat;
import dev.plumbline.input.binary.BinaryLog;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.file.Path;
import java.util.Optional;

/** Streams one log into a receiver in constant memory, whatever kind of file it is. */
public final class LogReader {
    /** Called between chunks of the log. */
    @FunctionalInterface
    public interface Watcher {
        /** Takes the share done, or NaN if that is not known. Returns false to stop early. */
        boolean carryOn(double progress);
    }

    private static final int CHUNK = 1 << 16;

    private LogReader() {}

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
                feedBytes(
                        input.asText(start -> InputFormats.isFramed(start, receiver.options()), notices),
                        receiver,
                        notices,
                        watcher);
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
