package dev.plumbline.calibration;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.support.Words;
import java.util.List;

/** The steps of a calibration: what to ask of the user, when there is enough, and the fit. */
public enum CalibrationStep {
    GYRO(
            "Leave the board untouched for ten seconds. For scale too, turn it to twenty or more poses, resting two seconds in each, then leave it."),
    ACCEL(
            "Rest the board for two seconds on each face, then on edges and corners. Leave it for ten seconds when you have done."),
    MAG(
            "Turn the board slowly every way, away from iron; or keep it level and go round twice. Leave it for ten seconds when you have done."),
    LEVEL("Hold the vehicle level and still."),
    TEMPERATURE("Leave the board untouched while it warms up from cold. This takes ten minutes."),
    NOISE("Leave the board untouched. This takes five minutes.");

    /** What the command line adds to the readings. */
    public record Context(Calibration known, Mounting rough, boolean timed, boolean levelOnly) {}

    /** How a live session stands. The advice may have several lines. */
    public record Progress(boolean done, String advice) {}

    private static final double LEFT_ALONE_SECONDS = 10;
    private static final double HOLD_SECONDS = 2;
    private static final double FULL_COVERAGE = 0.95;

    private final String prompt;

    CalibrationStep(String prompt) {
        this.prompt = prompt;
    }

    public String prompt() {
        return prompt;
    }

    public Fit fit(Readings readings, Context context) {
        return switch (this) {
            case GYRO -> GyroFit.fit(readings, context.known, context.timed);
            case ACCEL -> AccelFit.fit(readings, context.known);
            case MAG -> MagFit.fit(readings, context.known);
            case LEVEL -> LevelFit.fit(readings, context.known, context.rough, context.levelOnly);
            case TEMPERATURE -> WarmingFit.fit(readings, context.known);
            case NOISE -> NoiseFit.fit(readings, context.known, context.timed);
        };
    }

    public Progress progress(Readings readings, Calibration known, boolean levelOnly) {
        if (this == TEMPERATURE || this == NOISE) {
            return new Progress(readings.seconds() > (this == NOISE ? 300 : 600), "");
        }
        List<Stretch> poses = this == LEVEL ? LevelFit.poses(readings) : Stretch.poses(readings);
        Stretch last = poses.isEmpty() ? null : poses.get(poses.size() - 1);
        double held = last != null && readings.time(readings.size() - 1) - readings.time(last.to() - 1) < 1
                ? last.seconds()
                : 0;
        if (this == LEVEL) {
            boolean levelled = !poses.isEmpty() && poses.get(0).seconds() > HOLD_SECONDS;
            return new Progress(
                    levelOnly
                            ? levelled || Rocking.of(readings).isPresent()
                            : levelled && poses.size() == 2 && held > HOLD_SECONDS,
                    levelled && !levelOnly ? "Now raise the nose by 10 to 45 degrees, wings level, and hold it." : "");
        }
        MagGuide guide = this == MAG ? MagFit.guide(readings, known) : null;
        Coverage coverage = guide != null
                ? guide.coverage()
                : Coverage.of(poses.stream().map(Stretch::accel).toList(), Vector3.ZERO);
        boolean begun = this == GYRO
                || poses.size() > 1
                || (last != null && last.from() > readings.size() / 10 && readings.seconds() > 2 * LEFT_ALONE_SECONDS);
        return new Progress(
                (begun && held > LEFT_ALONE_SECONDS)
                        || (this == MAG
                                && coverage.share() >= FULL_COVERAGE
                                && readings.seconds() > 2 * LEFT_ALONE_SECONDS),
                (guide != null
                                ? guide.advice() + " Directions of the field so far"
                                : Words.count(poses.size(), "pose") + "; directions that have been up"
                                        + coverage.missingFaces())
                        + ":\n" + coverage.picture());
    }
}
