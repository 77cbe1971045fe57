package dev.plumbline.output.display;

import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.Fields;
import dev.plumbline.support.Ascii;
import org.jspecify.annotations.Nullable;

/**
 * The status, as a notification. It goes out when it changes, twice more in case a datagram goes missing, and then now
 * and again for a server that has restarted. The state "normal" clears it, even if an earlier run raised it.
 */
final class Notification {
    private static final String PATH = "notifications.plumbline.attitude";
    private static final int QUICK_REPEATS = 2;
    private static final int REMINDER_SECONDS = 10;

    private @Nullable Status told;
    private long seconds;

    void onChange(Estimate e, Delta delta) {
        if (e.status() != told) {
            told = e.status();
            seconds = 0;
            write(e, delta);
        }
    }

    /** Called once a second. */
    void repeat(Estimate e, Delta delta) {
        if (e.status() == told && (++seconds <= QUICK_REPEATS || seconds % REMINDER_SECONDS == 0)) {
            write(e, delta);
        }
    }

    private void write(Estimate e, Delta delta) {
        Status status = e.status();
        String state = switch (status) {
            case OK -> "normal";
            case DEGRADED -> "alert";
            case ALIGNING -> "warn";
            case INVALID -> "alarm";
        };
        // A reminder asks for no sound, or it would undo the crew's silencing of the alarm.
        boolean sound = status == Status.INVALID && seconds < REMINDER_SECONDS;
        Ascii text = delta.value(PATH).add("{\"state\":\"").add(state).add("\",\"method\":[");
        text.add(status == Status.OK ? "" : "\"visual\"").add(sound ? ",\"sound\"" : "");
        text.add("],\"message\":\"Attitude ").add(status.word());
        if (status != Status.OK && e.reasonBits != 0) {
            Fields.reasons(e, "", ", ", text.add(" (")).add(')');
        }
        text.add(status.isUsable() ? "" : ": no heel, pitch or heading").add("\"}");
    }
}
