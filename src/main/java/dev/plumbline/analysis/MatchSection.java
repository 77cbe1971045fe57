package dev.plumbline.analysis;

import dev.plumbline.analysis.Charts.Chart;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.output.Reporting;
import java.util.List;

/** The part of a report that shows the estimate beside a reference. */
final class MatchSection {
    private MatchSection() {}

    /** {@code firstTime} is the log's time at the start of the report's charts. */
    static void add(HtmlPage page, Match match, Reporting reporting, double firstTime) {
        boolean own = match.reference().own();
        page.add("h2", own ? "Against the log's own attitude" : "Against the reference");
        match.warnings().forEach(warning -> page.add("strong", "Warning: " + warning + "."));
        match.notes().forEach(note -> page.add("p", note));
        page.table(match.comparison().table()).add("p", match.comparison().basis());

        List<String> both = List.of("Plumbline", own ? "the log's own" : "reference");
        Charts charts = new Charts(List.of(
                new Chart("Roll", "°", "angles", 2, both),
                new Chart("Pitch", "°", "angles", 2, both),
                new Chart("Yaw", "°", "angles", 2, both),
                new Chart("Error against the reference", "°", "lines", 2, List.of("tilt", "heading"))));
        Offsets offsets = match.comparison().offsets();
        Track estimate = match.estimate();
        FrameView ourView = reporting.view();
        FrameView theirView = reporting.view();
        Quat ours = new Quat();
        Quat theirs = new Quat();
        for (int row = 0; row < estimate.size(); row++) {
            double time = estimate.time(row);
            if (row > 0 && !estimate.at((estimate.time(row - 1) + time) / 2, ours, theirs)) {
                // A row of no values lifts the pen across a gap.
                charts.endRow(time - firstTime);
            }
            boolean known = match.reference().track().at(time - offsets.time(), theirs, ours);
            double blank = known ? 0 : Double.NaN;
            theirView.show(offsets.asEstimate(theirs));
            ourView.show(estimate.get(row, ours));
            Quat error = ours.multiply(theirs.invert());
            charts.put(ourView.rollDegrees).put(theirView.rollDegrees + blank);
            charts.put(ourView.pitchDegrees).put(theirView.pitchDegrees + blank);
            charts.put(ourView.yawDegrees).put(theirView.yawDegrees + blank);
            charts.put(Comparison.tiltDegrees(error) + blank).put(Comparison.headingDegrees(error) + blank);
            charts.endRow(time - firstTime);
        }
        charts.draw(page);
    }
}
