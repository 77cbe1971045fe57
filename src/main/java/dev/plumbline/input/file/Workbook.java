package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** Opens an .xlsx workbook, and chooses the sheet with the readings. */
public final class Workbook {
    /** A sheet as text. If {@code named}, then {@code --sensor} chose it, and so is not meant for the rows. */
    public record Opened(InputStream rows, boolean named) {}

    /** A zip file's directory is at its end, so one that comes as a stream has to be held. */
    private static final int LARGEST_HELD = 32 << 20;

    private static final int MOST_SHEETS = 64;
    private static final int ROWS_TO_JUDGE = 200;
    private static final int LEAST_ROWS = 10;

    /** A gyro and an accelerometer. */
    private static final int LEAST_NUMBERS = 6;

    private Workbook() {}

    /** Reads the file if there is one, and else the stream. */
    public static Opened open(@Nullable Path file, InputStream stream, @Nullable String sensor, Notices notices) {
        try {
            if (file != null) {
                ReadingOptions options = check(Files.newByteChannel(file));
                return choose(new ReadableWorkbook(file.toFile(), options), sensor, notices);
            }
            byte[] bytes = stream.readNBytes(LARGEST_HELD + 1);
            if (bytes.length > LARGEST_HELD) {
                throw Failure.of("a zip file or workbook of over " + (LARGEST_HELD >> 20)
                        + " MB cannot be read from a pipe or an archive; name the file itself");
            }
            ReadingOptions options = check(new SeekableInMemoryByteChannel(bytes));
            return choose(new ReadableWorkbook(new ByteArrayInputStream(bytes), options), sensor, notices);
        } catch (IOException | RuntimeException e) {
            throw failure(e);
        }
    }

    /** The libraries report bad data by exceptions of many kinds. */
    static Failure failure(Exception e) {
        return e instanceof Failure failure
                ? failure
                : Failure.of("it is a damaged workbook or zip file; export it again");
    }

    private static ReadingOptions check(SeekableByteChannel channel) throws IOException {
        try (channel;
                ZipFile zip = ZipFile.builder().setSeekableByteChannel(channel).get()) {
            if (zip.getEntry("xl/workbook.bin") != null) {
                throw Failure.of("it is a binary Excel .xlsb workbook; save it as .xlsx or CSV");
            }
            if (zip.getEntry("[Content_Types].xml") == null) {
                throw Failure.of("it is a zip archive, which cannot be read from a pipe or another archive; "
                        + "name the file itself");
            }
            if (zip.getEntry("word/document.xml") != null || zip.getEntry("ppt/presentation.xml") != null) {
                throw Failure.of("it is a Word or PowerPoint document; name the log of the sensor's readings instead");
            }
            WorkbookLimits.check(zip, channel.size());
            return new ReadingOptions(zip.getEntry("xl/styles.xml") != null, true);
        }
    }

    private static Opened choose(ReadableWorkbook book, @Nullable String sensor, Notices notices) throws IOException {
        try {
            List<Sheet> sheets = book.getSheets().limit(MOST_SHEETS).toList();
            Optional<Sheet> named = sheets.stream()
                    .filter(sheet -> sheet.getName().equalsIgnoreCase(sensor))
                    .findFirst();
            Sheet sheet = named.isPresent() ? named.get() : withReadings(sheets);
            notices.say("reading the workbook's sheet " + Words.quote(sheet.getName()));
            return new Opened(new SheetText(book, sheet.openStream().iterator()), named.isPresent());
        } catch (IOException | RuntimeException e) {
            book.close();
            throw e;
        }
    }

    private static Sheet withReadings(List<Sheet> sheets) throws IOException {
        List<Sheet> found = new ArrayList<>();
        for (Sheet sheet : sheets) {
            if (sheets.size() == 1 || hasReadings(sheet)) {
                found.add(sheet);
            }
        }
        if (found.size() == 1) {
            return found.get(0);
        }
        String names = (found.isEmpty() ? sheets : found)
                .stream().map(sheet -> Words.quote(sheet.getName())).collect(Collectors.joining(", "));
        throw Failure.of(
                found.isEmpty()
                        ? "none of its sheets, " + names + ", has rows of six numbers; choose one with --sensor NAME, "
                                + "or if each holds one sensor, save each as CSV and name those files together"
                        : "it has several sheets of readings, " + names + "; choose one with --sensor NAME");
    }

    private static boolean hasReadings(Sheet sheet) throws IOException {
        try (Stream<Row> rows = sheet.openStream()) {
            return rows.limit(ROWS_TO_JUDGE).filter(Workbook::isNumbers).count() >= LEAST_ROWS;
        }
    }

    private static boolean isNumbers(Row row) {
        return row.stream()
                        .filter(cell -> cell != null
                                && (cell.getType() == CellType.NUMBER || cell.getType() == CellType.FORMULA))
                        .count()
                >= LEAST_NUMBERS;
    }
}
