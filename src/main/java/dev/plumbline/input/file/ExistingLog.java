package dev.plumbline.input.file;

import dev.plumbline.framing.RecordFile;
import dev.plumbline.input.Head;
import dev.plumbline.input.InputFormats;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.binary.BinaryFormat;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells a log or a recording, which no output may replace, from Plumbline's own results and from any other file. */
public final class ExistingLog {
    private static final int HEAD = 1 << 16;

    /** Attitude CSV, a study's summary, GPX, KML, a page, a profile or state, and an MCAP that names this program. */
    private static final Pattern RESULT = Pattern.compile(
            "(?s)t,qw,qx,qy,qz,yaw,pitch,roll\\b|log,output,|<[?!]|(#[^\n]*\n|\n)*+version = |\\x89MCAP0.{19}plumbline ");

    private ExistingLog() {}

    public static void refuseToReplace(Path file) {
        if (isOne(file)) {
            throw refusal(file);
        }
    }

    public static Failure refusal(Path file) {
        return Failure.wrongCall("the output would overwrite " + file
                + ", which is a log or a recording; choose another name, or delete it first");
    }

    /** One that cannot be read, or is not understood in full, gets the benefit of the doubt. */
    public static boolean isOne(Path file) {
        if (!Files.isRegularFile(file) || file.toFile().length() == 0) {
            return false;
        }
        try {
            byte[] head = head(file);
            if (RESULT.matcher(new String(head, StandardCharsets.ISO_8859_1)).lookingAt()) {
                return false;
            }
            return isBinary(file, head)
                    || plan(head).isPresent()
                    || SensorFile.of(Log.file(file)).isPresent();
        } catch (Failure unread) {
            return true;
        }
    }

    /** Whether it surely holds both a gyro and an accelerometer. */
    static boolean isWhole(Path file) {
        try {
            byte[] head = head(file);
            return isBinary(file, head)
                    || plan(head).filter(plan -> plan.problems().isEmpty()).isPresent();
        } catch (Failure unread) {
            return false;
        }
    }

    private static boolean isBinary(Path file, byte[] head) {
        return !RecordFile.find(file).isEmpty() || BinaryFormat.of(head).isPresent() || OfficeFiles.isZip(head);
    }

    private static byte[] head(Path file) {
        try (LogInput input = Log.file(file).open()) {
            return input.asText(
                            start -> isBinary(file, start) || InputFormats.isFramed(start, ReadingOptions.NONE),
                            Notices.NONE)
                    .peek(HEAD, Notices.NONE);
        }
    }

    private static Optional<ReadingPlan> plan(byte[] head) {
        ForeignFiles.refuse(head);
        return InputFormats.recognise(
                new Head(head, head.length, head.length < HEAD ? Head.Extent.WHOLE : Head.Extent.LIMIT),
                ReadingOptions.NONE);
    }
}
