package dev.plumbline.device.i2c;

/** What chips with one register map share. Each is set to ±2000°/s and ±16 g. */
enum ChipFamily {
    MPU(1000, 0x6B, 0x23, 0xF8, 0x72, 0x74, 0x3B, 8, 6) {
        private static final int USER_CTRL = 0x6A;
        private static final int FIFO_RESET = 0x04;

        @Override
        boolean configure(Device chip, Rate rate) {
            return chip.set(0x1A, rate.lowPass()) // CONFIG
                    && chip.set(0x19, rate.divider() - 1) // SMPLRT_DIV
                    && chip.set(0x1B, WIDEST << 3) // GYRO_CONFIG
                    && chip.set(0x1C, WIDEST << 3) // ACCEL_CONFIG
                    && chip.set(0x37, BYPASS); // INT_PIN_CFG
        }

        /** An MPU-6050 empties its FIFO only while that is off. */
        @Override
        boolean restartFifo(Device chip) {
            return chip.write(USER_CTRL, 0) && chip.write(USER_CTRL, FIFO_RESET) && chip.write(USER_CTRL, FIFO_ON);
        }
    },

    ICM(1125, 0x06, 0x67, 0x1F, 0x70, 0x72, 0x2D, 6, 12) {
        private static final int FIFO_RST = 0x68;

        @Override
        boolean configure(Device chip, Rate rate) {
            // Bit 0 turns on the filter and the divider.
            int config = rate.lowPass() << 3 | WIDEST << 1 | 1;
            return chip.set(0x0F, BYPASS) // INT_PIN_CFG
                    && chip.set(0x03, FIFO_ON) // USER_CTRL
                    && chip.set(ICM_BANK, 2 << 4)
                    && chip.set(0x09, 1) // ODR_ALIGN_EN, before the dividers
                    && chip.set(0x00, rate.divider() - 1) // GYRO_SMPLRT_DIV
                    && chip.set(0x11, rate.divider() - 1) // ACCEL_SMPLRT_DIV_2
                    && chip.set(0x01, config) // GYRO_CONFIG_1
                    && chip.set(0x14, config) // ACCEL_CONFIG
                    && chip.set(ICM_BANK, 0);
        }

        @Override
        boolean restartFifo(Device chip) {
            return chip.write(FIFO_RST, 0x1F) && chip.write(FIFO_RST, 0);
        }
    };

    static final int SAMPLE_BYTES = 14;
    static final float GYRO_COUNTS = 16.4f;
    static final float ACCEL_COUNTS = 2048;
    static final int ICM_BANK = 0x7F;

    private static final int WIDEST = 3;
    private static final int FIFO_ON = 0x40;

    /** Joins the magnetometer to the main bus. */
    private static final int BYPASS = 0x02;

    final double undividedHertz;
    final int power;

    /** The register that chooses what goes into the FIFO, and its value for accelerometer, gyro and temperature. */
    final int fifoSources;

    final int everySource;
    final int fifoCount;
    final int fifoData;

    /** Where the newest sample is, laid out as in the FIFO. */
    final int latest;

    /** Within a sample, which begins with the accelerometer. */
    final int gyroAt;

    final int temperatureAt;

    ChipFamily(
            double undividedHertz,
            int power,
            int fifoSources,
            int everySource,
            int fifoCount,
            int fifoData,
            int latest,
            int gyroAt,
            int temperatureAt) {
        this.undividedHertz = undividedHertz;
        this.power = power;
        this.fifoSources = fifoSources;
        this.everySource = everySource;
        this.fifoCount = fifoCount;
        this.fifoData = fifoData;
        this.latest = latest;
        this.gyroAt = gyroAt;
        this.temperatureAt = temperatureAt;
    }

    /** Sets rate, filters and ranges. */
    abstract boolean configure(Device chip, Rate rate);

    /** Empties the FIFO, and lets it fill again. */
    abstract boolean restartFifo(Device chip);
}
