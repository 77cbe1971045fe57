package dev.plumbline.output.display;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.result.Instruments;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.framing.Sentences;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.support.Ascii;

/**
 * Attitude and air data for two of XCSoar's drivers, each of which ignores the other's sentences.
 *
 * <p>The Levil driver believes every field and drops a sentence with an empty one, so its sentences go out whole or not
 * at all. The Larus driver takes empty fields, and so also serves a board that has no compass. Both take the heading
 * as true, and neither has a mark for failure.
 */
public final class XcsoarEncoder implements DisplayEncoder {
    private static final double FOOT = Unit.FEET.factor();
    private static final double KNOT = Unit.KNOTS.factor();
    private static final double KILOMETRES_AN_HOUR = 3.6;

    /** The standard atmosphere's density, over that at sea level, is (1 - height / this) to the power below. */
    private static final double ATMOSPHERE_METRES = 44_330.8;

    private final FrameView view = FrameView.aviation();
    private final Ascii text = new Ascii(128);

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (e.status().isUsable()) {
            view.show(e.nedFromBody);
            boolean isTrue = e.shownReference() == HeadingReference.TRUE;
            larusAttitude(isTrue, out);
            if (isTrue) {
                levilAttitude(e, out);
            }
        }
        // Both drivers need the altitude to get from one kind of airspeed to the other.
        Instruments air = e.instruments;
        if (air.pressureAltitude < ATMOSPHERE_METRES) {
            larusAir(air, out);
            if (!Double.isNaN(air.airspeed) && !Double.isNaN(air.climb)) {
                levilAir(air, out);
            }
        }
    }

    private void larusAttitude(boolean isTrue, Datagrams out) {
        text.clear().add("$PLARA,").fixed(view.rollDegrees, 1);
        text.add(',').fixed(view.pitchDegrees, 1).add(',');
        if (isTrue) {
            text.scaled(Angle.roundedSteps(view.yawDegrees, 10), 1);
        }
        Sentences.send(text, out);
    }

    /** The first two fields are for a total-energy variometer, which a plain rate of climb is not. */
    private void larusAir(Instruments air, Datagrams out) {
        text.clear().add("$PLARV,,,").fixed(air.pressureAltitude, 1).add(',');
        if (!Double.isNaN(air.airspeed)) {
            text.fixed(air.airspeed * KILOMETRES_AN_HOUR, 1);
        }
        Sentences.send(text, out);
    }

    /** Tenths of a degree, and thousandths of g. */
    private void levilAttitude(Estimate e, Datagrams out) {
        text.clear().add("$RPYL");
        whole(10 * view.rollDegrees);
        whole(10 * view.pitchDegrees);
        text.add(',').whole(Angle.roundedSteps(view.yawDegrees, 10));
        whole(10 * Math.toDegrees(e.slip()));
        whole(10 * Math.toDegrees(e.turnRate()));
        whole(1000 * e.loadFactor());
        // The error code is always 0: after any other, the driver reads nothing until XCSoar is restarted.
        Sentences.send(text.add(",0"), out);
    }

    /** XCSoar scales this airspeed up by the standard atmosphere, so the true airspeed is scaled down by it first. */
    private void levilAir(Instruments air, Datagrams out) {
        text.clear().add("$APENV1");
        whole(air.indicatedAirspeed() / KNOT);
        whole(air.pressureAltitude / FOOT);
        text.add(",0,0,0");
        whole(air.climb / FOOT * 60);
        Sentences.send(text, out);
    }

    private void whole(double value) {
        text.add(',').whole(Math.round(value));
    }
}
