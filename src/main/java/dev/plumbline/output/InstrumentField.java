package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** The instruments as the CSV and the JSON give them, in order. */
public enum InstrumentField {
    LATITUDE(7, e -> Math.toDegrees(e.instruments.fix.latitude())),
    LONGITUDE(7, e -> Math.toDegrees(e.instruments.fix.longitude())),
    ALTITUDE(2, e -> e.instruments.fix.altitude()),
    VERTICAL_SPEED(2, e -> e.instruments.climb),
    PRESSURE(1, e -> e.instruments.pressure),
    GROUND_SPEED(2, e -> e.instruments.fix.groundSpeed()),
    TRACK(2, e -> rounded(e.instruments.fix.track())),
    AIRSPEED(2, e -> e.instruments.airspeed),
    PRESSURE_ALTITUDE(2, e -> e.instruments.pressureAltitude),
    DECLINATION(3, e -> Math.toDegrees(e.declination)),
    HEAVE(3, e -> e.instruments.heave),
    UTC(3, Estimate::utc),
    SATELLITES(0, e -> e.instruments.fix.satellites()),
    // Programs may count CSV columns, so new ones go last.
    INDICATED_ALTITUDE(2, e -> e.instruments.indicatedAltitude);

    public static final List<InstrumentField> ALL = List.of(values());

    /** The one that is a word. Its column follows that of {@link #SATELLITES}. */
    public static final String QUALITY = "fix_quality";

    public final int decimals;
    public final String word = Words.of(this);

    @SuppressWarnings("ImmutableEnumChecker") // Each is a function with no state.
    private final ToDoubleFunction<Estimate> value;

    InstrumentField(int decimals, ToDoubleFunction<Estimate> value) {
        this.decimals = decimals;
        this.value = value;
    }

    /** Angles in degrees and the rest in SI units; NaN if it is not known. */
    public double of(Estimate estimate) {
        return value.applyAsDouble(estimate);
    }

    private static double rounded(double radians) {
        return Double.isNaN(radians) ? Double.NaN : Angle.roundedSteps(Math.toDegrees(radians), 100) / 100.0;
    }
}
