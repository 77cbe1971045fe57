package dev.plumbline.analysis;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.EulerAngles;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.support.Failure;
import dev.plumbline.support.JsonText;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An estimate's errors at each row of a reference. Total, tilt and heading are as the BROAD paper defines them. Roll,
 * pitch and yaw are the estimate's angles less the reference's, as a pilot has them.
 */
public record Comparison(
        int rows,
        Offsets offsets,
        Summary total,
        Summary tilt,
        Summary heading,
        Summary roll,
        Summary pitch,
        Summary yaw) {
    /** In degrees, but for {@code worstAt}, which is the reference's time. */
    public record Summary(double rms, double p95, double worst, double mean, double worstAt) {}

    /** More tilt error than this, in degrees, usually means that the two are in different frames. */
    private static final double SUSPECT_TILT = 20;

    private static final double SUSPECT_HEADING = 60;

    /** Two horizons agree if they are less than this far apart, in degrees RMS: what {@code ok} usually holds to. */
    private static final double AGREEING_TILT = 2;

    /** With the nose steeper than this, in degrees, roll and yaw swing wildly for a small turn, and are left out. */
    static final double STEEPEST_PITCH = 80;

    public static Comparison of(Track estimate, Track reference, Offsets.Wanted wanted) {
        Offsets offsets = Offsets.fit(estimate, reference, wanted);
        Errors total = new Errors();
        Errors tilt = new Errors();
        Errors heading = new Errors();
        Errors roll = new Errors();
        Errors pitch = new Errors();
        Errors yaw = new Errors();
        FrameView ourView = FrameView.aviation();
        FrameView theirView = FrameView.aviation();
        offsets.pair(estimate, reference, 1, (time, ours, theirs) -> {
            ourView.show(ours);
            theirView.show(theirs);
            pitch.add(time, ourView.pitchDegrees - theirView.pitchDegrees);
            if (Math.abs(theirView.pitchDegrees) < STEEPEST_PITCH) {
                roll.add(time, Angle.differenceDegrees(theirView.rollDegrees, ourView.rollDegrees));
                yaw.add(time, Angle.differenceDegrees(theirView.yawDegrees, ourView.yawDegrees));
            }
            Quat error = ours.multiply(theirs.invert());
            total.add(time, totalDegrees(error));
            tilt.add(time, tiltDegrees(error));
            heading.add(time, headingDegrees(error));
        });
        if (total.count() == 0) {
            throw Failure.of("the estimate and the reference have no times in common; check their units"
                    + (wanted.time() ? "" : ", or add --fit-time"));
        }
        return new Comparison(
                total.count(),
                offsets,
                total.summary(),
                tilt.summary(),
                heading.summary(),
                roll.summary(),
                pitch.summary(),
                yaw.summary());
    }

    /** Of the turn, in the world's axes, that takes the reference to the estimate. */
    static double tiltDegrees(Quat e) {
        return Math.toDegrees(2 * Math.atan2(Math.hypot(e.x, e.y), Math.hypot(e.w, e.z)));
    }

    static double headingDegrees(Quat e) {
        return Angle.differenceDegrees(0, Math.toDegrees(2 * Math.atan2(e.z, e.w)));
    }

    private static double totalDegrees(Quat e) {
        return Math.toDegrees(2 * Math.atan2(Math.sqrt(e.x * e.x + e.y * e.y + e.z * e.z), Math.abs(e.w)));
    }

    boolean agrees() {
        return tilt.rms < AGREEING_TILT;
    }

    /** When tilt was furthest out, by the estimate's clock. */
    double worstAt() {
        return tilt.worstAt + offsets.time();
    }

    /** What the user should know before believing the figures. A log's own attitude has no frame to get wrong. */
    public List<String> warnings(boolean ownAttitude) {
        List<String> warnings = new ArrayList<>();
        if (tilt.rms > SUSPECT_TILT || heading.rms > SUSPECT_HEADING) {
            warnings.add("these errors are large; "
                    + (ownAttitude
                            ? "check the units and axes with 'plumbline inspect', and that --mount is the estimate's"
                            : "if the files are in different frames add --reference-frame")
                    + ", for a relative heading add --fit-heading, and for a sensor set askew --fit-mount");
        }
        if (offsets.blurred()) {
            warnings.add("it tilted too little to tell the mount's yaw from heading, so the heading offset has both");
        }
        return List.copyOf(warnings);
    }

    private Map<String, Summary> summaries() {
        Map<String, Summary> all = new LinkedHashMap<>();
        all.put("total", total);
        all.put("tilt", tilt);
        all.put("heading", heading);
        all.put("roll", roll);
        all.put("pitch", pitch);
        all.put("yaw", yaw);
        return all;
    }

    private Map<String, Object> mountDegrees() {
        EulerAngles angles = offsets.mount().toEuler(EulerOrder.ZYX);
        return JsonText.object(
                "roll", Math.toDegrees(angles.third()),
                "pitch", Math.toDegrees(angles.second()),
                "yaw", Math.toDegrees(angles.first()));
    }

    /** A row of headings, and then one for each error. */
    List<List<String>> table() {
        List<List<String>> table = new ArrayList<>(List.of(List.of("degrees", "RMS", "95 %", "worst", "mean")));
        summaries()
                .forEach((name, s) -> table.add(Stream.concat(
                                Stream.of(name),
                                Stream.of(s.rms, s.p95, s.worst, s.mean).map(value -> Words.format("%.3f", value)))
                        .toList()));
        return table;
    }

    public String text() {
        return table().stream()
                        .map(row -> Words.format("%-8s %8s %8s %8s %8s\n", row.toArray()))
                        .collect(Collectors.joining())
                + basis() + "\n";
    }

    /** What was compared, and what was fitted first. */
    String basis() {
        StringBuilder text = new StringBuilder(Words.count(rows, "row") + " of the reference");
        if (offsets.time() != 0) {
            text.append(Words.format("; time offset %.4f s", offsets.time()));
        }
        if (offsets.heading() != 0) {
            text.append(Words.format("; heading offset %.2f degrees", Math.toDegrees(offsets.heading())));
        }
        if (!offsets.mount().equals(Quaternion.IDENTITY)) {
            text.append(Words.format(
                    "; mount offset roll %.2f, pitch %.2f, yaw %.2f degrees",
                    mountDegrees().values().toArray()));
        }
        return text.toString();
    }

    /** For JSON. */
    public Map<String, Object> fields() {
        Map<String, Object> json = JsonText.object(
                "rows", rows,
                "time_offset", offsets.time(),
                "heading_offset", Math.toDegrees(offsets.heading()),
                "mount_offset", mountDegrees());
        summaries()
                .forEach((name, s) -> json.put(
                        name,
                        JsonText.object(
                                "rms", s.rms, "p95", s.p95, "worst", s.worst, "mean", s.mean, "worst_at", s.worstAt)));
        return json;
    }
}
