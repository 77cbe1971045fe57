package dev.plumbline.device.i2c;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Words;

/** Takes a chip from any state to sampling. Each step throws a {@link Failure} if the chip does not follow. */
final class Startup {
    private static final int RESET = 0x80;
    private static final int AWAKE_ON_PLL = 0x01;
    private static final int MPU_ACCEL_CONFIG_2 = 0x1D;
    private static final long RESET_MILLIS = 100;
    private static final long GYRO_START_MILLIS = 80;

    private static final int GRAVITY_READINGS = 32;
    private static final long GRAVITY_STEP_MILLIS = 4;

    /** A wrong range is off by a factor of two or more, and this is half-way there. */
    private static final double MOST_GRAVITY_RATIO = Math.sqrt(2);

    private Startup() {}

    static Rate run(Device chip, Model model) {
        ChipFamily family = model.family();
        require(chip.write(family.power, RESET), chip);
        Device.settle(RESET_MILLIS);
        require(chip.set(family.power, AWAKE_ON_PLL), chip);
        // This comes first and is never written again, so that a reset at any later moment shows in it.
        require(chip.set(family.fifoSources, family.everySource), chip);
        Rate rate = Rate.fitting(chip, family);
        require(family.configure(chip, rate), chip);
        if (family == ChipFamily.MPU && !model.equals(Model.MPU_6050)) {
            // It is not read back, as a clone may lack this register just as the MPU-6050 does.
            require(chip.write(MPU_ACCEL_CONFIG_2, rate.lowPass()), chip);
        }
        Device.settle(GYRO_START_MILLIS);
        return rate;
    }

    /** A wrong scale is refused, not corrected: gravity says nothing of the gyro's, and a steep turn reads 2 g too. */
    static void checkGravity(Device chip, Model model) {
        Vector3 sum = new Vector3(0, 0, 0);
        for (int i = 0; i < GRAVITY_READINGS; i++) {
            require(chip.read(model.family().latest, 6), chip);
            sum = sum.plus(new Vector3(chip.bigEndian(0), chip.bigEndian(2), chip.bigEndian(4)));
            Device.settle(GRAVITY_STEP_MILLIS);
        }
        double g = sum.norm() / GRAVITY_READINGS / ChipFamily.ACCEL_COUNTS;
        if (g > MOST_GRAVITY_RATIO || g < 1 / MOST_GRAVITY_RATIO) {
            throw Failure.of(Words.format(
                    "the %s on %s reads gravity as %.1f g; %s",
                    model.name(), chip.bus().name(), g, Chip.WRONG_SCALE_CURE));
        }
    }

    private static void require(boolean done, Device chip) {
        if (!done) {
            Bus bus = chip.bus();
            throw Failure.of(
                    bus.isBroken()
                            ? bus.trouble()
                            : "the sensor at " + chip + " on " + bus.name()
                                    + " does not take its settings; check its power, and keep the wires short");
        }
    }
}
