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
        /** It follows gravity only at a scale that nothing proposed. */
        GYRO_SCALE,
        GYRO_AXES,
        ACCEL,
        ACCEL_UNIT,
        GRAVITY
    }
}
