package dev.plumbline.input.file;

import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Row;

/** A sheet as tab-separated text, made a row at a time for the text reader. Closing it closes the workbook. */
final class SheetText extends InputStream {
    private static final double DAY_SECONDS = 86_400;

    /** Excel keeps times as days since 1900. Fewer than these are a time of day or a duration, and more are no date. */
    private static final double FIRST_DATE = 366;

    private static final double LAST_DATE = 3e6;

    /** Rows are cut here, beyond the longest line that the text reader takes. */
    private static final int LONGEST_ROW = 1 << 16;

    private static final int LONGEST_FORMAT = 255;
    private static final Pattern LITERALS = Pattern.compile("\"[^\"]*+\"|\\\\.|\\[[^]hms][^]]*+]");
    private static final Pattern TIME_LETTERS = Pattern.compile("(?i)[dhsy]");
    private static final DateTimeFormatter DATE_TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT);

    private final ReadableWorkbook book;
    private final Iterator<Row> rows;
    private final StringBuilder text = new StringBuilder();
    private final Map<Integer, Boolean> timeFormats = new HashMap<>();
    private byte[] line = new byte[0];
    private int at;

    SheetText(ReadableWorkbook book, Iterator<Row> rows) {
        this.book = book;
        this.rows = rows;
    }

    @Override
    public int read() {
        return hasBytes() ? Byte.toUnsignedInt(line[at++]) : -1;
    }

    @Override
    public int read(byte[] into, int offset, int most) {
        int done = 0;
        while (done < most && hasBytes()) {
            int count = Math.min(most - done, line.length - at);
            System.arraycopy(line, at, into, offset + done, count);
            at += count;
            done += count;
        }
        return done == 0 && most > 0 ? -1 : done;
    }

    private boolean hasBytes() {
        try {
            if (at == line.length && rows.hasNext()) {
                line = line(rows.next());
                at = 0;
            }
        } catch (RuntimeException e) {
            throw Workbook.failure(e);
        }
        return at < line.length;
    }

    private byte[] line(Row row) {
        text.setLength(0);
        for (int i = 0; i < row.getCellCount() && text.length() < LONGEST_ROW; i++) {
            Cell cell = row.getCell(i);
            text.append(i == 0 ? "" : "\t").append(cell == null ? "" : text(cell));
        }
        return text.append('\n').toString().getBytes(StandardCharsets.UTF_8);
    }

    private String text(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return isTime(cell) ? time(number.doubleValue()) : number.toString();
        }
        return cell.getText().replace('\t', ' ').replace('\n', ' ').replace('\r', ' ');
    }

    /** Only its format tells a time from a number. Those numbered 14 to 22 and 45 to 47 are built in. */
    private boolean isTime(Cell cell) {
        Integer id = cell.getDataFormatId();
        return id != null
                && timeFormats.computeIfAbsent(
                        id, key -> (key >= 14 && key <= 22) || (key >= 45 && key <= 47) || spellsTime(cell));
    }

    private static boolean spellsTime(Cell cell) {
        String format = cell.getDataFormatString();
        return format != null
                && format.length() <= LONGEST_FORMAT
                && TIME_LETTERS.matcher(LITERALS.matcher(format).replaceAll("")).find();
    }

    private String time(double days) {
        if (!(days >= FIRST_DATE && days < LAST_DATE)) {
            return Double.toString(Math.rint(days * DAY_SECONDS * 1e6) / 1e6);
        }
        LocalDateTime zero =
                book.isDate1904() ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, 30, 0, 0);
        return DATE_TIME.format(zero.plus(Math.round(days * DAY_SECONDS * 1e3), ChronoUnit.MILLIS));
    }

    @Override
    public void close() throws IOException {
        book.close();
    }
}
