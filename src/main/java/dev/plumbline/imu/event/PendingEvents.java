package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The newest event of each kind, kept until the next sample. It copies them, and allocates nothing. */
public final class PendingEvents implements EventSink, Stateful {
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private boolean hasFix;
    private boolean hasAir;

    @Override
    public void onFix(GnssFix value) {
        fix.copyFrom(value);
        hasFix = true;
    }

    @Override
    public void onAirData(AirData value) {
        air.copyFrom(value);
        hasAir = true;
    }

    /** Takes over the other's events, each in place of any of its kind, and leaves the other empty. */
    public void takeFrom(PendingEvents other) {
        other.deliver(this);
    }

    /** For when the times that the events came with are not on the clock that the samples will have. */
    public void forgetTimes() {
        fix.time(Double.NaN);
        air.time(Double.NaN);
    }

    /**
     * Times the events for delivery between two samples. An event keeps its own time if that lies after the previous
     * sample's and not after the next one's. Otherwise, or if it has none, it gets the next one's.
     */
    public void timeBetween(double previous, double next) {
        if (hasFix) {
            fix.time(between(fix.time(), previous, next));
        }
        if (hasAir) {
            air.time(between(air.time(), previous, next));
        }
    }

    private static double between(double own, double previous, double next) {
        return own > previous && own <= next ? own : next;
    }

    /** Hands the events over, the earlier first, and forgets them. */
    public void deliver(EventSink sink) {
        boolean airFirst = hasAir && air.time() < fix.time();
        if (airFirst) {
            sink.onAirData(air);
        }
        if (hasFix) {
            sink.onFix(fix);
        }
        if (hasAir && !airFirst) {
            sink.onAirData(air);
        }
        clear();
    }

    public void clear() {
        if (hasFix || hasAir) {
            fix.at(Double.NaN);
            air.at(Double.NaN);
            hasFix = hasAir = false;
        }
    }

    public PendingEvents copyFrom(PendingEvents other) {
        fix.copyFrom(other.fix);
        air.copyFrom(other.air);
        hasFix = other.hasFix;
        hasAir = other.hasAir;
        return this;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("air", air);
        hasFix = state.value("has fix", hasFix);
        hasAir = state.value("has air", hasAir);
    }
}
