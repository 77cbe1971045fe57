package dev.plumbline.estimation.filter;

/**
 * The blocks of a {@link NavigationFilter}'s state, by their first index. Each is three long unless it says otherwise.
 *
 * <p>The errors are right-invariant: θ is a small turn about the world's axes, and the errors of velocity and excursion
 * are what remains after that turn. No measurement in the body's axes then depends on heading, so the filter cannot
 * learn a heading that it does not see, and large errors still converge.
 */
public final class States {
    /** θ, rad. It is zero between epochs, since each correction is folded into the attitude. */
    public static final int TURN = 0;

    /** v: through the air or water, in the world's axes, m/s. */
    public static final int VELOCITY = 3;

    /** z: how far the board has strayed from the path that its body velocity predicts, ż = v − R c, in m. */
    public static final int EXCURSION = 6;

    /** In rad/s. */
    public static final int GYRO_BIAS = 9;

    /** The transition changes only the blocks before this one. */
    static final int MOVING = 12;

    /** c: the slowly varying part of the velocity, in the body's axes, m/s. It holds speed and the way forward. */
    public static final int BODY_VELOCITY = 12;

    /** In m/s². */
    public static final int ACCEL_BIAS = 15;

    /** Nine, by rows: the gyro's errors of scale and alignment. */
    public static final int GYRO_GAIN = 18;

    public static final int ACCEL_GAIN = 27;

    /** The gyro bias's slope with temperature, rad/s per °C. */
    public static final int GYRO_SLOPE = 30;

    /** Wind or current: velocity over the ground less v, m/s. */
    public static final int WIND = 33;

    /** One: how late the receiver's velocity is, s. */
    public static final int GNSS_DELAY = 36;

    /** One: the error of the pitot's scale, as a share. */
    public static final int PITOT_SCALE = 37;

    static final int COUNT = 38;

    private States() {}
}
