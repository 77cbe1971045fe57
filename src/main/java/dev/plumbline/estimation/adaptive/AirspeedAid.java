package dev.plumbline.estimation.adaptive;

/** Forward speed equals airspeed, give or take a learned factor, such as that between indicated and true. */
final class AirspeedAid {
    private static final double NOISE = 1;

    /** A pitot measures the square of speed, so at low speed its error grows: (m/s)²/√Hz. */
    private static final double PRESSURE_NOISE = 20;

    /** Below this, in m/s, a reading may be only the breeze or an offset, and says no more than "slow". */
    private static final double LEAST_FLYING = 8;

    private static final double BREEZE_NOISE = 15;

    private static final double SCALE_SIGMA = 0.05;
    private static final double SCALE_WALK = 5e-4;

    /** A reading is refused beyond four times this, in m/s and as a share, and the speed's own doubt. */
    private static final double GUST = 2;

    private static final double GUST_SHARE = 0.03;

    /** After being refused for this long, a believable reading is trusted over the estimate. */
    private static final double PATIENCE_SECONDS = 10;

    final Feed feed = new Feed();

    private final Inertial inertial;
    private final Kalman kalman;
    private final int scaleState;
    private double reading;
    private boolean blocked;

    AirspeedAid(Inertial inertial, int scaleState) {
        this.inertial = inertial;
        this.scaleState = scaleState;
        kalman = inertial.kalman;
        kalman.loosen(scaleState, 1, SCALE_SIGMA * SCALE_SIGMA);
    }

    boolean showsMotion() {
        return feed.isInUse() && reading > LEAST_FLYING;
    }

    void correct(Situation situation) {
        Epoch epoch = inertial.epoch;
        if (!feed.pass(epoch.seconds, !Double.isNaN(epoch.airspeed))) {
            return;
        }
        boolean wasFlying = reading > LEAST_FLYING;
        reading = Math.max(0, epoch.airspeed);
        boolean flying = reading > LEAST_FLYING;
        double speed = flying ? reading * (1 + kalman.x[scaleState]) : 0;
        // A blocked pitot reads nothing, for as long as it likes. One that ices up slowly takes the estimate along,
        // but no landing comes with a lasting load or a misfit.
        boolean faded = wasFlying && (situation.loaded || situation.misfit);
        boolean refused = feed.everFused() && !feed.isInUse();
        blocked = !flying && !situation.atRest && (blocked || faded || refused);
        if (blocked) {
            return;
        }
        if (!feed.everFused() || feed.secondsUnused() > PATIENCE_SECONDS) {
            inertial.resetForwardSpeed(speed, LEAST_FLYING);
        }
        kalman.loosen(scaleState, 1, SCALE_WALK * SCALE_WALK * feed.interval());
        double innovation = speed - inertial.bodyVelocity(0);
        double pressure = flying ? PRESSURE_NOISE / reading : BREEZE_NOISE;
        double gust = flying ? GUST + GUST_SHARE * reading : LEAST_FLYING / 2;
        double doubt = inertial.bodyVelocityRow(0)
                .plus(scaleState, flying ? -reading : 0)
                .rowVariance();
        if (innovation * innovation < 16 * (gust * gust + doubt)) {
            kalman.update(innovation, (NOISE * NOISE + pressure * pressure) / feed.interval());
            feed.fused();
        }
    }
}
