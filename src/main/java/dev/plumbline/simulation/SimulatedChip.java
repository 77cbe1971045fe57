package dev.plumbline.simulation;

import dev.plumbline.imu.sensor.Chip;
import java.util.Random;
import java.util.SplittableRandom;

/** One board: a kind of chip, with the errors that this piece happens to have. */
public record SimulatedChip(Chip chip, Distortion gyro, Distortion accel, Distortion mag) {
    /** As bought: errors anywhere within the datasheet's limits, and hard and soft iron on the compass. */
    public static SimulatedChip stock(Chip chip, long seed) {
        Random random = seeded(seed);
        return new SimulatedChip(
                chip,
                Distortion.draw(random, chip.gyroScale(), chip.crossAxis(), chip.gyroBias()),
                Distortion.draw(random, chip.accelScale(), chip.crossAxis(), chip.accelBias()),
                Distortion.draw(random, 0.05, 0.02, 30));
    }

    /** After a good calibration. Half a degree a second of gyro bias is left, as it changes with every start. */
    public static SimulatedChip calibrated(Chip chip, long seed) {
        Random random = seeded(seed);
        return new SimulatedChip(
                chip,
                Distortion.draw(random, 0.002, 0.001, Math.toRadians(0.5)),
                Distortion.draw(random, 0.002, 0.001, 0.03),
                Distortion.draw(random, 0.003, 0.002, 0.3));
    }

    /** With noise, and no other error. */
    public static SimulatedChip perfect(Chip chip) {
        return new SimulatedChip(chip, Distortion.NONE, Distortion.NONE, Distortion.NONE);
    }

    /** Neighbouring seeds give {@link Random} nearly the same first draws, so they are scattered first. */
    private static Random seeded(long seed) {
        return new Random(new SplittableRandom(seed).nextLong());
    }
}
