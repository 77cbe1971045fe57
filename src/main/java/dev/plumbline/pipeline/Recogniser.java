package dev.plumbline.pipeline;

import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.Head;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.protocol.catalog.InputFormats;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the first bytes of a stream until a format knows them, then hands them and all that follows to its decoder. */
final class Recogniser implements Decoder {
    /** A log that is not recognisable by here is not a log. */
    private static final int LONGEST_HEAD = 1 << 18;

    private final ReadingOptions options;
    private final boolean live;
    private final Notices notices;
    private final Function<ReadingPlan, Decoder> start;
    private byte[] head = new byte[0];
    private @Nullable Decoder decoder;
    private String lastComplaint = "";

    /** A live stream that makes no sense is complained of and tried again; a log that makes none is a failure. */
    Recogniser(ReadingOptions options, boolean live, Notices notices, Function<ReadingPlan, Decoder> start) {
        this.options = options;
        this.live = live;
        this.notices = notices;
        this.start = start;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        if (decoder != null) {
            decoder.accept(bytes, offset, length);
            return;
        }
        head = Arrays.copyOf(head, head.length + length);
        System.arraycopy(bytes, offset, head, head.length - length, length);
        try {
            recognise(false);
        } catch (Failure failure) {
            if (!live) {
                throw failure;
            }
            if (!failure.reason().equals(lastComplaint)) {
                notices.say(failure.reason());
            }
            lastComplaint = failure.reason();
            head = new byte[0];
        }
    }

    @Override
    public void finish() {
        if (decoder == null && !live) {
            recognise(true);
        }
        if (decoder != null) {
            decoder.finish();
        }
    }

    private void recognise(boolean complete) {
        Optional<ReadingPlan> plan = InputFormats.recognise(new Head(head, head.length, complete), options);
        if (plan.isPresent()) {
            byte[] first = head;
            head = new byte[0];
            decoder = start.apply(plan.get());
            decoder.accept(first, 0, first.length);
        } else if (complete || head.length >= (live ? 4096 : LONGEST_HEAD)) {
            throw Failure.of(
                    live
                            ? "the bytes are neither wire frames nor CSV lines; check --baud"
                            : "found no samples; expected wire frames, or CSV rows under a header t,gx,gy,gz,ax,ay,az");
        }
    }
}
