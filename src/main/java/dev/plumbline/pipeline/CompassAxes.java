package dev.plumbline.pipeline;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.Board;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.support.Notices;

/** Puts a compass into the gyro's axes, or hides it while they are unknown. A calibration of it has its axes already. */
final class CompassAxes {
    private final Notices notices;
    private AxisMap turn = AxisMap.SAME;

    CompassAxes(Notices notices) {
        this.notices = notices;
    }

    void onPlan(ReadingPlan plan, Calibration calibration) {
        turn = plan.compassTurn();
        if (turns(calibration)) {
            notices.say(
                    "by the field's dip the compass's axes differ from the gyro's, so it is read as with --mag-axes "
                            + turn.after(plan.magAxes()));
        }
    }

    void onBoard(Board before, Board now, Calibration calibration) {
        if (hides(now, calibration) && !hides(before, calibration)) {
            notices.say(
                    "the compass is a separate chip, and is not used until its axes are known; turn both boards every way together "
                            + "for 'plumbline calibrate mag', or give --mag-axes, which is x,y,z if their arrows point the same way");
        }
    }

    /** A compass that is turned about the vertical gives a wrong heading that nothing else would show, not even circles. */
    static boolean hides(Board board, Calibration calibration) {
        return board.compassAxesUnknown() && calibration.mag() == null;
    }

    /** Turns the sample's field in place. */
    void turn(ImuSample sample, Calibration calibration) {
        if (turns(calibration) && sample.hasMag()) {
            double x = sample.mx();
            double y = sample.my();
            double z = sample.mz();
            sample.mag(
                    AxisMap.pick(turn.x(), x, y, z), AxisMap.pick(turn.y(), x, y, z), AxisMap.pick(turn.z(), x, y, z));
        }
    }

    private boolean turns(Calibration calibration) {
        return !turn.equals(AxisMap.SAME) && calibration.mag() == null;
    }
}
