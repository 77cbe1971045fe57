package dev.plumbline.input;

import java.util.Set;

/**
 * What keeps a stream from giving an attitude.
 *
 * @param words the cause and the cure
 */
public record Problem(Set<Lack> lacks, String words) {
    public enum Lack {
        COLUMNS,
        TIMES,
        GYRO,
        GYRO_UNIT,
        ACCEL,
        ACCEL_UNIT,
        GRAVITY
    }
}
