package dev.plumbline.estimation.integrity;

import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/**
 * Notices an accelerometer that is frozen while the gyro lives.
 *
 * <p>One that is coarsely rounded repeats itself at rest, where a gyro's bias looks like a turn. So only one that has
 * shown its noise is judged.
 */
final class FrozenAccelerometer implements Stateful {
    /** In m/s². */
    private static final double FINE_STEP = 0.05;
    /** Longer than a slow accelerometer's reading is held. */
    private static final double REPEAT_SECONDS = 1.5;

    private static final double MOST_TURN = Math.toRadians(3);

    private final Vec3 bias;
    private final Vec3 turn = new Vec3();
    private final Vec3 across = new Vec3();
    private boolean fine;
    private boolean turned;
    private double repeatedSeconds;

    FrozenAccelerometer(Vec3 bias) {
        this.bias = bias;
    }

    /** The force has changed, by the root of that. */
    void changed(double stepSquared) {
        fine = fine || stepSquared < FINE_STEP * FINE_STEP;
        repeatedSeconds = 0;
    }

    /** Returns for how long it has not changed, if it is stuck; else 0. */
    double watch(Reading reading) {
        double stepSquared = reading.forceChange.normSquared();
        if (stepSquared > 0) {
            changed(stepSquared);
            return 0;
        }
        if (repeatedSeconds == 0) {
            turn.clear();
            turned = false;
        }
        repeatedSeconds += reading.seconds;
        turn.addScaled(reading.rate, reading.seconds).addScaled(bias, -reading.seconds);
        turned |= across.setCross(turn, reading.force).norm() > MOST_TURN * reading.force.norm();
        return fine && turned && repeatedSeconds > REPEAT_SECONDS ? repeatedSeconds : 0;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("turn", turn);
        fine = state.value("fine", fine);
        turned = state.value("turned", turned);
        repeatedSeconds = state.value("repeated seconds", repeatedSeconds);
    }
}
