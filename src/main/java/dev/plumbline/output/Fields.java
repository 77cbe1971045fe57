package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.mutable.Mat3;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.support.Ascii;

/** The runs of values that the CSV and the JSON datagram write alike. */
public final class Fields {
    private Fields() {}

    public static Ascii quaternion(Quat q, Ascii out) {
        out.fixed(q.w, 8).add(',').fixed(q.x, 8).add(',');
        return out.fixed(q.y, 8).add(',').fixed(q.z, 8);
    }

    /** By rows. */
    public static Ascii matrix(Mat3 matrix, Ascii out) {
        out.fixed(matrix.xx, 8);
        for (int i = 1; i < 9; i++) {
            out.add(',').fixed(matrix.get(i / 3, i % 3), 8);
        }
        return out;
    }

    public static Ascii vector(Vec3 v, Ascii out) {
        return out.fixed(v.x, 3).add(',').fixed(v.y, 3).add(',').fixed(v.z, 3);
    }

    public static Ascii reasons(Estimate e, String quote, String between, Ascii out) {
        for (int bits = e.reasonBits; bits != 0; bits &= bits - 1) {
            String word =
                    Estimate.REASONS.get(Integer.numberOfTrailingZeros(bits)).word();
            out.add(bits == e.reasonBits ? "" : between).add(quote).add(word).add(quote);
        }
        return out;
    }
}
