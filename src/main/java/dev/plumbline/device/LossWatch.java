package dev.plumbline.device;

import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;

/** Says so, once, when whole stretches of a stream keep going missing. Noise on a line garbles bytes, and loses none. */
final class LossWatch {
    private static final double WINDOW_SECONDS = 2;
    private static final double LEAST_SHARE = 0.1;
    private static final int FEWEST = 5;

    private final ByteSink receiver;
    private final Notices notices;
    private double since;
    private long progress;
    private long missing;

    /** Windows in a row with such a loss. One alone is an overflow, as after a stall. */
    private int lossy;

    private boolean said;

    LossWatch(ByteSink receiver, Notices notices) {
        this.receiver = receiver;
        this.notices = notices;
    }

    void watch(Link link, double seconds) {
        if (said || seconds - since < WINDOW_SECONDS) {
            return;
        }
        long lost = receiver.missing() - missing;
        double share = lost / (double) (lost + receiver.progress() - progress);
        lossy = lost >= FEWEST && share >= LEAST_SHARE ? lossy + 1 : 0;
        if (lossy == 2) {
            said = true;
            notices.say(Words.format(
                    "%.0f %% of what %s sends is going missing; %s", 100 * share, link.name(), link.lossCure()));
        }
        since = seconds;
        progress = receiver.progress();
        missing = receiver.missing();
    }
}
