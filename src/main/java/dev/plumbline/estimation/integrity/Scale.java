package dev.plumbline.estimation.integrity;

import dev.plumbline.imu.ImuSample;

/** What is usual for an axis of each sensor, in its own unit: rad/s or m/s². */
enum Scale {
    GYRO(Math.toRadians(100), 0.0015, 0.05, 3),
    ACCELEROMETER(1.4 * ImuSample.GRAVITY, 0.05, 5, 15);

    /** A little under the smallest range that chips offer: 125°/s and 2 g. */
    final double leastRange;

    /** The noise of one sample from a chip at rest. Any more is the vehicle's, and may spare an axis. */
    final double ownNoise;

    /** A smaller change between two samples is never a leap; a larger one than {@code wild} is seldom motion. */
    final double leap;

    final double wild;

    Scale(double leastRange, double ownNoise, double leap, double wild) {
        this.leastRange = leastRange;
        this.ownNoise = ownNoise;
        this.leap = leap;
        this.wild = wild;
    }
}
