package dev.plumbline.device.i2c;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.HashSet;
import java.util.Set;

/** The chips on one bus, with what outlasts a failure of theirs. Making one opens and loads nothing. */
public final class Sensors {
    private final String busName;

    /** Time runs on through a failure, so that the estimator sees a gap and keeps what it knows. */
    private final SampleClock clock = new SampleClock();

    /** A scale is checked once, since a later start may come in the middle of a steep turn. */
    private final Set<Model> checked = new HashSet<>();

    public Sensors(String busName) {
        this.busName = busName;
    }

    /** Finds, resets and starts them, which takes about 0.2 s. Throws a {@link Failure} with the cause and the cure. */
    public Sampler start(Notices notices) {
        Bus bus = Bus.open(busName);
        try {
            return start(bus, notices);
        } catch (RuntimeException e) {
            bus.close();
            throw e;
        }
    }

    private Sampler start(Bus bus, Notices notices) {
        Probe.Found found = Probe.find(bus);
        Model model = found.model();
        Rate rate = Startup.run(found.device(), model);
        if (model.mayBeClone() && !checked.contains(model)) {
            Startup.checkGravity(found.device(), model);
            checked.add(model);
        }
        Magnetometer.Kind kind = model.compass();
        Magnetometer compass = kind == null ? null : Magnetometer.start(bus, kind);
        Barometer barometer = Barometer.start(bus, notices);
        notices.say("opened " + busName + ": " + model.name() + " at " + found.device()
                + (barometer == null ? "" : ", " + barometer));
        if (!rate.equals(Rate.FULL)) {
            notices.say(busName + " " + rate.explain(model.family()));
        }
        double hertz = rate.hertz(model.family());
        Fifo fifo = new Fifo(found.device(), model, hertz, clock);
        return new Sampler(bus, model.describe(hertz, compass != null), fifo, clock, compass, barometer, notices);
    }
}
