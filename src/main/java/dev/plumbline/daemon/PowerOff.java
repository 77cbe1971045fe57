package dev.plumbline.daemon;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Programs;
import java.util.List;

/** Shuts the computer down, so that its card survives. Only the package's service is told how, so a laptop never offers it. */
final class PowerOff {
    private static final String COMMAND = "PLUMBLINE_POWER_OFF";

    private PowerOff() {}

    static boolean isAllowed() {
        return System.getenv(COMMAND) != null;
    }

    /** Answers in words, or throws a {@link Failure} that says why not. */
    static String run(Estimate latest) {
        if (!isAllowed()) {
            throw Failure.of("only the installed service can shut its computer down");
        }
        if (latest.travelling && !latest.has(Reason.NO_DATA)) {
            throw Failure.of("refused under way; stop first");
        }
        Programs.run(List.of(System.getenv(COMMAND).split(" ", -1)));
        return "Shutting down. Wait until the green light has stopped before you cut the power.";
    }
}
