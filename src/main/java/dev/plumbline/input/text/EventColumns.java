package dev.plumbline.input.text;

import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.LoggedAttitude;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.input.Channel;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** Gathers the columns of the receiver, the pitot, the barometer, a true heading and the device's own attitude into events. The parts of one fix may stand on several rows between samples. */
final class EventColumns implements Stateful {
    private final double[] factors;
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();
    private final TrueHeading heading = new TrueHeading();
    private final LoggedAttitude attitude = new LoggedAttitude();
    private boolean hasAttitude;
    private boolean attitudeMoved;

    /** The factors are by {@link Channel} ordinal, and give SI units and degrees. */
    EventColumns(double[] factors, boolean northEastDown) {
        attitude.northEastDown = northEastDown;
        this.factors = factors;
    }

    /** Takes a row's values, by {@link Channel} ordinal, and its time in seconds or NaN. */
    void take(double[] row, double time) {
        double airspeed = scaled(row, Channel.AIRSPEED);
        if (!Double.isNaN(airspeed)) {
            air.set(time, airspeed);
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
        if (pascals > 0) {
            pressure.set(time, pascals);
        }
        double bearing = scaled(row, Channel.HEADING);
        if (Math.abs(bearing) <= 360) {
            heading.set(time, Math.toRadians(bearing));
        }
        takeAttitude(row, time);
    }

    /** A device that has no attitude fills the columns with zeros, or with no rotation at all, for ever. */
    private void takeAttitude(double[] row, double time) {
        double w = row[Channel.QW.ordinal()];
        double x = row[Channel.QX.ordinal()];
        double y = row[Channel.QY.ordinal()];
        double z = row[Channel.QZ.ordinal()];
        if (Math.abs(w * w + x * x + y * y + z * z - 1) < 0.1) {
            attitudeMoved |= x != 0 || y != 0 || z != 0;
            hasAttitude = attitudeMoved;
            attitude.rotation.set(w, x, y, z).normalize();
            attitude.time(time);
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
            sink.accept(fix);
        }
        if (!Double.isNaN(air.airspeed())) {
            sink.accept(air);
        }
        if (!Double.isNaN(pressure.pascals())) {
            sink.accept(pressure);
        }
        if (!Double.isNaN(heading.radians())) {
            sink.accept(heading);
        }
        if (hasAttitude) {
            sink.accept(attitude);
        }
        clear();
    }

    void clear() {
        hasAttitude = false;
        fix.at(Double.NaN);
        air.clear();
        pressure.clear();
        heading.clear();
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("fix", fix);
        state.part("air", air);
        state.part("pressure", pressure);
        state.part("heading", heading);
        state.part("attitude", attitude);
        hasAttitude = state.value("has attitude", hasAttitude);
        attitudeMoved = state.value("attitude moved", attitudeMoved);
    }
}
