package dev.plumbline.input.text;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** What ElectronicCats' MPU6050_raw prints before it writes zeros over the offset registers. */
final class TrimBanner {
    static final String WARNING =
            "the sketch overwrites the sensor's offsets; ElectronicCats' MPU6050_raw erases the accelerometer's factory trim that way, and a level board then reads tens of degrees over; "
                    + "delete its setXAccelOffset, setYAccelOffset and setZAccelOffset lines, or flash Plumbline's firmware, and then unplug the board to bring the trim back";

    private static final byte[] BANNER = "Updating internal sensor offsets".getBytes(StandardCharsets.US_ASCII);

    private TrimBanner() {}

    /** Looks at the line's end, as noise may come ahead of it. */
    static boolean ends(byte[] bytes, int start, int end) {
        int last = end;
        while (last > start && (bytes[last - 1] == '.' || bytes[last - 1] <= ' ')) {
            last--;
        }
        int first = last - BANNER.length;
        return first >= start && Arrays.equals(bytes, first, last, BANNER, 0, BANNER.length);
    }
}
