package dev.plumbline.estimation.result;

import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The newest of each part of a fix, until it is stale. Receivers and logs report the parts at different moments. */
public final class FreshFix implements Stateful {
    private final GnssFix fix;
    private double velocityAt;
    private double positionAt;
    private double altitudeAt;
    private double climbAt;
    private double qualityAt;

    /** No part is stale before this time. */
    private double freshUntil = Double.POSITIVE_INFINITY;

    /** It keeps that fix up to date. */
    public FreshFix(GnssFix fix) {
        this.fix = fix;
    }

    public void take(GnssFix newer, double time) {
        fix.utc(fix.utc() + (time - fix.time())).updateFrom(newer).time(time);
        velocityAt = newer.hasVelocity() ? time : velocityAt;
        positionAt = newer.hasPosition() ? time : positionAt;
        altitudeAt = newer.hasAltitude() ? time : altitudeAt;
        climbAt = newer.hasVerticalSpeed() ? time : climbAt;
        qualityAt = newer.quality() != FixQuality.UNKNOWN ? time : qualityAt;
        freshUntil = Double.NEGATIVE_INFINITY;
    }

    /** Forgets the parts that are stale at that time. */
    public void expire(double now) {
        if (now <= freshUntil) {
            return;
        }
        freshUntil = Double.POSITIVE_INFINITY;
        if (isStale(velocityAt, now)) {
            fix.groundSpeed(Double.NaN).track(Double.NaN).variation(Double.NaN);
        }
        if (isStale(positionAt, now)) {
            fix.position(Double.NaN, Double.NaN).utc(Double.NaN);
        }
        if (isStale(qualityAt, now)) {
            fix.quality(FixQuality.UNKNOWN).satellites(Double.NaN).hdop(Double.NaN);
        }
        if (isStale(altitudeAt, now)) {
            fix.altitude(Double.NaN);
        }
        if (isStale(climbAt, now)) {
            fix.verticalSpeed(Double.NaN);
        }
    }

    /** A part from far in the future is on another clock, and of unknown age. */
    private boolean isStale(double at, double now) {
        double end = at + Instruments.FRESH_SECONDS;
        boolean fresh = at - Instruments.FRESH_SECONDS <= now && now <= end;
        freshUntil = fresh ? Math.min(freshUntil, end) : freshUntil;
        return !fresh;
    }

    /** Forgets the parts that came after that time, as they do when the clock has started again. */
    void restartAt(double now) {
        if (fix.time() > now) {
            fix.at(Double.NaN);
        }
        velocityAt = velocityAt > now ? Double.NEGATIVE_INFINITY : velocityAt;
        positionAt = positionAt > now ? Double.NEGATIVE_INFINITY : positionAt;
        altitudeAt = altitudeAt > now ? Double.NEGATIVE_INFINITY : altitudeAt;
        qualityAt = qualityAt > now ? Double.NEGATIVE_INFINITY : qualityAt;
        climbAt = climbAt > now ? Double.NEGATIVE_INFINITY : climbAt;
        freshUntil = Double.NEGATIVE_INFINITY;
    }

    @Override
    public void transfer(StateTransfer state) {
        velocityAt = state.value("velocity at", velocityAt);
        positionAt = state.value("position at", positionAt);
        altitudeAt = state.value("altitude at", altitudeAt);
        climbAt = state.value("climb at", climbAt);
        qualityAt = state.value("quality at", qualityAt);
        freshUntil = state.value("fresh until", freshUntil);
    }
}
