package dev.plumbline.analysis;

import dev.plumbline.estimation.Motion;
import dev.plumbline.imu.units.Unit;

/** The units of a report's speeds and heights. */
public enum ReportUnits {
    AVIATION(Unit.KNOTS, Unit.FEET, new Unit("ft/min", Unit.FEET.factor() / 60)),
    MARINE(Unit.KNOTS, new Unit("m", 1), Unit.METRES_PER_SECOND),
    ROAD(Unit.KILOMETRES_AN_HOUR, new Unit("m", 1), Unit.METRES_PER_SECOND),
    SI(Unit.METRES_PER_SECOND, new Unit("m", 1), Unit.METRES_PER_SECOND);

    @SuppressWarnings("ImmutableEnumChecker") // A record of a text and a number.
    final Unit speed;

    @SuppressWarnings("ImmutableEnumChecker")
    final Unit height;

    @SuppressWarnings("ImmutableEnumChecker")
    final Unit climb;

    ReportUnits(Unit speed, Unit height, Unit climb) {
        this.speed = speed;
        this.height = height;
        this.climb = climb;
    }

    /** Those that the people in such a vehicle use. */
    static ReportUnits of(Motion vehicle) {
        return switch (vehicle) {
            case AIRCRAFT -> AVIATION;
            case BOAT -> MARINE;
            case GROUND -> ROAD;
            case AUTO, FREE -> SI;
        };
    }
}
