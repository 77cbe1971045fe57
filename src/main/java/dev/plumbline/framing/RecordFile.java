package dev.plumbline.framing;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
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

    /** The altimeter setting from here on. */
    public static final byte QNH = 12;

    /** What a START record says of the time before it. */
    public static final byte FIRST = 0;

    public static final byte CONTINUES = 1;
    public static final byte AFTER_DROP = 2;

    /** Kind and length before the payload, and CRC-32 after it. */
    public static final int OVERHEAD = 9;

    private static final int FRONT = 5;
    private static final String MAGIC = "PLUMBREC";
    private static final int VERSION = 1;
    /** A higher number than this is damage, and no later release. */
    private static final int LAST_LIKELY_VERSION = 15;

    /** Once this many bytes have been checksummed in vain, only short records are looked for. It bounds the time that a search takes. */
    private static final long MOST_SEARCHED = 1L << 26;

    private static final int LONGEST_PAYLOAD = 4 << 20;
    private static final int LONGEST_BYTES = 1 << 13;
    private static final Pattern NAME = Pattern.compile("plumbline-(\\d{8})\\.rec");

    /** Takes each whole record, and returns false to stop. */
    public interface Listener {
        boolean onRecord(byte kind, ByteBuffer payload);

        /** That many bytes, from that place in the file, hold no sound record. {@code last} says that the file ends with them. */
        default void onDamage(int place, int length, boolean last) {}
    }

    private RecordFile() {}

    public static ByteBuffer header() {
        return ByteBuffer.allocate(MAGIC.length() + 1)
                .put(MAGIC.getBytes(StandardCharsets.US_ASCII))
                .put((byte) VERSION)
                .flip();
    }

    public static Path name(Path folder, long number) {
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
            return Files.isRegularFile(path) && isOne(path) ? List.of(path) : List.of();
        }
        try (Stream<Path> files = Files.list(path)) {
            return files.filter(file ->
                            number(file) > 0 && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && isOne(file))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw Failure.reading(path, e);
        }
    }

    /**
     * It begins with the mark, but for a byte. One with the recorder's name may also be cut inside the mark, or have lost its
     * start and have a sound record later; and if it cannot be read, reading it will say so.
     */
    private static boolean isOne(Path file) {
        boolean named = number(file) > 0;
        try (InputStream in = Files.newInputStream(file)) {
            byte[] start = in.readNBytes(MAGIC.length());
            long right = IntStream.range(0, start.length)
                    .filter(i -> start[i] == MAGIC.charAt(i))
                    .count();
            if (right >= MAGIC.length() - 1 || (named && right == start.length)) {
                return true;
            }
            ByteBuffer bytes = named ? map(file) : ByteBuffer.allocate(0);
            return nextSound(bytes, 0) < bytes.limit();
        } catch (IOException e) {
            return named;
        }
    }

    private static ByteBuffer map(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.size() > Integer.MAX_VALUE) {
                throw Failure.of(
                        file + " is over 2 GB, and the recorder writes at most 16 MB; check that it is the right file");
            }
            return channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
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

    /** Delivers every sound record. After damage it carries on at the next. */
    public static void read(Path file, Listener listener) {
        ByteBuffer bytes;
        try {
            bytes = map(file);
        } catch (IOException e) {
            throw Failure.reading(file, e);
        }
        int version = bytes.limit() > MAGIC.length() ? bytes.get(MAGIC.length()) : VERSION;
        if (version > VERSION && version <= LAST_LIKELY_VERSION) {
            throw Failure.of(file + " was recorded by a later release; upgrade Plumbline");
        }
        for (int at = MAGIC.length() + 1; at < bytes.limit(); ) {
            int sound = nextSound(bytes, at);
            if (sound > at) {
                listener.onDamage(at, sound - at, sound == bytes.limit());
            }
            if (sound == bytes.limit()
                    || !listener.onRecord(bytes.get(sound), bytes.slice(sound + FRONT, bytes.getInt(sound + 1)))) {
                return;
            }
            at = sound + OVERHEAD + bytes.getInt(sound + 1);
        }
    }

    /** The place of the first sound record from there on; the end, if there is none. */
    private static int nextSound(ByteBuffer bytes, int from) {
        CRC32 crc = new CRC32();
        long searched = 0;
        for (int at = from; at <= bytes.limit() - OVERHEAD; at++) {
            int length = bytes.getInt(at + 1);
            int longest =
                    Math.min(searched < MOST_SEARCHED ? LONGEST_PAYLOAD : LONGEST_BYTES, bytes.limit() - OVERHEAD - at);
            if (bytes.get(at) != 0 && length >= 0 && length <= longest && fits(bytes.get(at), length)) {
                crc.reset();
                crc.update(bytes.slice(at, FRONT + length));
                if ((int) crc.getValue() == bytes.getInt(at + FRONT + length)) {
                    return at;
                }
                searched += length;
            }
        }
        return bytes.limit();
    }
}
