package dev.plumbline.output;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Reason;

/** What a user of the command line can do about each reason. */
public final class ReasonHelp {
    private ReasonHelp() {}

    /** The reason's explanation, and then the flags or commands that help. */
    public static String explain(Reason reason) {
        return reason.explanation()
                + switch (reason) {
                    case STUCK -> " For a synthetic log add --noiseless.";
                    case NO_GRAVITY -> " --accel-unit sets the unit.";
                    case MODEL_MISFIT -> " 'plumbline inspect' helps.";
                    case GYRO_MISMATCH -> " 'plumbline inspect' tells which is wrong, and --gyro-unit sets the unit.";
                    case BAD_CLOCK -> " --time-unit or --rate sets them.";
                    case LATE -> " A simulator, or a board whose clock is over 2 % off, needs --clock-scale.";
                    default -> "";
                };
    }

    /** What the motion seems to be. */
    public static String seeming(Motion kind) {
        return switch (kind) {
            case AUTO -> "its kind has not shown yet";
            case FREE -> "it seems to be held, worn or hovering";
            case AIRCRAFT -> "it seems to be in an aircraft";
            case GROUND -> "it seems to be on wheels";
            case BOAT -> "it seems to be on a boat";
        };
    }
}
