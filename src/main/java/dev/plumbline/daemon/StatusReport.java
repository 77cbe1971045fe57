package dev.plumbline.daemon;

import dev.plumbline.calibration.Coverage;
import dev.plumbline.calibration.MagGuide;
import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.input.Tally;
import dev.plumbline.output.Broadcaster;
import dev.plumbline.output.DisplayFormat;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.ReasonHelp;
import dev.plumbline.output.Target;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.output.UdpSender;
import dev.plumbline.output.Vibration;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The state of a running instance in plain words: what the page's health panel and {@code status} both show. */
final class StatusReport {

    private final Instance instance;
    private final @Nullable Controls controls;
    private final Tally tally;
    private final List<Part> parts;
    private final LatestAttitude latest;
    private final Broadcaster broadcaster;

    StatusReport(
            Instance instance,
            Tally tally,
            LatestAttitude latest,
            Broadcaster broadcaster,
            @Nullable Controls controls,
            List<Part> parts) {
        this.parts = parts;
        this.controls = controls;
        this.instance = instance;
        this.tally = tally;
        this.latest = latest;
        this.broadcaster = broadcaster;
    }

    String json() {
        Estimate e = latest.read(new Estimate());
        Optional<MagGuide> guide = Optional.ofNullable(controls).flatMap(Controls::guide);
        return JsonText.of(JsonText.object(
                "status",
                e.status().word(),
                "reasons",
                e.reasons().stream()
                        .map(r -> JsonText.object("reason", r.word(), "explanation", explain(r)))
                        .toList(),
                "motion",
                motion(),
                "motion_seems",
                e.motion == Motion.AUTO ? "unknown" : Words.of(e.motion),
                "at_rest",
                isAtRest(e),
                "note",
                instance.note().get(),
                "settable",
                instance.changes() != null,
                "adjustable",
                controls != null,
                "compass_coverage",
                guide.map(MagGuide::coverage).map(Coverage::cells),
                "compass_enough",
                guide.map(MagGuide::enough),
                "compass_advice",
                guide.map(MagGuide::advice),
                "sample_rate",
                latest.hertz(),
                "samples",
                tally.samples(),
                "health",
                health(e),
                "failing",
                parts.stream()
                        .filter(part -> !part.working().getAsBoolean())
                        .map(Part::name)
                        .toList(),
                "targets",
                broadcaster.targets().stream().map(StatusReport::describe).toList()));
    }

    String text() {
        Estimate e = latest.read(new Estimate());
        StringJoiner text = new StringJoiner("\n");
        text.add("Status: " + e.status().word() + (e.status().isUsable() ? "; " + angles(e) : ""));
        e.reasons().forEach(reason -> text.add("  " + reason.word() + ": " + explain(reason)));
        health(e).forEach((name, words) -> text.add(name + ": " + words));
        for (Target target : broadcaster.targets()) {
            text.add("Target " + target.settings() + ": " + summary(target));
            withheld(target).ifPresent(why -> text.add("  Note: " + why));
            target.sender().lastError().ifPresent(error -> text.add("  Last error: " + error));
        }
        return broadcaster.targets().isEmpty() ? text + "\nTargets: none; add --udp FORMAT://HOST" : text.toString();
    }

    private String explain(Reason reason) {
        return reason == Reason.NO_DATA ? tally.cureForNoSamples(reason.explanation()) : ReasonHelp.explain(reason);
    }

    private String motion() {
        return instance.estimator().filter() == Filter.CLASSIC
                ? "classic"
                : Words.of(instance.estimator().motion());
    }

    private static boolean isAtRest(Estimate e) {
        return e.outcome(Aid.REST) == Outcome.FUSED && !e.has(Reason.NO_DATA);
    }

    private String seeming(Estimate e) {
        if (instance.estimator().filter() == Filter.CLASSIC) {
            return "not modelled by --filter classic";
        }
        return (isAtRest(e) ? "at rest; " : "moving; ") + ReasonHelp.seeming(e.motion) + " (--motion " + motion() + ")";
    }

    private Map<String, String> health(Estimate e) {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put("Source", instance.source() + (tally.reading().isEmpty() ? "" : "; " + tally.reading()));
        lines.put("Link", link(e));
        if (!e.has(Reason.NO_DATA)) {
            lines.put("Tilt", Words.format("within about %.1f degrees", Math.toDegrees(e.tiltSigma)));
            lines.put("Motion", seeming(e));
            lines.put("Heading", heading(e));
            lines.put("Aids", aids(e));
            lines.put("Sensor", sensor(e));
            lines.put("Vibration", vibration(e).words());
        }
        parts.forEach(part -> lines.put(part.name(), part.words().get()));
        return lines;
    }

    private String link(Estimate e) {
        if (tally.samples() == 0) {
            return "no sample yet";
        }
        return (e.has(Reason.NO_DATA)
                        ? Words.format("silent for %.1f s", latest.ageSeconds())
                        : Words.format("%.0f samples a second", latest.hertz()))
                + "; " + tally.summary();
    }

    private static String heading(Estimate e) {
        String within = Words.format(", within about %.1f degrees", Math.toDegrees(e.headingSigma));
        return switch (e.headingReference) {
            case RELATIVE -> "relative to where it started, and drifting; it needs a compass or GNSS to find north";
            case TRACK -> "the track over the ground" + within;
            case MAGNETIC -> "magnetic" + within;
            case TRUE -> "true" + within;
        };
    }

    private static String aids(Estimate e) {
        String used = Stream.of(Aid.values())
                .filter(aid -> e.outcome(aid) != Outcome.ABSENT)
                .map(aid -> Words.of(aid).replace('_', ' ') + " " + Words.of(e.outcome(aid)))
                .collect(Collectors.joining(", "));
        return used.isEmpty() ? "none" : used;
    }

    private Vibration vibration(Estimate e) {
        return new Vibration(
                e.aligned ? Math.sqrt(e.gyroFloorSquared) : Double.NaN,
                Math.sqrt(e.accelFloorSquared),
                e.has(Reason.ACCEL_CLIPPED),
                latest.hertz());
    }

    private static String sensor(Estimate e) {
        return Words.format("gyro bias %.2f deg/s, vibration %.2f m/s2", Math.toDegrees(e.bias.norm()), e.vibration())
                + (Double.isNaN(e.temperature) ? "" : Words.format(", %.0f C", e.temperature));
    }

    private static String angles(Estimate e) {
        return Words.format(
                "yaw %.1f, pitch %.1f, roll %.1f",
                Angle.roundedSteps(e.yawDegrees(), 10) / 10.0, e.pitchDegrees(), e.rollDegrees());
    }

    private static Map<String, Object> describe(Target target) {
        UdpSender sender = target.sender();
        return JsonText.object(
                "target", target.settings().toString(),
                "summary", summary(target),
                "sending", sending(target) + failures(sender),
                "last_angles", lastAngles(target),
                "datagrams", sender.sent(),
                "errors", sender.errors(),
                "seconds_since_sent", sender.secondsSinceSent(),
                "last_error", sender.lastError(),
                "withheld", withheld(target));
    }

    private static String summary(Target target) {
        UdpSender sender = target.sender();
        return sending(target)
                + (sender.sent() == 0 ? "" : Words.format(", the last %.1f s ago", sender.secondsSinceSent()))
                + lastAngles(target).map(angles -> " (" + angles + ")").orElse("")
                + failures(sender);
    }

    /** Holds no age, since the page shows it for a while and must count the age on by itself. */
    private static String sending(Target target) {
        TargetSettings settings = target.settings();
        String rate = settings.hertz() == DisplayFormat.EVERY_SAMPLE
                ? "for every sample"
                : "at " + new Ascii(16).trimmed(settings.hertz(), 2) + " Hz";
        return settings.format().sends() + " " + rate + "; "
                + Words.count(target.sender().sent(), "datagram") + " sent";
    }

    private static Optional<String> lastAngles(Target target) {
        Estimate last = target.lastSent();
        return target.sender().sent() > 0 && last.status().isUsable() ? Optional.of(angles(last)) : Optional.empty();
    }

    private static String failures(UdpSender sender) {
        return sender.errors() > 0 ? "; " + sender.errors() + " failed" : "";
    }

    private static Optional<String> withheld(Target target) {
        return Optional.of(target.settings().format().withheld(target.lastSent()))
                .filter(why -> !why.isEmpty());
    }
}
