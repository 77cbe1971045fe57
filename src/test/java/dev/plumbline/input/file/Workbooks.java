package dev.plumbline.input.file;

import dev.plumbline.input.binary.Rocking;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes the least of an .xlsx that a reader needs. Style 1 is a date and time. */
public final class Workbooks {
    private static final String RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

    /** {@code row}: the XML of the cells of each row. */
    public record Sheet(String name, int rows, IntFunction<String> row) {}

    private Workbooks() {}

    /** The board is face up, and the times are seconds or Excel's dates. */
    public static Sheet rocking(String name, int steps, boolean dated) {
        return new Sheet(name, steps + 1, row -> {
            if (row == 0) {
                return words("time", "gx (rad/s)", "gy (rad/s)", "gz (rad/s)", "ax", "ay", "az");
            }
            double seconds = Rocking.micros(row - 1) / 1e6;
            return (dated ? "<c s=\"1\"><v>" + (46_026 + seconds / 86_400) + "</v></c>" : numbers(seconds))
                    + numbers(Rocking.forwardLeftUp(Rocking.gyro(row - 1)))
                    + numbers(Rocking.forwardLeftUp(Rocking.accel(row - 1)));
        });
    }

    static String words(String... texts) {
        return Stream.of(texts)
                .map(text -> "<c t=\"inlineStr\"><is><t>" + text + "</t></is></c>")
                .collect(Collectors.joining());
    }

    private static String numbers(double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> "<c><v>" + value + "</v></c>")
                .collect(Collectors.joining());
    }

    public static void write(OutputStream out, Sheet... sheets) throws IOException {
        StringBuilder listed = new StringBuilder();
        StringBuilder related = new StringBuilder();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            for (int i = 0; i < sheets.length; i++) {
                listed.append("<sheet name=\"%s\" sheetId=\"%d\" r:id=\"r%2$d\"/>".formatted(sheets[i].name, i));
                related.append("<Relationship Id=\"r%d\" Target=\"worksheets/s%1$d.xml\"/>".formatted(i));
                part(zip, "xl/worksheets/s" + i + ".xml", "<worksheet><sheetData>");
                for (int row = 0; row < sheets[i].rows; row++) {
                    text(zip, "<row r=\"" + (row + 1) + "\">" + sheets[i].row.apply(row) + "</row>");
                }
                text(zip, "</sheetData></worksheet>");
            }
            String type = "<Override PartName=\"/xl/%s.xml\" "
                    + "ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml.%s+xml\"/>";
            part(
                    zip,
                    "[Content_Types].xml",
                    "<Types>" + type.formatted("workbook", "sheet.main") + type.formatted("styles", "styles")
                            + "</Types>");
            part(
                    zip,
                    "xl/workbook.xml",
                    "<workbook xmlns:r=\"" + RELATIONS + "\"><sheets>" + listed + "</sheets></workbook>");
            part(zip, "xl/_rels/workbook.xml.rels", "<Relationships>" + related + "</Relationships>");
            part(
                    zip,
                    "xl/styles.xml",
                    "<styleSheet><numFmts><numFmt numFmtId=\"164\" formatCode=\"yyyy-mm-dd hh:mm:ss.000\"/></numFmts>"
                            + "<cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"164\"/></cellXfs></styleSheet>");
        }
    }

    private static void part(ZipOutputStream zip, String name, String start) throws IOException {
        zip.putNextEntry(new ZipEntry(name));
        text(zip, start);
    }

    private static void text(ZipOutputStream zip, String text) throws IOException {
        zip.write(text.getBytes(StandardCharsets.UTF_8));
    }
}
