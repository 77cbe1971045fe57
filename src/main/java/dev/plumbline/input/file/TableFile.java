package dev.plumbline.input.file;

import dev.plumbline.input.Head;
import dev.plumbline.input.text.LineSplitter;
import dev.plumbline.input.text.NumberTable;
import dev.plumbline.support.Notices;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table of numbers, read a row at a time. */
public final class TableFile implements AutoCloseable, LineSplitter.Listener {
    private static final int HEAD = 1 << 16;

    private final LogInput input;
    private final byte[] buffer = new byte[HEAD];
    private final LineSplitter splitter = new LineSplitter(this);
    private final Deque<double[]> rows = new ArrayDeque<>();
    private final @Nullable NumberTable table;
    private int[] columns = new int[0];
    private int needed;
    private int pending;
    private boolean ended;
    private boolean started;
    private long skipped;

    /** Takes the input over. */
    public TableFile(LogInput input) {
        this.input = input.asText(head -> false, Notices.NONE);
        byte[] part = new byte[HEAD / 8];
        while (!ended && pending + part.length <= HEAD) {
            int count = input.read(part, Notices.NONE);
            ended = count < 0;
            System.arraycopy(part, 0, buffer, pending, Math.max(0, count));
            pending += Math.max(0, count);
        }
        table = NumberTable.of(new Head(buffer, pending, ended ? Head.Extent.WHOLE : Head.Extent.LIMIT))
                .orElse(null);
    }

    /** Empty if the file is no table under a header. */
    public Optional<NumberTable> table() {
        return Optional.ofNullable(table);
    }

    /** Chooses the columns that {@link #next} gives. Rows in which they are not all numbers are skipped. */
    public void select(int... wanted) {
        select(wanted, wanted.length);
    }

    /** The same, where only the first {@code least} need be numbers. */
    void select(int[] wanted, int least) {
        columns = wanted.clone();
        needed = least;
    }

    /** Null at the end. */
    public double @Nullable [] next() {
        for (long barren = 0; rows.isEmpty() && !(ended && pending == 0); barren += HEAD) {
            LogInput.refuseIfBarren(barren, input.name());
            int count = pending > 0 ? pending : input.read(buffer, Notices.NONE);
            pending = 0;
            ended |= count < 0;
            splitter.accept(buffer, 0, Math.max(0, count));
            if (ended) {
                splitter.finish();
            }
        }
        return rows.poll();
    }

    /** Rows after the first good one that were not numbers. */
    public long skipped() {
        return skipped;
    }

    @Override
    public void onLine(byte[] bytes, int start, int end, long number) {
        double[] values = new double[columns.length];
        if (start < end && table != null && table.read(bytes, start, end, columns, needed, values)) {
            started = true;
            rows.add(values);
        } else if (started && start < end) {
            skipped++;
        }
    }

    @Override
    public void onTooLong(long number) {
        skipped++;
    }

    @Override
    public void close() {
        input.close();
    }
}
