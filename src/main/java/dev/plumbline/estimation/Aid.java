package dev.plumbline.estimation;

/** A source of correction. Later releases may add more. */
public enum Aid {
    MOTION_MODEL,
    REST,
    MAGNETOMETER,
    AIRSPEED,
    GNSS,
    TRUE_HEADING
}
