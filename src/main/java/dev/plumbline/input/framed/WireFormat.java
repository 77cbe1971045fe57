package dev.plumbline.input.framed;

import dev.plumbline.framing.Deframer;
import dev.plumbline.input.Head;
import dev.plumbline.input.InputFormat;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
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
                ? Optional.of(ReadingPlan.of("wire", "Plumbline's wire protocol", out -> new WireDecoder(options, out))
                        .with(Set.of(ReadingPlan.Trait.DECLARES_RANGES), List.of()))
                : Optional.empty();
    }
}
