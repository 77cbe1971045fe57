package dev.plumbline.input;

import dev.plumbline.input.framed.MavlinkFormat;
import dev.plumbline.input.framed.WireFormat;
import dev.plumbline.input.framed.WitMotionFormat;
import dev.plumbline.input.text.TextFormat;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Optional;

/** Every input format, in the order in which they are tried: those with a checksum first. */
public final class InputFormats {
    public static final List<InputFormat> ALL =
            List.of(new WireFormat(), new MavlinkFormat(), new WitMotionFormat(), new TextFormat());

    private InputFormats() {}

    public static InputFormat named(String name) {
        return Words.choose(ALL, InputFormat::name, name);
    }

    /** The plan of the first format that knows these bytes, or of the one that the options name. */
    public static Optional<ReadingPlan> recognise(Head head, ReadingOptions options) {
        String forced = options.format();
        return (forced == null ? ALL : List.of(named(forced)))
                .stream()
                        .flatMap(format -> format.recognise(head, options).stream())
                        .findFirst();
    }

    /** Whether a log that begins so is of frames, and not of text. */
    public static boolean isFramed(byte[] start, ReadingOptions options) {
        Head head = new Head(start, start.length, Head.Extent.LIMIT);
        return options.format() != null
                ? !(named(options.format()) instanceof TextFormat)
                : ALL.stream()
                        .anyMatch(format -> !(format instanceof TextFormat)
                                && format.recognise(head, options).isPresent());
    }
}
