package dev.plumbline.input.binary;

import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.Unit;
import org.jspecify.annotations.Nullable;

/**
 * What a log has said of itself so far.
 *
 * @param compassUnit the one that the format prescribes
 * @param primary the name of the IMU that an autopilot flies by; null for a robot's log, whose IMUs are equals and whose
 *     drivers do not all keep to the prescribed units
 * @param withoutImu the cause and the cure, should the log prove to have no IMU
 */
public record LogFacts(
        String format,
        Mounting mounting,
        Unit compassUnit,
        Vehicle vehicle,
        @Nullable String primary,
        String faster,
        String withoutImu) {
    boolean isAutopilot() {
        return primary != null;
    }
}
