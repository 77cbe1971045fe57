package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The newest event of each kind, and of a fix the newest of each part, kept until the next sample. It copies them, and allocates nothing. */
public final class PendingEvents implements EventSink, Stateful {
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();
    private final LoggedAttitude attitude = new LoggedAttitude();
    private boolean hasAttitude;
    private boolean hasFix;
    private boolean hasAir;
    private boolean hasPressure;

    @Override
    public void onFix(GnssFix value) {
        if (hasFix) {
            fix.updateFrom(value);
        } else {
            fix.copyFrom(value);
        }
        hasFix = true;
    }

    @Override
    public void onAirData(AirData value) {
        air.copyFrom(value);
        hasAir = true;
    }

    @Override
    public void onPressure(Pressure value) {
        pressure.copyFrom(value);
        hasPressure = true;
    }

    @Override
    public void onAttitude(LoggedAttitude value) {
        attitude.copyFrom(value);
        hasAttitude = true;
    }

    /** Takes over the other's events, each in place of any of its kind, and leaves the other empty. */
    public void takeFrom(PendingEvents other) {
        other.deliver(this);
    }

    /** For when the times that the events came with are not on the clock that the samples will have. */
    public void forgetTimes() {
        fix.time(Double.NaN);
        air.time(Double.NaN);
        pressure.time(Double.NaN);
        attitude.time = Double.NaN;
    }

    /**
     * Times the events for delivery between two samples. An event keeps its own time if that lies after the previous
     * sample's and not after the next one's. Otherwise, or if it has none, it gets the next one's.
     */
    public void timeBetween(double previous, double next) {
        if (hasAttitude) {
            attitude.time = between(attitude.time, previous, next);
        }
        if (hasFix) {
            fix.time(between(fix.time(), previous, next));
        }
        if (hasAir) {
            air.time(between(air.time(), previous, next));
        }
        if (hasPressure) {
            pressure.time(between(pressure.time(), previous, next));
        }
    }

    private static double between(double own, double previous, double next) {
        return own > previous && own <= next ? own : next;
    }

    /** Hands the events over, the earlier measurement first, and forgets them. */
    public void deliver(EventSink sink) {
        if (hasAttitude) {
            hasAttitude = false;
            sink.onAttitude(attitude);
        }
        while (hasFix || hasAir || hasPressure) {
            if (hasPressure && !(hasFix && fix.time() < pressure.time()) && !(hasAir && air.time() < pressure.time())) {
                hasPressure = false;
                sink.onPressure(pressure);
                pressure.at(Double.NaN);
            } else if (hasFix && !(hasAir && air.time() < fix.time())) {
                hasFix = false;
                sink.onFix(fix);
                fix.at(Double.NaN);
            } else {
                hasAir = false;
                sink.onAirData(air);
                air.at(Double.NaN);
            }
        }
    }

    public void clear() {
        deliver(EventSink.NONE);
    }

    public PendingEvents copyFrom(PendingEvents other) {
        fix.copyFrom(other.fix);
        air.copyFrom(other.air);
        pressure.copyFrom(other.pressure);
        attitude.copyFrom(other.attitude);
        hasAttitude = other.hasAttitude;
        hasFix = other.hasFix;
        hasAir = other.hasAir;
        hasPressure = other.hasPressure;
        return this;
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("air", air);
        state.part("pressure", pressure);
        state.part("attitude", attitude);
        hasAttitude = state.value("has attitude", hasAttitude);
        hasFix = state.value("has fix", hasFix);
        hasAir = state.value("has air", hasAir);
        hasPressure = state.value("has pressure", hasPressure);
    }
}
