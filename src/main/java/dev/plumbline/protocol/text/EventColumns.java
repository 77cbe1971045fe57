package dev.plumbline.protocol.text;

import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.protocol.Channel;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Gathers the speed and track columns into events. The parts of one fix may stand on several rows between samples. */
final class EventColumns implements Stateful {
    private final double[] factors;
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();

    /** The factors are by {@link Channel} ordinal, and give m/s and degrees. */
    EventColumns(double[] factors) {
        this.factors = factors;
    }

    /** Takes a row's values, by {@link Channel} ordinal, and its time in seconds or NaN. */
    void take(double[] row, double time) {
        double airspeed = scaled(row, Channel.AIRSPEED);
        if (!Double.isNaN(airspeed)) {
            air.at(time).airspeed(airspeed);
        }
        double groundSpeed = scaled(row, Channel.GROUND_SPEED);
        if (!Double.isNaN(groundSpeed)) {
            fix.time(time).groundSpeed(groundSpeed);
        }
        double track = scaled(row, Channel.TRACK) * (Math.PI / 180);
        if (!Double.isNaN(track)) {
            fix.time(time).track(track);
        }
        double verticalSpeed = scaled(row, Channel.VERTICAL_SPEED);
        if (!Double.isNaN(verticalSpeed)) {
            fix.time(time).verticalSpeed(verticalSpeed);
        }
    }

    private double scaled(double[] row, Channel channel) {
        return row[channel.ordinal()] * factors[channel.ordinal()];
    }

    /** Hands over what has gathered, and forgets it. */
    void deliver(EventSink sink) {
        if (!Double.isNaN(fix.groundSpeed()) || !Double.isNaN(fix.track()) || !Double.isNaN(fix.verticalSpeed())) {
            sink.onFix(fix);
        }
        if (!Double.isNaN(air.airspeed())) {
            sink.onAirData(air);
        }
        clear();
    }

    void clear() {
        fix.at(Double.NaN);
        air.at(Double.NaN);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("air", air);
    }
}
