package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.constants.FittedModel;
import dev.plumbline.estimation.constants.Physics;
import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.strapdown.Epoch;
import java.util.List;

/**
 * The kinds of motion. The members of a family differ only in this, and so in their noise, whose units {@link Dynamics}
 * gives. The cost, in nats, is how unlikely it is for a regime to begin in any one second.
 */
public enum Regime implements Dynamics {
    /** Standing still: the gyro reads its bias. */
    REST(5.4, 0, 0, 0.008, 0.008, 0.004, 0.004, 0),

    /** At a steady speed, which may be zero: cruising, walking, lying at anchor, or being turned by hand. */
    CRUISE(8, 0.06, 0.007, 0.056, 0.056, 0.085, 0.87, 0.1),

    /** Gaining or losing speed at about a metre a second, each second. */
    SPEEDING(3, 1.2, 0.006, 0.085, 0.085, 0.085, 0.87, 0.2),

    /** Pushed hard, or in a direction that the body does not turn with: braking, a skid, a sharp gust. */
    DRIFT(1.5, 4.9, 0.02, 1.45, 0.6, 0.085, 0.87, 0.35),

    /** Carried by a rotor, so that the sideways force is drag, and shows the sideways speed. */
    ROTOR(3, 0, 0.01, 0.42, 0.6, 0.085, 0.87, 0.26),

    /** The sensors themselves are noisy, as when an engine's shake aliases. Only GNSS can tell this from drift. */
    SHAKEN(2, 0.57, 0.01, 0.17, 0.17, 0.085, 0.87, 0.93),
    /** Cruising with a pitot that is icing up or leaking, so that its scale runs away. */
    ICING(10, 0.06, 0.007, 0.056, 0.056, 0.085, 0.87, 0.1);

    static final List<Regime> ALL = List.of(values());

    final double cost;

    /** The acceleration that may last long enough in it to pass for tilt, m/s². */
    final double creep;

    private final double along;
    private final double across;
    private final double wind;
    private final double updraught;
    private final double wander;
    private final double stray;

    Regime(
            double cost,
            double along,
            double across,
            double wind,
            double updraught,
            double wander,
            double stray,
            double creep) {
        this.creep = creep;
        this.cost = cost;
        this.along = along;
        this.across = across;
        this.wind = wind;
        this.updraught = updraught;
        this.wander = wander;
        this.stray = stray;
    }

    @Override
    public boolean atRest() {
        return this == REST;
    }

    @Override
    public double along() {
        return along;
    }

    @Override
    public double across() {
        return across;
    }

    @Override
    public double wind() {
        return wind;
    }

    @Override
    public double updraught() {
        return updraught;
    }

    @Override
    public double wander() {
        return wander;
    }

    @Override
    public double stray() {
        return stray;
    }

    @Override
    public double agitation(Epoch epoch) {
        return atRest() ? Physics.LEVER * Physics.LEVER * epoch.rateVariance : epoch.agitation;
    }

    @Override
    public double gyroShake() {
        return this == SHAKEN ? FittedModel.GYRO_SHAKE : 0;
    }

    @Override
    public double accelShake() {
        return this == SHAKEN ? FittedModel.ACCEL_SHAKE : 0;
    }

    @Override
    public double pitotDrift() {
        return this == ICING ? Physics.ICING_DRIFT : 0;
    }

    @Override
    public double dragSeconds() {
        return this == ROTOR ? Physics.DRAG_SECONDS : 0;
    }
}
