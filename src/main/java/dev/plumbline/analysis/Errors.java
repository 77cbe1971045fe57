package dev.plumbline.analysis;

/** Any number of errors, in degrees, summed up in fixed memory. */
final class Errors {
    /** Sizes are counted in bins named by a float's leading bits, so a percentile is right to about 1 part in 4000. */
    private static final int DROPPED_BITS = 11;

    private static final int FIRST_BIN = bits(1e-4);
    private static final int LAST_BIN = bits(360);

    private final int[] bins = new int[LAST_BIN - FIRST_BIN + 1];
    private int count;
    private double sum;
    private double squares;
    private double worst = Double.NaN;
    private double worstAt = Double.NaN;

    private static int bits(double size) {
        return Float.floatToIntBits((float) size) >> DROPPED_BITS;
    }

    void add(double time, double error) {
        double size = Math.abs(error);
        bins[Math.max(FIRST_BIN, Math.min(LAST_BIN, bits(size))) - FIRST_BIN]++;
        sum += error;
        squares += error * error;
        if (count++ == 0 || size > worst) {
            worst = size;
            worstAt = time;
        }
    }

    int count() {
        return count;
    }

    Comparison.Summary summary() {
        return new Comparison.Summary(Math.sqrt(squares / count), percentile(0.95), worst, sum / count, worstAt);
    }

    private double percentile(double share) {
        long rank = Math.round(share * (count - 1));
        long below = 0;
        for (int bin = 0; bin < bins.length; bin++) {
            below += bins[bin];
            if (below > rank) {
                int middle = ((FIRST_BIN + bin) << DROPPED_BITS) + (1 << (DROPPED_BITS - 1));
                return Math.min(worst, Float.intBitsToFloat(middle));
            }
        }
        return Double.NaN;
    }
}
