package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.List;
import java.util.zip.ZipEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Looks through a workbook's parts before the library does, since that believes what it is told. It holds a row at a
 * time, as wide as the row's last cell says, and the whole of every part that is not a sheet.
 */
final class WorkbookLimits {
    private static final int MOST_PARTS = 2000;
    private static final long MOST_HELD = 32L << 20;
    private static final long LONGEST_ROW = 2L << 20;
    private static final int MOST_RATIO = 200;

    /** A cell holds 32,767 characters at most. A far longer number would take minutes to parse. */
    private static final int LONGEST_TEXT = 1 << 17;

    /** Excel's last column is XFD. */
    private static final int MOST_COLUMN_LETTERS = 3;

    /** These are runs of characters, packed as {@link #recent} packs them. */
    private static final int ROW_END = pack("row>");

    private static final int ROW_START = pack("<row");
    private static final int STRING_END = pack("si>");
    private static final int REFERENCE = pack(" r=");

    private final long mostUnpacked;
    private final byte[] buffer = new byte[1 << 16];
    private long unpacked;

    /** Bytes since a row last ended. */
    private long held;

    /** Bytes since a tag last began. */
    private int text;

    /** The last four characters, with each run of blanks as one, and none before an equals sign. */
    private int recent;

    /** False once the part has shown a shared string, or a comment or the like in which "row>" would end no row. */
    private boolean endsRows;

    private boolean inRow;

    /** Whether the tag at hand is an end tag. */
    private boolean isClosing;

    /** How many characters other than digits the cell reference at hand has had; negative outside one. */
    private int letters;

    private WorkbookLimits(long size) {
        mostUnpacked = MOST_HELD + MOST_RATIO * size;
    }

    /** {@code size} is that of the file. */
    static void check(ZipFile zip, long size) throws IOException {
        List<ZipArchiveEntry> parts = Collections.list(zip.getEntries());
        if (parts.size() > MOST_PARTS) {
            throw beyond("has over " + MOST_PARTS + " parts");
        }
        WorkbookLimits limits = new WorkbookLimits(size);
        for (ZipArchiveEntry part : parts) {
            if (part.getMethod() != ZipEntry.STORED && part.getMethod() != ZipEntry.DEFLATED) {
                throw beyond("is compressed in a way that Excel does not use");
            }
            try (InputStream in = zip.getInputStream(part)) {
                limits.checkPart(in);
            }
        }
    }

    private void checkPart(InputStream in) throws IOException {
        int count = in.readNBytes(buffer, 0, buffer.length);
        String start = new String(buffer, 0, Math.min(count, 4), StandardCharsets.ISO_8859_1);
        if (start.matches("(?s)(\\xFF\\xFE|\\xFE\\xFF)?(\\x00+<|<\\x00).*")) {
            throw beyond("is not in UTF-8");
        }
        // A picture is never opened, or at once found to be no XML.
        if (!start.matches("(?s)[<\\s\\xEF].*")) {
            return;
        }
        held = 0;
        recent = 0;
        letters = -1;
        endsRows = true;
        inRow = false;
        for (; count > 0; count = in.readNBytes(buffer, 0, buffer.length)) {
            for (int i = 0; i < count; i++) {
                take(buffer[i] & 0xFF);
            }
            unpacked += count;
            if (unpacked > mostUnpacked) {
                throw beyond("unpacks to over " + MOST_RATIO + " times its size");
            }
            if (held > (inRow ? LONGEST_ROW : MOST_HELD)) {
                throw beyond(
                        inRow
                                ? "has over " + (LONGEST_ROW >> 20) + " MB in one row"
                                : "has over " + (MOST_HELD >> 20) + " MB of shared text or styles");
            }
        }
    }

    private void take(int character) {
        held++;
        text = character == '<' ? 0 : text + 1;
        if (text > LONGEST_TEXT) {
            throw beyond("has a cell longer than Excel allows");
        }
        if (character <= ' ') {
            recent = (recent & 0xFF) == ' ' ? recent : (recent << 8) | ' ';
            letters += letters > 0 ? 1 : 0;
            return;
        }
        boolean quote = character == '"' || character == '\'';
        if (letters >= 0) {
            letters = quote ? (letters == 0 ? 1 : -1) : letters + (character >= '0' && character <= '9' ? 0 : 1);
            // The opening quote counts as one, and an entity could spell any letter.
            if (letters > 1 + MOST_COLUMN_LETTERS || character == '&') {
                throw beyond("has a cell beyond Excel's last column");
            }
        }
        isClosing = (recent & 0xFF) == '<' ? character == '/' : isClosing;
        recent = ((character == '=' && (recent & 0xFF) == ' ' ? recent >>> 8 : recent) << 8) | character;
        if (recent == ROW_END && endsRows && isClosing) {
            held = 0;
            inRow = false;
        } else if (recent == ROW_START && endsRows) {
            inRow = true;
        } else if ((recent & 0xFFFFFF) == STRING_END || (recent & 0xFFFF) == (('<' << 8) | '!')) {
            endsRows = inRow = false;
        } else if ((recent & 0xFFFFFF) == REFERENCE) {
            letters = 0;
        }
    }

    private static int pack(String text) {
        return text.chars().reduce(0, (packed, character) -> (packed << 8) | character);
    }

    private static Failure beyond(String limit) {
        return Failure.of("the workbook " + limit + "; save the sheet as CSV");
    }
}
