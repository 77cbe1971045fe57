package dev.plumbline.estimation.adaptive;

/** Turns what the sensors did not see into doubt. While one clips, its errors add up in one direction. */
final class MissedMotion {
    /** With more doubt than this, in radians, it is quicker to start again. */
    private static final double HOPELESS_TURN = 0.8;

    private final Inertial inertial;
    private double turn;
    private double speed;
    private double countedTurn;
    private double countedSpeed;

    MissedMotion(Inertial inertial) {
        this.inertial = inertial;
    }

    void restart() {
        turn = speed = countedTurn = countedSpeed = 0;
    }

    void add(double radians, double metresPerSecond) {
        turn += radians;
        speed += metresPerSecond;
    }

    /** The angle that is not yet in the covariance. */
    double uncounted() {
        return turn - countedTurn;
    }

    /** Call once an epoch. Returns true when a spell has ended in which too much was missed. */
    boolean count() {
        if (turn == countedTurn && speed == countedSpeed) {
            boolean hopeless = turn > HOPELESS_TURN;
            restart();
            return hopeless;
        }
        turn = Math.min(turn, Math.PI);
        inertial.loosenAttitude(turn * turn - countedTurn * countedTurn);
        inertial.kalman.loosen(Inertial.VELOCITY, 3, speed * speed - countedSpeed * countedSpeed);
        countedTurn = turn;
        countedSpeed = speed;
        return false;
    }
}
