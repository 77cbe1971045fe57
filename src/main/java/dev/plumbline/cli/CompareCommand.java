package dev.plumbline.cli;

import dev.plumbline.analysis.Comparison;
import dev.plumbline.analysis.TrackFile;
import dev.plumbline.geometry.Frame;
import dev.plumbline.log.Log;
import dev.plumbline.log.Output;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "compare", description = "Give an estimate's total, tilt and heading error against a reference.")
final class CompareCommand implements Runnable {
    /** More tilt error than this, in degrees, usually means that the files are in different frames. */
    private static final double SUSPECT_TILT = 20;

    @Parameters(index = "0", paramLabel = "ESTIMATE", description = "CSV with t, and qw,qx,qy,qz or yaw,pitch,roll.")
    private String estimate = "";

    @Parameters(index = "1", paramLabel = "REFERENCE", description = "The same, at any rate.")
    private String reference = "";

    @Option(names = "--fit-time", description = "Find the time offset between them, and take it off.")
    private boolean fitTime;

    @Option(names = "--fit-heading", description = "Find the heading offset between them, and take it off.")
    private boolean fitHeading;

    @Option(names = "--json", description = "Answer in JSON, for scripts.")
    private boolean json;

    @Option(
            names = "--reference-frame",
            paramLabel = "FRAME",
            description = "The reference's frame, if it is not --frame.")
    private @Nullable Frame referenceFrame;

    @Mixin
    private ReportingFlags reporting = new ReportingFlags();

    @Override
    public void run() {
        Terminal terminal = Terminal.STANDARD_ERROR;
        Comparison comparison = Comparison.of(
                TrackFile.read(Log.file(estimate), reporting.reporting(), terminal),
                TrackFile.read(Log.file(reference), reporting.reference(referenceFrame), terminal),
                fitTime,
                fitHeading);
        if (comparison.tilt().rms() > SUSPECT_TILT || comparison.heading().rms() > 3 * SUSPECT_TILT) {
            terminal.say(
                    "these errors are large; if the files are in different frames add --reference-frame, and for a relative heading --fit-heading");
        }
        Output.print(json ? comparison.json() + "\n" : comparison.text());
    }
}
