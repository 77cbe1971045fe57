package dev.plumbline.device.i2c;

import dev.plumbline.framing.BoardFrame;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One kind of chip. The names are those that the reference firmware sends, so a profile serves either way of wiring.
 *
 * @param fifoBytes as the data sheet has it, or the least that such a chip has
 * @param temperatureCounts per °C; 0 where no data sheet gives it
 * @param mayBeClone whether it is sold under another's name, so that its scale must be checked
 */
record Model(
        String name,
        ChipFamily family,
        int fifoBytes,
        Magnetometer.@Nullable Kind compass,
        float temperatureCounts,
        float temperatureAtZero,
        boolean mayBeClone) {

    static final Model MPU_6050 = new Model("MPU-6050", ChipFamily.MPU, 1024, null, 340, 36.53f, false);
    static final Model ICM_20948 =
            new Model("ICM-20948", ChipFamily.ICM, 512, Magnetometer.Kind.AK09916, 333.87f, 21, false);
    private static final Model MPU_9250 =
            new Model("MPU-9250", ChipFamily.MPU, 512, Magnetometer.Kind.AK8963, 333.87f, 21, false);

    private static final Map<Integer, Model> MPUS = Map.of(
            0x68, MPU_6050,
            0x70, new Model("MPU-6500", ChipFamily.MPU, 512, null, 333.87f, 21, false),
            0x71, MPU_9250,
            0x72, new Model("MPU clone 0x72", ChipFamily.MPU, 512, null, 0, 0, true),
            0x73, MPU_9250,
            0x74, new Model("MPU-6515", ChipFamily.MPU, 512, null, 333.87f, 21, true),
            0x98, new Model("MPU clone 0x98", ChipFamily.MPU, 512, null, 0, 0, true));

    static Optional<Model> mpu(int identity) {
        return Optional.ofNullable(MPUS.get(identity));
    }

    BoardFrame describe(double hertz, boolean hasCompass) {
        return new BoardFrame(
                0,
                0,
                0,
                (float) hertz,
                ChipFamily.GYRO_COUNTS,
                ChipFamily.ACCEL_COUNTS,
                hasCompass ? Magnetometer.COUNTS_PER_MICROTESLA : 0,
                temperatureCounts,
                temperatureAtZero,
                name,
                true);
    }
}
