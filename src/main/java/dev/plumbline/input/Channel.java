package dev.plumbline.input;

import dev.plumbline.support.Words;
import java.util.List;
import java.util.stream.Stream;

/** One quantity of a sample or an event. Its {@link #word()} is its column name in the project's own log form. */
public enum Channel {
    T,
    GX,
    GY,
    GZ,
    AX,
    AY,
    AZ,
    MX,
    MY,
    MZ,
    TEMPERATURE,
    AIRSPEED,
    GROUND_SPEED,
    TRACK,
    VERTICAL_SPEED,
    LATITUDE,
    LONGITUDE,
    ALTITUDE,
    PRESSURE,
    /** These four are the attitude that the logging device worked out for itself. They are read, and never written. */
    QW,
    QX,
    QY,
    QZ,
    /** True, from a satellite compass or a ship's gyro. */
    HEADING;

    public static final List<Channel> ALL = List.of(values());
    public static final List<Channel> GYRO = List.of(GX, GY, GZ);
    public static final List<Channel> ACCEL = List.of(AX, AY, AZ);
    public static final List<Channel> MAG = List.of(MX, MY, MZ);
    public static final List<Channel> QUATERNION = List.of(QW, QX, QY, QZ);

    /** Those that are no axis of a sensor, and not the time. */
    public static final List<Channel> SINGLES = Stream.concat(
                    ALL.subList(TEMPERATURE.ordinal(), QW.ordinal()).stream(), Stream.of(HEADING))
            .toList();

    /** The first axis of the same sensor; for the others, this channel itself. */
    public Channel first() {
        return GYRO.contains(this)
                ? GX
                : ACCEL.contains(this) ? AX : MAG.contains(this) ? MX : QUATERNION.contains(this) ? QW : this;
    }

    public String word() {
        return Words.of(this);
    }
}
