package dev.plumbline.imu.event;

/** Takes events. Each comes before the first sample at or after its time, and is lent: copy what you keep. */
public interface EventSink {
    EventSink NONE = new EventSink() {};

    default void onFix(GnssFix fix) {}

    default void onAirData(AirData air) {}

    default void onPressure(Pressure pressure) {}

    default void onAttitude(LoggedAttitude attitude) {}
}
