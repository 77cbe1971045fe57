package dev.plumbline.imu.event;

/** Takes events. Each comes before the first sample at or after its time, and is overwritten later: copy what you keep. */
public interface EventSink {
    void accept(Event event);
}
