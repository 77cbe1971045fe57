package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.integrity.SensorWatch;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import java.util.List;
import java.util.stream.Stream;

/**
 * Gives an attitude to the samples that came while the filter was still aligning, by running the gyro backwards from
 * an anchor just after alignment. Their uncertainty is the anchor's, and all that the gyro may have lost on the way.
 * Samples that the gyro cannot reach, across a break or a fault, stay as they were.
 */
final class Backfill {
    /** The compass starts again at alignment, so the anchor is this many seconds later, when heading is known. */
    private static final double ANCHOR_DELAY = 0.25;

    /** The bias is taken from up to this many seconds after the anchor, by when the filter has learned it. */
    private static final double BIAS_DELAY = 30;

    /** How wrong that bias may be for the earlier samples, in rad/s: after a rest, and with none. */
    private static final double RESTED_BIAS = Math.toRadians(0.1);

    private static final double UNRESTED_BIAS = Math.toRadians(0.5);

    /** The gyro's scale is not taken to be better than this share. */
    private static final double LEAST_SCALE_ERROR = 0.02;

    /** The rate may change unseen by about this much between two samples, in rad/s². */
    private static final double UNSEEN_ACCELERATION = 2;

    private final List<Estimate> rows;

    /** Takes the estimates that the smoother holds, oldest first. They are changed in place. */
    Backfill(List<Estimate> rows) {
        this.rows = rows;
    }

    /** That many rows; or, if they end during an alignment, as many more as reach its anchor. */
    int withAnchor(int count) {
        int aligned = count - 1;
        while (aligned < rows.size() && !rows.get(aligned).aligned) {
            aligned++;
        }
        return aligned == count - 1 || aligned == rows.size() ? count : reach(aligned, ANCHOR_DELAY, rows.size()) + 1;
    }

    /** Fills each alignment in the first rows, which must be smoothed already. The gyro's scale may be off by that share. */
    void fill(int count, double gyroScale) {
        for (int row = 1; row < count; row++) {
            if (rows.get(row).aligned && !rows.get(row - 1).aligned) {
                carryBack(row, reach(row, ANCHOR_DELAY, count), Math.max(gyroScale, LEAST_SCALE_ERROR));
            }
        }
    }

    /** The last aligned row, before {@code end}, that follows on from that one within so many seconds. */
    private int reach(int from, double seconds, int end) {
        int row = from;
        while (row + 1 < end
                && rows.get(row + 1).aligned
                && isJoined(rows.get(row), rows.get(row + 1))
                && rows.get(row + 1).time - rows.get(from).time <= seconds) {
            row++;
        }
        return row;
    }

    private static boolean isJoined(Estimate earlier, Estimate later) {
        return SensorWatch.isBridged(later.time - earlier.time) && hasGyro(earlier) && hasGyro(later);
    }

    private static boolean hasGyro(Estimate e) {
        return Stream.of(Reason.NO_DATA, Reason.STUCK, Reason.GARBLED, Reason.WRONG_RANGE, Reason.GYRO_CLIPPED)
                .noneMatch(e::has);
    }

    private void carryBack(int firstAligned, int anchorRow, double gyroScale) {
        Estimate anchor = rows.get(anchorRow);
        Estimate learned = rows.get(reach(anchorRow, BIAS_DELAY, rows.size()));
        double biasSigma = Double.isFinite(learned.biasSigma)
                ? Math.hypot(learned.biasSigma, RESTED_BIAS)
                : Math.hypot(UNRESTED_BIAS, Math.sqrt(learned.bias.distanceSquared(anchor.bias)) / 2);
        Quat attitude = new Quat().set(anchor.nedFromBody);
        Vec3 laterRate = rate(anchor, learned);
        // An error in one gyro's scale adds that share of all that it measured, summed in the world's axes.
        List<Vec3> turned = List.of(new Vec3(), new Vec3(), new Vec3());
        double unseenVariance = 0;
        for (int row = anchorRow - 1; row >= 0; row--) {
            Estimate e = rows.get(row);
            Estimate later = rows.get(row + 1);
            if (!isJoined(e, later) || (e.aligned && row < firstAligned)) {
                return;
            }
            double step = (later.time - e.time) * e.clockScale;
            Vec3 rate = rate(e, learned);
            Vec3 turn = new Vec3().set(rate).add(laterRate).scale(-step / 2);
            attitude.multiply(new Quat().setRotationVector(turn.x, turn.y, turn.z))
                    .normalize();
            turned.get(0).add(new Vec3().set(turn.x, 0, 0).rotate(attitude));
            turned.get(1).add(new Vec3().set(0, turn.y, 0).rotate(attitude));
            turned.get(2).add(new Vec3().set(0, 0, turn.z).rotate(attitude));
            unseenVariance += rate.distanceSquared(laterRate) * step * step / 4
                    + Math.pow(UNSEEN_ACCELERATION * step * step / 4, 2);
            double lost = Math.sqrt(Math.pow(biasSigma * (anchor.time - e.time), 2)
                    + gyroScale
                            * gyroScale
                            * turned.stream().mapToDouble(Vec3::normSquared).sum()
                            / 3
                    + unseenVariance);
            Estimate filled = filled(e, anchor, attitude, lost);
            if (filled.has(Reason.TILT_UNKNOWN)) {
                return;
            }
            filled.rate.set(rate);
            filled.bias.set(learned.bias);
            e.copyFrom(filled);
            laterRate = rate;
        }
    }

    /** The row's rate, with the bias that was learned later in place of the one that it was given. */
    private static Vec3 rate(Estimate e, Estimate learned) {
        return new Vec3().set(e.rate).add(e.bias).subtract(learned.bias);
    }

    /** {@code lost} is what the gyro may have lost since the anchor about each axis, of which tilt has two. */
    private static Estimate filled(Estimate e, Estimate anchor, Quat attitude, double lost) {
        Estimate filled = new Estimate().copyFrom(e);
        filled.nedFromBody.set(attitude);
        filled.aligned = true;
        filled.tiltSigma = Math.hypot(anchor.tiltSigma, Math.sqrt(2) * lost);
        filled.headingSigma = Math.min(Math.PI, Math.hypot(anchor.headingSigma, lost));
        filled.headingReference = anchor.headingReference;
        // What casts doubt on the anchor casts the same doubt on all that is carried from it.
        filled.reasonBits |= anchor.reasonBits;
        filled.judgeTilt();
        return filled;
    }
}
