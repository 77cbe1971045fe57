package dev.plumbline.device.serial;

import java.util.Collections;
import java.util.List;

/**
 * Tries one baud rate after another while the bytes make no sense.
 *
 * <p>Silence may be a board that is still booting. It may also be one that is far slower than the port, since each of
 * its bytes then reads as a break, which the driver drops. So a silent port is also heard at the slowest rate, now and then.
 */
public final class BaudSearch {
    public static final List<Integer> FOR_BOARDS =
            List.of(115_200, 9600, 38_400, 57_600, 230_400, 460_800, 921_600, 250_000, 500_000, 1_000_000, 19_200);
    public static final List<Integer> FOR_GNSS = List.of(9600, 38_400, 115_200, 4800, 57_600, 19_200);

    /** Long enough for a few frames from a module at 10 Hz, or a receiver at 1 Hz. */
    private static final double DWELL_SECONDS = 1.3;

    /** Longer than an Arduino takes to start after the port has been opened. */
    private static final double BOOT_SECONDS = 4;

    private static final int FEWEST_BYTES = 12;

    private final List<Integer> rates;
    private final int slowest;
    private int index;

    /** Where to return to from the slowest rate; negative when that is not a detour. */
    private int home = -1;

    /** For how many more rates garbage still shows that a board is there. */
    private int credit;

    private long bytes;
    private long printable;
    private double since = Double.NaN;

    public BaudSearch(List<Integer> rates) {
        this.rates = List.copyOf(rates);
        slowest = rates.indexOf(Collections.min(rates));
    }

    public int baud() {
        return rates.get(index);
    }

    /** Gives the present rate a fresh hearing. */
    public void restart() {
        bytes = printable = 0;
        credit = 0;
        home = -1;
        since = Double.NaN;
    }

    /** Takes bytes that no decoder has understood, or none. Returns whether {@link #baud()} has changed. */
    public boolean moveOn(byte[] buffer, int count, double seconds) {
        since = Double.isNaN(since) || (bytes == 0 && count > 0) ? seconds : since;
        bytes += count;
        for (int i = 0; i < count; i++) {
            printable += buffer[i] >= ' ' || buffer[i] == '\n' || buffer[i] == '\r' || buffer[i] == '\t' ? 1 : 0;
        }
        boolean silent = bytes < FEWEST_BYTES;
        if (seconds - since < (silent && credit == 0 && home < 0 ? BOOT_SECONDS : DWELL_SECONDS)) {
            return false;
        }
        // Clean text is at the right rate, whatever it says.
        boolean clean = !silent && printable >= 0.9 * bytes;
        bytes = printable = 0;
        since = seconds;
        int before = index;
        if (!clean) {
            credit = silent ? Math.max(0, credit - 1) : rates.size();
            index = home >= 0 ? home : credit > 0 ? (index + 1) % rates.size() : slowest;
            home = home < 0 && credit == 0 ? before : -1;
        }
        return index != before;
    }
}
