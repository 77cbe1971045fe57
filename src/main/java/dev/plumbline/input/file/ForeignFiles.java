package dev.plumbline.input.file;

import dev.plumbline.support.Failure;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;

/** Files that are not read, each known by how it begins, with what to do instead. */
public final class ForeignFiles {
    /** @param start a regular expression over the bytes, too long to begin a capture of a port by chance */
    private record Type(String start, String name, String cure) {}

    private static final String NO_LOG = "name the log of the sensor's readings instead";
    private static final String EXPORT = "export the gyro's and accelerometer's readings as CSV";
    private static final String UNPACK = "unpack it, and name the log inside";

    private static final List<Type> TYPES = List.of(
            new Type(
                    "SQLite format 3\\x00",
                    "an SQLite database, such as a ROS 2 .db3 bag",
                    "convert a bag with: mcap convert FILE.db3 FILE.mcap"),
            new Type(
                    ".*H Product:Blackbox flight data recorder",
                    "a Betaflight or INAV blackbox log",
                    "convert it to CSV with: blackbox_decode --unit-rotation deg/s --unit-acceleration g FILE.bbl"),
            new Type(
                    "#ROS(BAG|RECORD|LOG) V1", "a ROS bag of the first version", "convert it with: rosbag fix OLD NEW"),
            new Type("rosbag2_bagfile_information:", "the description of a ROS 2 bag", "name the .mcap file beside it"),
            new Type("ULogEnc", "an encrypted PX4 log", "decrypt it with PX4's tools and the vehicle's key"),
            new Type(
                    "([ -~\\r\\n\\t]\\x00){12}|(\\x00[ -~\\r\\n\\t]){12}",
                    "UTF-16 text with no byte-order mark",
                    "save it as UTF-8"),
            new Type(
                    "MD\\xFC\\x03",
                    "an Axivity .cwa recording",
                    "export its raw data as CSV with OmGui, or with cwa-convert"),
            new Type("%PDF-", "a PDF document", NO_LOG),
            new Type("\\x89PNG\\r\\n", "a PNG image", NO_LOG),
            new Type("\\xFF\\xD8\\xFF[\\xDB\\xE0-\\xEF]", "a JPEG image", NO_LOG),
            new Type("GIF8[79]a", "a GIF image", NO_LOG),
            new Type("II\\*\\x00|MM\\x00\\*", "a TIFF image", NO_LOG),
            new Type("RIFF....(WEBP|WAVE|AVI )", "a picture, sound or video in a RIFF file", NO_LOG),
            new Type("....ftyp", "an MP4 or QuickTime video, or a HEIF image", "extract any telemetry in it as CSV"),
            new Type("\\x7FELF", "a program", NO_LOG),
            new Type(
                    "\\xD0\\xCF\\x11\\xE0\\xA1\\xB1\\x1A\\xE1",
                    "an old Excel .xls workbook, an encrypted one, or another Office file",
                    "save it as .xlsx with no password, or as CSV"),
            new Type(
                    "PK\\x03\\x04.{26}mimetypeapplication/vnd\\.oasis",
                    "an OpenDocument file",
                    "save it as .xlsx or CSV"),
            new Type("MATLAB \\d\\.\\d MAT-file", "a MATLAB .mat file", EXPORT + ", as with writetable"),
            new Type("\\x89HDF\\r\\n", "an HDF5 file", EXPORT),
            new Type("CDF[\\x01\\x02\\x05]\\x00", "a NetCDF file", EXPORT),
            new Type("PAR1\\x15", "a Parquet file", EXPORT),
            new Type("ARROW1\\x00", "an Arrow or Feather file", EXPORT),
            new Type("\\x93NUMPY", "a NumPy array", EXPORT + ", as with numpy.savetxt"),
            new Type("[\\x0C\\x0E].{7}\\.FIT", "a Garmin FIT file", EXPORT),
            new Type(
                    "version https://git-lfs",
                    "a Git LFS pointer, which stands in for the real file",
                    "fetch that with: git lfs pull"),
            new Type(
                    "(?i)\\s*<(!doctype html|html)", "a web page", "download the raw file, not the page that shows it"),
            new Type("\\x28\\xB5\\x2F\\xFD", "compressed with zstd", "pipe it in: zstd -dc FILE | plumbline replay -"),
            new Type("\\xFD7zXZ\\x00", "compressed with xz", "pipe it in: xz -dc FILE | plumbline replay -"),
            new Type("BZh[1-9]1AY&SY", "compressed with bzip2", "pipe it in: bzip2 -dc FILE | plumbline replay -"),
            new Type("\\x04\\x22\\x4D\\x18", "compressed with lz4", "pipe it in: lz4 -dc FILE | plumbline replay -"),
            new Type("7z\\xBC\\xAF\\x27\\x1C", "a 7z archive", UNPACK),
            new Type("Rar!\\x1A\\x07", "a RAR archive", UNPACK),
            new Type(".{257}ustar[\\x00 ]", "a tar archive", UNPACK));

    private ForeignFiles() {}

    /** Fails if the file that begins so is of a type that is known, and not read. */
    public static void refuse(byte[] head) {
        String text = new String(head, StandardCharsets.ISO_8859_1);
        for (Type type : TYPES) {
            if (Pattern.compile(type.start, Pattern.DOTALL).matcher(text).lookingAt()) {
                throw Failure.of("it is " + type.name + "; " + type.cure);
            }
        }
    }
}
