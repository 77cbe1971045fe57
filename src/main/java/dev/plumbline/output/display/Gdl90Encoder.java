package dev.plumbline.output.display;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayOptions;
import java.util.function.LongSupplier;

/** Attitude and position for flight apps on a tablet, in both dialects: ForeFlight's, and that of Stratux and Levil. */
public final class Gdl90Encoder implements DisplayEncoder {
    /** Leaves identity, heartbeats and position to another receiver. */
    public static final String ATTITUDE_ONLY = "attitude-only";

    /** Sends height above the WGS 84 ellipsoid, as the specification has it, where most apps expect sea level. */
    public static final String ELLIPSOID = "ellipsoid";

    private static final int INITIALISED = 0x01;
    private static final int POSITION_VALID = 0x80;
    private static final int UTC_VALID = 0x01;
    private static final int SECONDS_A_DAY = 86_400;
    private static final double FOREFLIGHT_HERTZ = 5;
    private static final double NONE = Double.NaN;

    private final Gdl90Messages messages = new Gdl90Messages();
    private final FrameView view = FrameView.aviation();
    private final LongSupplier unixMillis;
    private final long foreFlightEvery;
    private final boolean attitudeOnly;
    private final boolean ellipsoid;
    private long calls;
    private boolean usable;

    public Gdl90Encoder(DisplayOptions options) {
        unixMillis = options.unixMillis();
        attitudeOnly = options.switches().contains(ATTITUDE_ONLY);
        ellipsoid = options.switches().contains(ELLIPSOID);
        foreFlightEvery = options.rateGiven() ? 1 : Math.round(options.hertz() / FOREFLIGHT_HERTZ);
    }

    @Override
    public void heartbeat(Estimate estimate, Datagrams out) {
        if (attitudeOnly) {
            return;
        }
        Instruments shown = estimate.instruments;
        GnssFix fix = shown.fix;
        // The host's own time is not marked as valid UTC: a Raspberry Pi away from a network has none.
        double utc = estimate.utc();
        long seconds = Double.isNaN(utc) ? unixMillis.getAsLong() / 1000 : (long) utc;
        messages.heartbeat(
                INITIALISED | (fix.hasPosition() ? POSITION_VALID : 0),
                Double.isNaN(utc) ? 0 : UTC_VALID,
                Math.floorMod(seconds, SECONDS_A_DAY),
                0,
                out);
        // The kind of altitude is declared before there is one, in case an app reads the identity only once.
        messages.foreFlightId("Plumb", "Plumbline", !ellipsoid, out);
        messages.stratuxHeartbeat(estimate.status().isUsable(), fix.hasPosition(), out);
        if (fix.hasPosition()) {
            // As a Stratux does. AvareX shows an altitude that is marked unknown as -1000 ft, and uses that for
            // terrain.
            messages.ownship(
                    fix,
                    Double.isNaN(shown.pressureAltitude) && fix.hasAltitude() ? fix.altitude() : shown.pressureAltitude,
                    shown.climb,
                    out);
        }
        double height = fix.altitude() + (ellipsoid ? fix.geoid() : 0);
        if (fix.hasPosition() && fix.hasAltitude() && !Double.isNaN(height)) {
            messages.geometricAltitude(height, out);
        }
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (e.status().isUsable() != usable) {
            usable = !usable;
            calls = 0;
            if (!attitudeOnly) {
                messages.stratuxHeartbeat(usable, e.instruments.fix.hasPosition(), out);
            }
        }
        view.show(e.nedFromBody);
        boolean magnetic = e.shownReference() == HeadingReference.MAGNETIC;
        double heading = usable && (magnetic || e.shownReference() == HeadingReference.TRUE) ? view.yawDegrees : NONE;
        double roll = usable ? view.rollDegrees : NONE;
        double pitch = usable ? view.pitchDegrees : NONE;
        messages.stratuxAhrs(
                roll,
                pitch,
                heading,
                usable ? Math.toDegrees(e.slip()) : NONE,
                usable ? Math.toDegrees(e.turnRate()) : NONE,
                usable ? e.loadFactor() : NONE,
                e.instruments,
                out);
        if (calls++ % foreFlightEvery == 0) {
            messages.foreFlightAhrs(roll, pitch, heading, magnetic, e.instruments.airspeed, out);
        }
    }
}
