package dev.plumbline.estimation.bank;

import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.strapdown.Epoch;
import java.util.List;

/**
 * The kinds of motion. The members of a family differ only in this, and so in their noise, whose units {@link Dynamics}
 * gives. The cost, in nats, is how unlikely it is for a regime to begin in any one second.
 */
public enum Regime implements Dynamics {
    /** Standing still: the gyro reads its bias. */
    REST(5.4, 0, 0, 0.008, 0.008, 0.004, 0.004),

    /** At a steady speed, which may be zero: cruising, walking, lying at anchor, or being turned by hand. */
    CRUISE(8, 0.06, 0.007, 0.056, 0.056, 0.085, 0.87),

    /** Gaining or losing speed at about a metre a second, each second. */
    SPEEDING(3, 1.2, 0.006, 0.085, 0.085, 0.085, 0.87),

    /** Pushed hard, or in a direction that the body does not turn with: braking, a skid, a sharp gust. */
    DRIFT(1.5, 4.9, 0.02, 1.6, 0.45, 0.085, 0.87),

    /** Carried by a rotor, so that the sideways force is drag, and shows the sideways speed. */
    ROTOR(3, 0, 0.01, 0.35, 0.6, 0.085, 0.87),

    /** The sensors themselves are noisy, as when an engine's shake aliases. Only GNSS can tell this from drift. */
    SHAKEN(2.5, 0.57, 0.01, 0.17, 0.17, 0.085, 0.87);

    static final List<Regime> ALL = List.of(values());

    private static final double GYRO_SHAKE = 0.021;
    private static final double ACCEL_SHAKE = 0.76;

    /** Small multicopters have a drag of about a third of their speed, per second. */
    private static final double DRAG_SECONDS = 3;

    /** A standing vehicle only rocks, about a point this far from the board, m. */
    private static final double LEVER = 3;

    final double cost;
    private final double along;
    private final double across;
    private final double wind;
    private final double updraught;
    private final double wander;
    private final double stray;

    Regime(double cost, double along, double across, double wind, double updraught, double wander, double stray) {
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
        return atRest() ? LEVER * LEVER * epoch.rateVariance : epoch.agitation;
    }

    @Override
    public double gyroShake() {
        return this == SHAKEN ? GYRO_SHAKE : 0;
    }

    @Override
    public double accelShake() {
        return this == SHAKEN ? ACCEL_SHAKE : 0;
    }

    @Override
    public double dragSeconds() {
        return this == ROTOR ? DRAG_SECONDS : 0;
    }
}
