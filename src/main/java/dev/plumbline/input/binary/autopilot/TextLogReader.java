package dev.plumbline.input.binary.autopilot;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.RecordReader;
import dev.plumbline.input.binary.Sequencer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Walks a DataFlash log that a ground station has turned into text: a line for each message, with its name first. */
public final class TextLogReader implements RecordReader {
    private record Format(String name, int columns, Consumer<DataFlashRow> reader) {}

    private static final int LONGEST_LINE = 4096;
    private static final int MOST_CELLS = 32;

    /** An FMT line has its own name, a type, a length, the name that it declares and the letters, before the columns. */
    private static final int FMT_CELLS = 5;

    private final ByteSource in;
    private final Damage damage;
    private final ArduPilotMessages messages;
    private final List<Format> formats = new ArrayList<>();
    private final DataFlashRow row = new TextRow();

    /** Where each cell begins, and after them where another would. */
    private final int[] starts = new int[MOST_CELLS + 1];

    private int cells;
    private long barren;

    public TextLogReader(ByteSource in, Sequencer out, Damage damage) {
        this.in = in;
        this.damage = damage;
        messages = new ArduPilotMessages(out);
    }

    @Override
    public boolean next() {
        boolean roomy = in.has(LONGEST_LINE);
        int length = 0;
        cells = 1;
        for (; length < LONGEST_LINE && (roomy || in.has(length + 1L)) && in.u8(length) != '\n'; length++) {
            if (in.u8(length) == ',' && cells < MOST_CELLS) {
                starts[cells++] = length + 1;
            }
        }
        starts[cells] = length + 1;
        boolean ended = !in.has(length + 1L);
        if (length < LONGEST_LINE) {
            read(ended);
        }
        // A line that is no message is not damage, as old logs have titles; but a file of them is given up.
        barren = cells > 1 && length < LONGEST_LINE ? 0 : barren + length + 1;
        return in.skip(length + 1L) && (barren < LONGEST_LINE || damage.search(length + 1));
    }

    private void read(boolean unfinished) {
        if (cells == 1 && formats.isEmpty()) {
            messages.firmware(cell(0));
        } else if (cells > FMT_CELLS && isNamed("FMT")) {
            declare();
        }
        for (int i = 0; i < formats.size(); i++) {
            Format format = formats.get(i);
            if (!isNamed(format.name)) {
                continue;
            }
            if (cells > format.columns) {
                damage.found();
                format.reader.accept(row);
            } else if (unfinished) {
                damage.cut();
            } else {
                damage.spoilt();
            }
        }
    }

    private boolean isNamed(String name) {
        return starts[1] == name.length() + 1 && in.matches(0, name);
    }

    private void declare() {
        String name = cell(3);
        List<String> columns =
                IntStream.range(FMT_CELLS, cells).mapToObj(this::cell).toList();
        Consumer<DataFlashRow> reader = messages.reader(name, columns);
        if (reader != null) {
            formats.removeIf(format -> format.name.equals(name));
            formats.add(new Format(name, columns.size(), reader));
        }
    }

    private String cell(int index) {
        return in.text(starts[index], starts[index + 1] - 1 - starts[index]).strip();
    }

    @Override
    public LogFacts facts() {
        return messages.facts("ArduPilot text log");
    }

    private final class TextRow implements DataFlashRow {
        @Override
        public double number(int column) {
            // The last cell of a file with no line end may have lost digits.
            if (column < 0 || !in.has(starts[column + 2])) {
                return Double.NaN;
            }
            int start = starts[column + 1];
            try {
                return JavaDoubleParser.parseDouble(in.array(), in.cursor() + start, starts[column + 2] - 1 - start);
            } catch (NumberFormatException e) {
                return Double.NaN;
            }
        }

        @Override
        public String text(int column) {
            return column < 0 ? "" : cell(column + 1);
        }
    }
}
