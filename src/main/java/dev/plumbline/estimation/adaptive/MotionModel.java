package dev.plumbline.estimation.adaptive;

/** What velocity to expect of one kind of vehicle. A tilt error shows as velocity that runs away from that. */
interface MotionModel {
    /** Sets the priors of velocity and of the model's moving states, after {@link Inertial#restart}. */
    void restart(boolean atRest);

    /** Fuses the model's expectations for this epoch. */
    void correct(Situation situation);

    /** How far the motion has lately been from the model, given whether a lasting load is felt: over 1 is a misfit. */
    double strain(boolean loaded);

    /** Whether the vehicle is known to be under way, so that steady readings are not rest. */
    boolean isUnderWay();
}
