package dev.plumbline.analysis;

import dev.plumbline.analysis.Charts.Chart;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.ReasonHelp;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers a replay's samples and estimates, and makes the page about them. */
public final class Report implements AttitudeSink {
    private final Provenance provenance;
    private final @Nullable Reference reference;
    private final @Nullable ReportUnits units;
    private final Survey survey;
    private final OwnAttitude own;
    private final SelfCheck selfCheck;
    private final Track estimates = new Track();
    private final Figures figures = new Figures();
    private final ReasonSummary reasonSummary = new ReasonSummary();
    private final GroundTrack ground = new GroundTrack();
    private final List<String> axes;
    private final Charts charts;
    private final FrameView view;
    private final Spectrum spectrum = new Spectrum();
    private final Vec3 vector = new Vec3();
    private final Vec3 force = new Vec3();

    /** The tally is the replay's. With no reference, the log's own attitude is taken, if it has one. With no units, the vehicle's are. */
    public Report(Provenance provenance, Tally tally, @Nullable Reference reference, @Nullable ReportUnits units) {
        this.units = units;
        this.provenance = provenance;
        this.reference = reference;
        survey = new Survey(
                tally,
                Objects.requireNonNullElse(
                        provenance.recorded().settings().profile().calibration().mag(), Affine.NONE));
        own = new OwnAttitude(provenance.recorded().settings().profile().calibration());
        selfCheck = new SelfCheck(own);
        view = provenance.reporting().view();
        axes = axes(provenance.reporting().frame());
        charts = new Charts(List.of(
                new Chart("Attitude", "°", "angles", 2, List.of("roll", "pitch", "yaw")),
                new Chart("Status", "", "status", 0, List.of("status")),
                new Chart("Uncertainty", "°", "lines", 2, List.of("tilt", "heading")),
                new Chart("Speed", () -> units().speed, "lines", 1, List.of("over the ground", "through the air")),
                new Chart("Climb", () -> units().climb, "lines", 1, List.of("climb")),
                new Chart("Altitude", () -> units().height, "lines", 1, List.of("GNSS", "pressure")),
                new Chart("Load", "g", "lines", 2, List.of("load")),
                new Chart("Gyro", "°/s", "lines", 2, axes),
                new Chart("Accelerometer", "m/s²", "lines", 2, axes),
                new Chart("Magnetometer", "µT", "lines", 1, axes),
                new Chart("Gyro bias, beyond any calibration", "°/s", "lines", 3, axes)));
    }

    private static List<String> axes(Frame frame) {
        return switch (frame) {
            case NED -> List.of("x forward", "y right", "z down");
            case ENU -> List.of("x forward", "y left", "z up");
            case RFU -> List.of("x right", "y forward", "z up");
        };
    }

    /** For the pipeline whose sink this is. */
    public SampleSink tap() {
        return new Tee(survey, own);
    }

    @Override
    public void accept(Estimate e) {
        figures.accept(e);
        reasonSummary.add(e, figures.seconds());
        ground.add(e.instruments.fix);
        if (reference == null) {
            selfCheck.accept(e);
        } else {
            estimates.add(e.time, e.nedFromBody);
        }
        view.show(e.nedFromBody);
        charts.put(view.rollDegrees).put(view.pitchDegrees).put(view.yawDegrees);
        charts.put(Figures.BEST_FIRST.indexOf(e.status()));
        charts.put(Math.toDegrees(e.tiltSigma)).put(Math.toDegrees(e.headingSigma));
        charts.put(e.instruments.fix.groundSpeed()).put(e.instruments.airspeed).put(e.instruments.climb);
        charts.put(e.instruments.fix.altitude()).put(e.instruments.pressureAltitude);
        charts.put(e.loadFactor());
        charts.put(view.inBodyAxes(e.rate, vector).scale(Math.toDegrees(1)));
        charts.put(view.inBodyAxes(e.force, force));
        spectrum.add(vector, force);
        charts.put(view.inBodyAxes(e.field, vector));
        charts.put(view.inBodyAxes(e.bias, vector).scale(Math.toDegrees(1)));
        charts.endRow(figures.seconds());
    }

    private Motion hint() {
        return provenance.recorded().settings().estimator().motion();
    }

    private ReportUnits units() {
        return Objects.requireNonNullElse(units, ReportUnits.of(hint() == Motion.AUTO ? figures.seemed() : hint()));
    }

    private String motion() {
        Motion seemed = figures.seemed();
        String found = Words.format("%s, for %.0f %% of the time", ReasonHelp.seeming(seemed), figures.percent(seemed));
        return (seemed == Motion.AUTO ? "its kind never showed" : found) + " (--motion " + Words.of(hint()) + ")";
    }

    /** The few facts by which to tell this flight from others. */
    public Map<String, String> brief() {
        Map<String, String> facts = new LinkedHashMap<>();
        facts.put("Date", provenance.date(figures));
        long seconds = Math.round(figures.seconds());
        facts.put("Duration", Words.format("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60));
        facts.put("Status", figures.statuses());
        facts.putAll(figures.extremes(units()));
        return facts;
    }

    /** Call once, after the replay. Any doubt about the comparison goes to the notices as well as on the page. */
    public HtmlPage page(Offsets.Wanted wanted, Notices notices) {
        Inspection inspection = new Inspection(survey, true);
        HtmlPage page =
                new HtmlPage("Attitude report: " + provenance.recorded().log().stem());
        page.facts(brief()).add("h2", "Findings");
        List<String> findings = reasonSummary.with(inspection.findings(), hint());
        findings.forEach(finding -> page.add("li", finding));
        if (findings.isEmpty()) {
            page.add("p", "Nothing to report.");
        }
        page.add("h2", "The log, and how it was worked").facts(facts(inspection));
        page.add(
                "p",
                HtmlPage.HOW_TO_ZOOM
                        + " The charts of time zoom together, and count seconds from the start. Tap a time in the text to go there.");
        ground.draw(page);
        page.lead(figures.verdict()
                + addMatch(page, wanted, notices)
                        .map(match -> match.verdict(figures.firstTime()))
                        .orElse(""));
        charts.draw(page);
        spectrum.draw(page, axes, inspection.hertz());
        return page;
    }

    private Map<String, String> facts(Inspection inspection) {
        Map<String, String> facts = inspection.facts();
        Vector3 bias = own.mounting().frdFromSensor().rotate(inspection.restBias());
        if (!Double.isNaN(bias.x())) {
            view.inBodyAxes(Vec3.of(bias), vector);
            facts.put(
                    "Rest bias",
                    Words.format(
                            "%s %.2f, %s %.2f, %s %.2f deg/s: the vehicle's axes, as in the charts",
                            axes.get(0), vector.x, axes.get(1), vector.y, axes.get(2), vector.z));
        }
        facts.put("Motion", motion());
        facts.put("Mounting", own.mounting().letters().orElse("as the calibration levels it"));
        facts.put("Settings", provenance.settings());
        facts.put("Made", Instant.now().truncatedTo(ChronoUnit.SECONDS) + " by " + provenance.version());
        return facts;
    }

    private Optional<Match> addMatch(HtmlPage page, Offsets.Wanted wanted, Notices notices) {
        Match match;
        if (reference != null) {
            match = new Match(
                    estimates, reference, reference.compare(estimates, wanted), List.of(reference.sentence()));
        } else if (own.isPresent()) {
            // The user asked for a report, not for this comparison, so its failure costs only its own section.
            try {
                match = selfCheck.match(wanted, figures.firstTime());
            } catch (Failure failure) {
                page.add("h2", "Against the log's own attitude").add("p", "Not compared: " + failure.reason() + ".");
                notices.say(failure.about(provenance.recorded().log().name()).reason());
                return Optional.empty();
            }
        } else {
            if (wanted.time() || wanted.heading() || wanted.mount()) {
                notices.say("there is nothing to fit: the log has no attitude of its own; add --reference FILE");
            }
            return Optional.empty();
        }
        match.warnings().forEach(notices::say);
        MatchSection.add(page, match, provenance.reporting(), figures.firstTime());
        return Optional.of(match);
    }
}
