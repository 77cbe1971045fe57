package dev.plumbline.device.i2c;

/** A compass that measures over and over. Its {@code toString} says what and where it is. */
interface Magnetometer {
    float countsPerMicrotesla();

    /** Whether it is a chip of its own, whose axes may lie any way to the gyro's. */
    boolean isSeparate();

    /** Sets it measuring, at its start or after it has reset. Returns false if the bus failed. */
    boolean configure();

    /** Returns true with a fresh reading that did not overflow. */
    boolean read(short[] field);
}
