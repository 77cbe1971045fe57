package dev.plumbline.protocol.text;

import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.protocol.Channel;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Gathers the columns of the receiver, the pitot and the barometer into events. The parts of one fix may stand on several rows between samples. */
final class EventColumns implements Stateful {
    private final double[] factors;
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();

    /** The factors are by {@link Channel} ordinal, and give SI units and degrees. */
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
        double latitude = Math.toRadians(scaled(row, Channel.LATITUDE));
        double longitude = Math.toRadians(scaled(row, Channel.LONGITUDE));
        if (!Double.isNaN(latitude + longitude)) {
            fix.time(time).position(latitude, longitude);
        }
        double altitude = scaled(row, Channel.ALTITUDE);
        if (!Double.isNaN(altitude)) {
            fix.time(time).altitude(altitude);
        }
        double pascals = scaled(row, Channel.PRESSURE);
        if (!Double.isNaN(pascals)) {
            pressure.at(time).pascals(pascals);
        }
    }

    private double scaled(double[] row, Channel channel) {
        return row[channel.ordinal()] * factors[channel.ordinal()];
    }

    /** Hands over what has gathered, and forgets it. */
    void deliver(EventSink sink) {
        if (!Double.isNaN(fix.groundSpeed())
                || !Double.isNaN(fix.track())
                || !Double.isNaN(fix.verticalSpeed())
                || fix.hasPosition()
                || fix.hasAltitude()) {
            sink.onFix(fix);
        }
        if (!Double.isNaN(air.airspeed())) {
            sink.onAirData(air);
        }
        if (!Double.isNaN(pressure.pascals())) {
            sink.onPressure(pressure);
        }
        clear();
    }

    void clear() {
        fix.at(Double.NaN);
        air.at(Double.NaN);
        pressure.at(Double.NaN);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("air", air);
        state.part("pressure", pressure);
    }
}
