package dev.plumbline.cli;

import dev.plumbline.analysis.Offsets;
import picocli.CommandLine.Option;

/** Which constant differences between an estimate and its reference to take off. */
final class FitFlags {
    @Option(names = "--fit-time", description = "Find the time offset to the reference, and take it off.")
    private boolean time;

    @Option(names = "--fit-heading", description = "Find the heading offset to the reference, and take it off.")
    private boolean heading;

    @Option(
            names = "--fit-mount",
            description = "Find how the sensor is turned on the reference's body, and take it off.")
    private boolean mount;

    Offsets.Wanted wanted() {
        return new Offsets.Wanted(time, heading, mount);
    }
}
