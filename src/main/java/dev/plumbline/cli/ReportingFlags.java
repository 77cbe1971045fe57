package dev.plumbline.cli;

import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Frame;
import dev.plumbline.output.Reporting;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The axes and angles of CSV and JSON output. */
final class ReportingFlags {
    @Option(names = "--frame", paramLabel = "FRAME", description = "ned (aviation, the default), enu (ROS) or rfu.")
    private Frame frame = Frame.NED;

    @Option(
            names = "--euler",
            paramLabel = "ORDER",
            description = "Any of the 12 orders, such as zyx or xyz-extrinsic. Default: zyx, and zxy for rfu.")
    private @Nullable EulerOrder order;

    /** For a reference that may be in another frame. */
    Reporting reference(@Nullable Frame other) {
        return other == null
                ? reporting()
                : new Reporting(other, Objects.requireNonNullElse(order, other.eulerOrder()));
    }

    Reporting reporting() {
        return new Reporting(frame, Objects.requireNonNullElse(order, frame.eulerOrder()));
    }
}
