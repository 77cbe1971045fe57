package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import java.util.List;

/** The measurements, in the order in which they are fused. */
public final class Aids implements EventSink, Stateful {
    public final GnssAid gnss = new GnssAid();
    public final AirspeedAid airspeed = new AirspeedAid();
    public final MotionAid motion = new MotionAid();
    public final List<Measurement> all;

    private final boolean mayFly;
    private boolean gnssRefused;
    private boolean airspeedRefused;

    public Aids(Motion prior) {
        all = List.of(new RestAid(), new TurnAid(prior), new EnergyAid(), motion, airspeed, gnss);
        // On a boat or a car a pitot reads the wind.
        mayFly = prior == Motion.AUTO || prior == Motion.AIRCRAFT;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix fix) {
            gnss.accept(fix);
        } else if (event instanceof AirData air) {
            if (mayFly) {
                airspeed.accept(air);
            }
        }
    }

    /** The speed that this epoch's readings show, m/s; 0 if they show none. */
    public double speed() {
        return airspeed.speed() > 0 ? airspeed.speed() : gnss.speed();
    }

    /** Whether the speed is known from an aid that is in use. */
    public boolean knowsSpeed() {
        return gnss.feed.isInUse() || (airspeed.feed.isInUse() && airspeed.isFlying());
    }

    /** Whether an aid has been agreeing with the leader until now, if only that it was slow. */
    public boolean hasBeenFollowed() {
        return (gnss.feed.isInUse() && gnss.speed() > 0 && !isGnssRefused())
                || (airspeed.feed.isInUse() && airspeed.speed() > 0);
    }

    private Outcome outcome(Measurement aid, Innovations[] fits) {
        return fits[all.indexOf(aid)].outcome;
    }

    /** Notes which of this epoch's readings the leading filter refused. */
    public void noteOutcomes(NavigationFilter leader, Innovations[] fits, Epoch epoch) {
        gnssRefused = outcome(gnss, fits) == Outcome.REJECTED;
        airspeedRefused = outcome(airspeed, fits) == Outcome.REJECTED;
        gnss.review(leader, epoch, gnssRefused);
    }

    public boolean isGnssRefused() {
        return gnssRefused;
    }

    public boolean isAnyRefused() {
        return gnssRefused || airspeedRefused;
    }

    /** Drops this epoch's readings. */
    public void endEpoch(double seconds) {
        gnss.endEpoch(seconds, gnssRefused);
        airspeed.endEpoch(seconds, airspeedRefused);
        gnssRefused = airspeedRefused = false;
    }

    public void restart() {
        gnss.restart();
        airspeed.restart();
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("gnss", gnss);
        state.part("airspeed", airspeed);
    }
}
