package dev.plumbline.log;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The flight recorder's file format, version 1, as {@code docs/recorder.md} describes it. */
public final class RecordFile {
    /** The kinds of record. The numbers are stored, and never change. */
    public static final byte START = 1;

    public static final byte SETTINGS = 2;
    public static final byte PROFILE = 3;
    public static final byte HEAD = 4;
    public static final byte STATE = 5;
    public static final byte BYTES = 6;
    public static final byte GNSS = 7;
    public static final byte RESTART = 8;
    public static final byte BREAK = 9;
    public static final byte LEARNED = 10;
    public static final byte SCALAR = 11;

    /** What a START record says of the time before it. */
    public static final byte FIRST = 0;

    public static final byte CONTINUES = 1;
    public static final byte AFTER_DROP = 2;

    /** Kind and length before the payload, and CRC-32 after it. */
    public static final int OVERHEAD = 9;

    private static final String MAGIC = "PLUMBREC";
    private static final int VERSION = 1;
    private static final int LONGEST_PAYLOAD = 4 << 20;
    private static final int LONGEST_BYTES = 1 << 13;
    private static final Pattern NAME = Pattern.compile("plumbline-(\\d{8})\\.rec");

    /** Takes each whole record, and returns false to stop. */
    public interface Listener {
        boolean onRecord(byte kind, ByteBuffer payload);
    }

    private RecordFile() {}

    static ByteBuffer header() {
        return ByteBuffer.allocate(MAGIC.length() + 1)
                .put(MAGIC.getBytes(StandardCharsets.US_ASCII))
                .put((byte) VERSION)
                .flip();
    }

    static Path name(Path folder, long number) {
        return folder.resolve(Words.format("plumbline-%08d.rec", number));
    }

    /** Zero for a file with any other name. */
    public static long number(Path file) {
        Matcher name = NAME.matcher(String.valueOf(file.getFileName()));
        return name.matches() ? Long.parseLong(name.group(1)) : 0;
    }

    /** The recorder's own files in a folder, oldest first; or the one file, if it is a recording. */
    public static List<Path> find(Path path) {
        if (!Files.isDirectory(path)) {
            return Files.isRegularFile(path) && begins(path, MAGIC.length()) ? List.of(path) : List.of();
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file ->
                            number(file) > 0 && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && begins(file, 0))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }

    /** Whether at least that many bytes are there, and all that are there agree with the mark. */
    private static boolean begins(Path file, int least) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(MAGIC.length());
            return start.length >= least && MAGIC.startsWith(new String(start, StandardCharsets.ISO_8859_1));
        } catch (IOException e) {
            return false;
        }
    }

    /** Whether a record of that kind can be that long. A good checksum does not say that the writer was right. */
    private static boolean fits(byte kind, int length) {
        return switch (kind) {
            case START, STATE -> length >= 1;
            case HEAD, BYTES -> length >= Double.BYTES && length <= LONGEST_BYTES;
            case GNSS -> length == 3 * Double.BYTES || length > 11 * Double.BYTES;
            case SCALAR -> length > Double.BYTES;
            default -> true;
        };
    }

    /** Returns false if the file is cut or damaged; all before that place has then been delivered. */
    public static boolean read(Path file, Listener listener) {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            byte[] header = in.readNBytes(MAGIC.length() + 1);
            if (header.length > MAGIC.length() && Byte.toUnsignedInt(header[MAGIC.length()]) > VERSION) {
                throw Failure.of(file + " was recorded by a later release; upgrade Plumbline");
            }
            CRC32 crc = new CRC32();
            for (byte[] front = in.readNBytes(5); front.length > 0; front = in.readNBytes(5)) {
                int length = front.length < 5 ? -1 : ByteBuffer.wrap(front).getInt(1);
                byte[] rest = length < 0 || length > LONGEST_PAYLOAD ? new byte[0] : in.readNBytes(length + 4);
                if (rest.length < Math.max(4, length + 4L)) {
                    return false;
                }
                crc.reset();
                crc.update(front);
                crc.update(rest, 0, length);
                if ((int) crc.getValue() != ByteBuffer.wrap(rest).getInt(length) || !fits(front[0], length)) {
                    return false;
                }
                if (!listener.onRecord(front[0], ByteBuffer.wrap(rest, 0, length))) {
                    break;
                }
            }
            return header.length > MAGIC.length();
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
    }
}
