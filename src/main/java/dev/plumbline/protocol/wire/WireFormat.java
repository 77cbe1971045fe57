package dev.plumbline.protocol.wire;

import dev.plumbline.protocol.Decoder;
import dev.plumbline.protocol.DecoderOutput;
import dev.plumbline.protocol.Head;
import dev.plumbline.protocol.InputFormat;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.protocol.ReadingPlan;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** The wire protocol as an input. One frame with a good CRC-32 identifies it. */
public final class WireFormat implements InputFormat {
    @Override
    public String name() {
        return "wire";
    }

    @Override
    public Optional<ReadingPlan> recognise(Head head, ReadingOptions options) {
        AtomicBoolean found = new AtomicBoolean();
        head.feed(new Deframer(new Deframer.Listener() {
            @Override
            public void onBody(ByteBuffer body) {
                found.set(true);
            }

            @Override
            public void onDamage() {}
        }));
        return found.get()
                ? Optional.of(ReadingPlan.of("Plumbline's wire protocol", out -> decoder(options, out)))
                : Optional.empty();
    }

    static Decoder decoder(ReadingOptions options, DecoderOutput out) {
        WireDecoder frames = new WireDecoder(options, out);
        Deframer deframer = new Deframer(frames);
        return new Decoder() {
            @Override
            public void accept(byte[] bytes, int offset, int length) {
                deframer.accept(bytes, offset, length);
            }

            @Override
            public void finish() {
                deframer.finish();
                frames.dropWaiting();
            }
        };
    }
}
