package dev.plumbline.testing;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.simulation.SimulatedBoard;

/** A sample together with the speeds that come just before it, so that a test can meddle with both. NaN is none. */
public final class Aided implements EventSink {
    public final ImuSample sample = new ImuSample();
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private double airspeed = Double.NaN;
    private double groundSpeed = Double.NaN;
    private double track = Double.NaN;

    public static Aided next(SimulatedBoard board) {
        Aided next = new Aided();
        next.sample.copyFrom(board.next());
        board.deliverEvents(next);
        return next;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix given) {
            groundSpeed(given.groundSpeed()).track(given.track());
        } else if (event instanceof AirData given) {
            airspeed(given.airspeed());
        }
    }

    /** Hands the speeds over, and returns the sample that is to follow them. */
    public ImuSample after(EventSink sink) {
        if (!Double.isNaN(groundSpeed)) {
            sink.accept(fix.at(time()).groundSpeed(groundSpeed).track(track));
        }
        if (!Double.isNaN(airspeed)) {
            sink.accept(air.set(time(), airspeed));
        }
        return sample;
    }

    public Attitude feed(Estimator estimator) {
        return estimator.update(after((EventSink) estimator));
    }

    public Aided copyFrom(Aided other) {
        sample.copyFrom(other.sample);
        return airspeed(other.airspeed).groundSpeed(other.groundSpeed).track(other.track);
    }

    public boolean hasMag() {
        return sample.hasMag();
    }

    public double time() {
        return sample.time();
    }

    public double gx() {
        return sample.gx();
    }

    public double gy() {
        return sample.gy();
    }

    public double gz() {
        return sample.gz();
    }

    public double ax() {
        return sample.ax();
    }

    public double ay() {
        return sample.ay();
    }

    public double az() {
        return sample.az();
    }

    public double mx() {
        return sample.mx();
    }

    public double my() {
        return sample.my();
    }

    public double mz() {
        return sample.mz();
    }

    public double temperature() {
        return sample.temperature();
    }

    public Aided gyro(double x, double y, double z) {
        sample.gyro(x, y, z);
        return this;
    }

    public Aided accel(double x, double y, double z) {
        sample.accel(x, y, z);
        return this;
    }

    public Aided mag(double x, double y, double z) {
        sample.mag(x, y, z);
        return this;
    }

    public Aided time(double value) {
        sample.time(value);
        return this;
    }

    public Aided temperature(double value) {
        sample.temperature(value);
        return this;
    }

    public double airspeed() {
        return airspeed;
    }

    public Aided airspeed(double value) {
        airspeed = value;
        return this;
    }

    public double groundSpeed() {
        return groundSpeed;
    }

    public Aided groundSpeed(double value) {
        groundSpeed = value;
        return this;
    }

    public double track() {
        return track;
    }

    public Aided track(double value) {
        track = value;
        return this;
    }
}
