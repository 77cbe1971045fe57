package dev.plumbline.simulation;

import dev.plumbline.geometry.Vector3;
import java.util.Random;

/** What one three-axis sensor does to the truth: the rows of its gain matrix, and its offset. */
public record Distortion(Vector3 rowX, Vector3 rowY, Vector3 rowZ, Vector3 bias) {
    public static final Distortion NONE = new Distortion(Vector3.X, Vector3.Y, Vector3.Z, Vector3.ZERO);

    /** One simulated, with each error drawn evenly from within its limit. */
    public static Distortion draw(Random random, double scale, double crossAxis, double bias) {
        return new Distortion(
                new Vector3(1 + within(random, scale), within(random, crossAxis), within(random, crossAxis)),
                new Vector3(within(random, crossAxis), 1 + within(random, scale), within(random, crossAxis)),
                new Vector3(within(random, crossAxis), within(random, crossAxis), 1 + within(random, scale)),
                new Vector3(within(random, bias), within(random, bias), within(random, bias)));
    }

    public Vector3 apply(Vector3 truth) {
        return new Vector3(rowX.dot(truth), rowY.dot(truth), rowZ.dot(truth)).plus(bias);
    }

    private static double within(Random random, double limit) {
        return limit * (2 * random.nextDouble() - 1);
    }
}
