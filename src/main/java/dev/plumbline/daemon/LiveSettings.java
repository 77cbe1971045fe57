package dev.plumbline.daemon;

import dev.plumbline.output.TargetSettings;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The settings that the page may change while {@code run} goes on. The command line knows how to read and check them. */
public interface LiveSettings {
    /** The keys, as in the configuration. Each has a list of texts, which is empty for none. */
    List<String> KEYS = List.of("motion", "cruise-speed", "mount", "gnss", "position", "udp", "record", "qnh");

    /** Where a value comes from, from the strongest to the weakest. */
    enum Giver {
        FLAG,
        PAGE,
        CONFIGURATION,
        DEFAULT
    }

    record Value(List<String> texts, Giver giver) {}

    /** All the settings together, and what they come to. */
    record Whole(Map<String, Value> values, Daemon daemon, List<TargetSettings> targets) {}

    /** Any thread may ask. It is the same object until there is a change. */
    Whole inForce();

    /**
     * Checks these changes, asks {@code allow}, saves them and puts them in force. If anything throws a {@link Failure},
     * nothing has changed.
     */
    void change(Map<String, List<String>> changes, Consumer<Whole> allow);
}
