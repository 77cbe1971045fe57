package dev.plumbline.input.binary.autopilot;

import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.RecordReader;
import dev.plumbline.input.binary.Scalar;
import dev.plumbline.input.binary.Sequencer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Walks a binary DataFlash log. Each message is two marker bytes, a type, and the fields that an FMT message declared. */
public final class DataFlashReader implements RecordReader {
    /** The reader is null for a message of no interest. */
    private record Format(
            int length,
            String letters,
            List<Integer> offsets,
            @Nullable Consumer<DataFlashRow> reader) {}

    private static final int MARKER = 0x95A3;
    private static final int HEADER = 3;
    private static final int FMT = 0x80;
    private static final int FMT_LENGTH = 89;

    private final ByteSource in;
    private final Damage damage;
    private final ArduPilotMessages messages;
    private final @Nullable Format[] formats = new Format[256];
    private final DataFlashRow row = new BinaryRow();
    private Format current = new Format(FMT_LENGTH, "", List.of(), null);

    public DataFlashReader(ByteSource in, Sequencer out, Damage damage) {
        this.in = in;
        this.damage = damage;
        messages = new ArduPilotMessages(out);
        formats[FMT] = current;
    }

    @Override
    public boolean next() {
        if (!in.has(HEADER)) {
            return false;
        }
        Format format = in.u16(0) == MARKER ? formats[in.u8(2)] : null;
        if (format != null && !in.has(format.length)) {
            damage.cut();
            return false;
        }
        if (format == null || isInterrupted(format.length)) {
            return damage.search(1) && in.skip(1);
        }
        damage.found();
        if (in.u8(2) == FMT) {
            declare();
        } else if (format.reader != null) {
            current = format;
            format.reader.accept(row);
        }
        return in.skip(format.length);
    }

    /** There is no checksum, but a message that lost bytes has the next one's marker inside it rather than after it. */
    private boolean isInterrupted(int length) {
        if (!in.has(length + 2L) || in.u16(length) == MARKER) {
            return false;
        }
        for (int i = HEADER; i < length; i++) {
            if (in.u16(i) == MARKER && formats[in.u8(i + 2)] != null) {
                return true;
            }
        }
        return false;
    }

    private void declare() {
        int type = in.u8(3);
        int length = in.u8(4);
        String letters = in.text(9, 16);
        if (type == FMT || length < HEADER) {
            return;
        }
        // A letter that is unknown, or a field beyond the length, leaves only the fields before it readable.
        int[] offsets = new int[letters.length()];
        int known = 0;
        for (int at = HEADER; known < offsets.length; known++) {
            offsets[known] = at;
            int size = size(letters.charAt(known));
            at += size;
            if (size == 0 || at > length) {
                break;
            }
        }
        formats[type] = new Format(
                length,
                letters.substring(0, known),
                Arrays.stream(offsets).boxed().toList(),
                messages.reader(in.text(5, 4), List.of(in.text(25, 64).split(",", -1))));
    }

    private static int size(char letter) {
        Scalar scalar = scalar(letter);
        return switch (letter) {
            case 'g' -> 2;
            case 'n' -> 4;
            case 'N' -> 16;
            case 'Z', 'a' -> 64;
            default -> scalar == null ? 0 : scalar.size();
        };
    }

    private static @Nullable Scalar scalar(char letter) {
        return switch (letter) {
            case 'b' -> Scalar.I8;
            case 'B', 'M' -> Scalar.U8;
            case 'h', 'c' -> Scalar.I16;
            case 'H', 'C' -> Scalar.U16;
            case 'i', 'e', 'L' -> Scalar.I32;
            case 'I', 'E' -> Scalar.U32;
            case 'q', 'Q' -> Scalar.I64;
            case 'f' -> Scalar.F32;
            case 'd' -> Scalar.F64;
            default -> null;
        };
    }

    @Override
    public LogFacts facts() {
        return messages.facts("ArduPilot DataFlash log");
    }

    private final class BinaryRow implements DataFlashRow {
        @Override
        public double number(int column) {
            char letter = letter(column);
            Scalar scalar = scalar(letter);
            double stored = scalar == null ? Double.NaN : scalar.read(in, current.offsets.get(column));
            return switch (letter) {
                case 'c', 'C', 'e', 'E' -> stored / 100;
                case 'L' -> stored / 1e7;
                default -> stored;
            };
        }

        @Override
        public String text(int column) {
            int size = size(letter(column));
            return size == 0 ? "" : in.text(current.offsets.get(column), size);
        }

        private char letter(int column) {
            return column >= 0 && column < current.letters.length() ? current.letters.charAt(column) : ' ';
        }
    }
}
