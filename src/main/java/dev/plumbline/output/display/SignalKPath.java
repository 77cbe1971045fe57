package dev.plumbline.output.display;

import dev.plumbline.support.Ascii;

/**
 * One path of the vessel's data, and what the server must be told when its value is lost.
 *
 * <p>A server keeps a path's last value, so a lost one is withdrawn with null. But null also displaces what another
 * instrument has put on that path. It is therefore sent only for a value that was ours, and only a few times, in case
 * a datagram goes missing.
 */
final class SignalKPath {
    private static final int REPEATS = 2;
    private static final int DECIMALS = 5;

    private final String path;
    private boolean known;
    private int repeatsLeft;

    SignalKPath(String path) {
        this.path = path;
    }

    /** NaN stands for a value that is not known. */
    void number(double value, Delta delta) {
        if (update(Double.isFinite(value), delta)) {
            delta.value(path).fixed(value, DECIMALS);
        }
    }

    /** In radians. A roll of NaN stands for no attitude, and a yaw of NaN is left out. */
    void attitude(double roll, double pitch, double yaw, Delta delta) {
        if (update(Double.isFinite(roll), delta)) {
            Ascii text = delta.value(path).add("{\"roll\":").fixed(roll, DECIMALS);
            text.add(",\"pitch\":").fixed(pitch, DECIMALS);
            if (Double.isFinite(yaw)) {
                text.add(",\"yaw\":").fixed(yaw, DECIMALS);
            }
            text.add('}');
        }
    }

    /** Called once a second. */
    void repeat(Delta delta) {
        if (!known && repeatsLeft > 0) {
            repeatsLeft--;
            delta.value(path).add("null");
        }
    }

    /** Withdraws a value that has just been lost. Returns whether there is one to write. */
    private boolean update(boolean knownNow, Delta delta) {
        if (known && !knownNow) {
            repeatsLeft = REPEATS;
            delta.value(path).add("null");
        }
        known = knownNow;
        return known;
    }
}
