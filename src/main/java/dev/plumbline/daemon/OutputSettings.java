package dev.plumbline.daemon;

import dev.plumbline.output.Reporting;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where live attitude goes.
 *
 * @param discovery where to listen for ForeFlight; null for not at all
 */
public record OutputSettings(
        List<TargetSettings> targets, @Nullable Endpoint discovery, HttpSettings http, Reporting reporting) {
    public static final int MOST_TARGETS = 256;

    public OutputSettings {
        targets = List.copyOf(targets);
        if (targets.size() > MOST_TARGETS) {
            throw Failure.wrongCall("there may be up to " + MOST_TARGETS + " --udp targets; use multicast for more");
        }
        Set<String> seen = new HashSet<>();
        for (TargetSettings target : targets) {
            if (!seen.add(target.toString())) {
                throw Failure.wrongCall("--udp " + target + " is given twice; the display would get both streams");
            }
        }
    }
}
