package dev.plumbline.estimation.adaptive;

/** What the other parts found in this epoch, for the motion model. */
final class Situation {
    boolean atRest;

    /** An input gives the speed, so the model need not guess it. */
    boolean speedKnown;

    /** GNSS gives the whole horizontal velocity. */
    boolean velocityKnown;

    /** The gyro's bias has been measured at rest, and not only guessed in motion. */
    boolean biasFromRest;

    /** The force has been well over 1 g for some seconds. */
    boolean loaded;

    boolean misfit;
    boolean learning = true;

    /** The mean square of linear acceleration over the last two seconds, (m/s²)². */
    double agitation;
}
