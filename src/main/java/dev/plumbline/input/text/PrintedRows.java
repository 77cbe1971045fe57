package dev.plumbline.input.text;

import dev.plumbline.input.Channel;
import dev.plumbline.support.StateTransfer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads printed readings, which may span lines. {@link Grammar} names the values of each shape of line once; after
 * that the line is known by its hash, and costs no allocation.
 */
final class PrintedRows implements RowParser {
    /** Beyond the channels that sketches print, a value may be the part of a second, or say whose the sample is. */
    static final int FRACTION = Channel.QZ.ordinal() + 1;

    static final int DEVICE = FRACTION + 1;

    /** The gyro's and the accelerometer's slots. Sets of slots are bits. */
    static final long SENSORS = (bit(Channel.AZ.ordinal() + 1) - 1) & ~bit(Channel.T.ordinal());

    private static final int MOST_SHAPES = 256;

    /** Where a value goes, and what it is multiplied by. */
    record Slot(int index, double factor) {}

    /**
     * How the lines make up a sample.
     *
     * @param slots gives null for a value that is not wanted
     * @param awaited the slots that every sample has
     * @param opener the slot that a sample starts with; none if the lines keep no order
     * @param lines the sensors' slots that each kind of sound line fills
     * @param owners those that the stream's head had; any other is damage, and is not carried to the next line
     * @param device the one to read; empty if the lines name none
     */
    record Plan(
            Maker maker,
            Function<Grammar.Name, @Nullable Slot> slots,
            long awaited,
            long opener,
            List<Long> lines,
            Set<String> owners,
            String device) {}

    private record Shape(
            long hash,
            Grammar.Context before,
            List<@Nullable Slot> slots,
            long fills,
            boolean sound,
            Grammar.Context after) {}

    private final Plan plan;
    private final byte[] device;
    private final LineValues line = new LineValues();
    private final List<Shape> shapes = new ArrayList<>();
    private final double[] pending = new double[DEVICE + 1];
    private Grammar.Context context = Grammar.Context.NONE;
    private long filled;

    PrintedRows(Plan plan) {
        this.plan = plan;
        device = plan.device.getBytes(StandardCharsets.UTF_8);
        clear();
    }

    static long bit(int slot) {
        return 1L << slot;
    }

    @Override
    public Result parse(byte[] bytes, int start, int end, double[] values) {
        Shape shape = shape(line.scan(bytes, start, end));
        context = shape.after;
        if (!shape.sound) {
            clear();
            return Result.MALFORMED;
        }
        if ((shape.fills & SENSORS) != 0 && isOfAnotherDevice(shape)) {
            return Result.OTHER;
        }
        Result result = Result.OTHER;
        boolean opens = (shape.fills & plan.opener) != 0;
        // An optional line that never came must not cost the sample.
        if ((opens || (shape.fills & filled & SENSORS) != 0) && has(plan.awaited & (SENSORS | bit(DEVICE)))) {
            result = deliver(values);
        } else if (opens) {
            forget(plan.awaited);
        }
        store(shape);
        return result == Result.OTHER && shape.fills != 0 && has(plan.awaited) ? deliver(values) : result;
    }

    private boolean isOfAnotherDevice(Shape shape) {
        for (int i = 0; i < line.count(); i++) {
            Slot slot = shape.slots.get(i);
            if (slot != null && slot.index == DEVICE && !line.is(i, device)) {
                return true;
            }
        }
        return false;
    }

    private void store(Shape shape) {
        for (int i = 0; i < line.count(); i++) {
            Slot slot = shape.slots.get(i);
            if (slot != null) {
                pending[slot.index] = slot.index == DEVICE ? (line.is(i, device) ? 1 : 0) : slot.factor * line.value(i);
            }
        }
        filled |= shape.fills;
    }

    private boolean has(long slots) {
        return (filled & slots) == slots;
    }

    private Result deliver(double[] values) {
        boolean ours = pending[DEVICE] != 0;
        if (ours) {
            System.arraycopy(pending, 0, values, 0, FRACTION);
            values[Channel.T.ordinal()] += (plan.awaited & bit(FRACTION)) != 0 ? pending[FRACTION] : 0;
        }
        clear();
        return ours ? Result.ROW : Result.OTHER;
    }

    private void forget(long slots) {
        for (int slot = 0; slot < pending.length; slot++) {
            pending[slot] = (slots & bit(slot)) != 0 ? Double.NaN : pending[slot];
        }
        filled &= ~slots;
    }

    private void clear() {
        Arrays.fill(pending, Double.NaN);
        filled = 0;
    }

    /** When damage has filled the table of shapes, it starts again. */
    private Shape shape(LineValues scanned) {
        for (int i = 0; i < shapes.size(); i++) {
            Shape known = shapes.get(i);
            if (known.hash == scanned.shape()
                    && known.slots.size() == scanned.count()
                    && known.before.equals(context)) {
                return known;
            }
        }
        if (shapes.size() == MOST_SHAPES) {
            shapes.clear();
        }
        Grammar.Parsed parsed = Grammar.parse(scanned.gaps(), context, plan.maker);
        List<@Nullable Slot> slots = new ArrayList<>();
        long fills = 0;
        for (Grammar.Name name : parsed.names()) {
            Slot slot = plan.slots.apply(name);
            slots.add(slot);
            fills |= slot == null ? 0 : bit(slot.index);
        }
        boolean sound = (fills & SENSORS) == 0 || plan.lines.contains(fills & SENSORS);
        Grammar.Context next = plan.owners.contains(parsed.next().owner())
                ? parsed.next()
                : parsed.next().ownedBy("");
        Shape shape = new Shape(scanned.shape(), context, slots, fills, sound, next);
        shapes.add(shape);
        return shape;
    }

    @Override
    public void skipAhead() {
        clear();
        context = Grammar.Context.NONE.ownedBy(context.owner());
    }

    @Override
    public void transfer(StateTransfer state) {
        state.values("pending", pending);
        filled = state.value("filled", filled);
        context = new Grammar.Context(
                state.value("subject", context.subject()),
                state.value("axes used", context.axesUsed()),
                state.value("owner", context.owner()),
                state.value("lead", context.lead()));
    }
}
