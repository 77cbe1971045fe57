package dev.plumbline.pipeline;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.GnssFix;
import java.util.Random;

/**
 * Runs a made-up flight through an estimator that is then thrown away. Java loads and compiles code only once it is used,
 * and the first epochs have the most filters: left cold, one of them would hold up the displays for many milliseconds.
 */
public final class WarmUp {
    private static final int HERTZ = 25;
    private static final int REST_SECONDS = 3;
    private static final int FIX_SECONDS = 6;
    private static final int SECONDS = 10;

    private WarmUp() {}

    /** Returns at once. It is done while the program is still reading its flags and opening its input. */
    public static void begin() {
        Thread thread = new Thread(WarmUp::fly, "warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static void fly() {
        Tracker tracker = new Tracker(EstimatorSettings.defaults());
        ImuSample sample = new ImuSample();
        Random noise = new Random(1);
        for (int i = 0; i < SECONDS * HERTZ; i++) {
            double time = i / (double) HERTZ;
            if (time > FIX_SECONDS && i % HERTZ == 0) {
                tracker.accept(new GnssFix().at(time).groundSpeed(40 + time).track(0));
                tracker.accept(new AirData().set(time, 40 + time));
            }
            // It starts in a rolling motion, which founds every family, and then lies still.
            double rate = time < SECONDS - REST_SECONDS ? 0.1 * Math.cos(time) : 0;
            double jitter = 0.001 * noise.nextGaussian();
            tracker.update(sample.at(time)
                    .gyro(rate + jitter, -jitter, jitter)
                    .accel(20 * jitter, -20 * jitter, ImuSample.GRAVITY + 20 * jitter)
                    .mag(20 + jitter, 0, -44));
        }
    }
}
