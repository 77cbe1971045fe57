package dev.plumbline.serial;

import java.util.List;

/** Tries one baud rate after another while the bytes make no sense. Silence is no evidence, as a board may be booting. */
public final class BaudSearch {
    public static final List<Integer> FOR_BOARDS =
            List.of(115_200, 9600, 38_400, 57_600, 230_400, 460_800, 921_600, 250_000, 500_000, 1_000_000, 19_200);
    public static final List<Integer> FOR_GNSS = List.of(9600, 38_400, 115_200, 4800, 57_600, 19_200);

    /** Long enough for a few frames from a module at 10 Hz, or a receiver at 1 Hz. */
    private static final double DWELL_SECONDS = 1.3;

    private static final int FEWEST_BYTES = 12;

    private final List<Integer> rates;
    private int index;
    private long bytes;
    private long printable;
    private double since;

    public BaudSearch(List<Integer> rates) {
        this.rates = List.copyOf(rates);
    }

    public int baud() {
        return rates.get(index);
    }

    /** Takes bytes that no decoder has understood. Returns whether {@link #baud()} has changed. */
    public boolean moveOn(byte[] buffer, int count, double seconds) {
        since = bytes == 0 ? seconds : since;
        bytes += count;
        for (int i = 0; i < count; i++) {
            printable += buffer[i] >= ' ' || buffer[i] == '\n' || buffer[i] == '\r' || buffer[i] == '\t' ? 1 : 0;
        }
        if (bytes < FEWEST_BYTES || seconds - since < DWELL_SECONDS) {
            return false;
        }
        // Clean text is at the right rate, whatever it says.
        boolean garbled = printable < 0.9 * bytes && rates.size() > 1;
        bytes = printable = 0;
        index = garbled ? (index + 1) % rates.size() : index;
        return garbled;
    }
}
