package dev.plumbline.settings;

import dev.plumbline.protocol.Reporting;
import dev.plumbline.support.Failure;
import java.util.List;

/** Where live attitude goes. */
public record OutputSettings(List<TargetSettings> targets, HttpSettings http, Reporting reporting) {
    public static final int MOST_TARGETS = 256;

    public OutputSettings {
        targets = List.copyOf(targets);
        if (targets.size() > MOST_TARGETS) {
            throw Failure.wrongCall("there may be up to " + MOST_TARGETS + " --udp targets; use multicast for more");
        }
    }
}
