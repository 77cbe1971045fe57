package dev.plumbline.simulation;

import dev.plumbline.geometry.Quaternion;

/** The motions that {@code simulate} offers, each with a length that shows all of it. */
public enum Scenario {
    REST(30),
    HAND(60),
    CONING(30),
    FLIGHT(180),
    BOAT(180);

    private final double seconds;

    Scenario(double seconds) {
        this.seconds = seconds;
    }

    public double seconds() {
        return seconds;
    }

    public Trajectory trajectory() {
        return switch (this) {
            case REST -> t -> Quaternion.IDENTITY;
            case HAND -> new HandMotion();
            case CONING -> new Coning(Math.toRadians(10), 1);
            case FLIGHT -> Flight.circuit();
            case BOAT -> new Boat();
        };
    }
}
