package dev.plumbline.device;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Of those who send to a port, keeps to one whose datagrams decode. Any other has a turn, and then gives way. */
final class SenderChoice {
    /** A sender that has decoded has gone once it has been listened to in vain for this long. */
    private static final long LIFE_NANOS = TimeUnit.SECONDS.toNanos(2);

    /** A first turn. It doubles with each, up to 16 times, since a slow board takes a while to be recognised. */
    private static final long TURN_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final int MOST_DOUBLINGS = 4;
    private static final int MOST_REMEMBERED = 256;

    /** How many turns each has had since it last decoded. */
    private final Map<InetSocketAddress, Integer> turns = new HashMap<>();

    private @Nullable InetSocketAddress sender;
    private long patienceNanos;
    private long vainNanos;

    boolean hasSender() {
        return sender != null;
    }

    boolean isSender(InetSocketAddress heard) {
        return heard.equals(sender);
    }

    /** Whether it has had no turn in vain. */
    boolean isNew(InetSocketAddress heard) {
        return !turns.containsKey(heard);
    }

    /** Makes it the sender, if the present one's time is up. Those who have had a turn wait a little longer than the rest. */
    boolean offerTurn(InetSocketAddress heard) {
        int had = turns.getOrDefault(heard, 0);
        if (sender != null && vainNanos <= patienceNanos + (had > 0 ? TURN_NANOS / 2 : 0)) {
            return false;
        }
        if (turns.size() == MOST_REMEMBERED) {
            turns.clear();
        }
        turns.put(heard, had + 1);
        sender = heard;
        patienceNanos = TURN_NANOS << Math.min(had, MOST_DOUBLINGS);
        vainNanos = 0;
        return true;
    }

    void listened(long nanos) {
        vainNanos += nanos;
    }

    void decoded() {
        vainNanos = 0;
        patienceNanos = LIFE_NANOS;
        turns.remove(sender);
    }
}
