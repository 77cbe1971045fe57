package dev.plumbline.protocol.nmea;

import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.protocol.text.FixDecoder;
import dev.plumbline.protocol.text.Numerals;
import java.util.function.Consumer;

/** Speed, track and variation from a receiver's RMC sentences, or from VTG where it sends no RMC. */
public final class GnssDecoder implements FixDecoder {
    private static final double KNOT = 1852.0 / 3600;
    private static final int MOST_FIELDS = 20;

    private final Consumer<GnssFix> listener;
    private final Numerals numerals = new Numerals(false);
    private final GnssFix fix = new GnssFix();
    private final int[] starts = new int[MOST_FIELDS + 1];
    private byte[] line = new byte[0];
    private int fields;
    private int vtgSinceRmc = 2;
    private long sentences;

    /** Each fix is lent, and has no time. Track and variation are NaN when the receiver leaves them out. */
    public GnssDecoder(Consumer<GnssFix> listener) {
        this.listener = listener;
    }

    @Override
    public long messages() {
        return sentences;
    }

    @Override
    public void onLine(byte[] bytes, int start, int end, long number) {
        int dollar = end - 1;
        while (dollar >= start && bytes[dollar] != '$') {
            dollar--;
        }
        int star = end - 3;
        if (dollar < start
                || star < dollar + 6
                || bytes[star] != '*'
                || NmeaEncoder.checksum(bytes, dollar + 1, star)
                        != 16 * Character.digit(bytes[star + 1], 16) + Character.digit(bytes[star + 2], 16)) {
            return;
        }
        sentences++;
        split(bytes, dollar + 1, star);
        if (isType("RMC")) {
            vtgSinceRmc = 0;
            deliver(letter(2) == 'A' && isFix(letter(12)), number(7), number(8), variation());
        } else if (isType("VTG")) {
            vtgSinceRmc = Math.min(2, vtgSinceRmc + 1);
            deliver(vtgSinceRmc == 2 && isFix(letter(9)), number(5), number(1), Double.NaN);
        }
    }

    /** Many receivers that have no model of the field write 0.0. */
    private double variation() {
        double degrees = number(10);
        return degrees == 0 ? Double.NaN : letter(11) == 'W' ? -degrees : degrees;
    }

    /** Not "no fix", and not dead reckoning. */
    private static boolean isFix(char mode) {
        return mode != 'N' && mode != 'E';
    }

    private void deliver(boolean valid, double knots, double trackDegrees, double variationDegrees) {
        if (valid && knots >= 0) {
            listener.accept(fix.groundSpeed(knots * KNOT)
                    .track(Math.toRadians(trackDegrees))
                    .variation(Math.toRadians(variationDegrees)));
        }
    }

    private void split(byte[] bytes, int start, int end) {
        line = bytes;
        fields = 0;
        starts[0] = start;
        for (int i = start; i <= end && fields < MOST_FIELDS; i++) {
            if (i == end || bytes[i] == ',') {
                starts[++fields] = i + 1;
            }
        }
    }

    private boolean isType(String type) {
        int at = starts[0] + 2;
        return starts[1] == at + 4
                && line[at] == type.charAt(0)
                && line[at + 1] == type.charAt(1)
                && line[at + 2] == type.charAt(2);
    }

    private char letter(int field) {
        return field < fields ? (char) line[starts[field]] : ',';
    }

    private double number(int field) {
        return field < fields ? numerals.number(line, starts[field], starts[field + 1] - 1) : Double.NaN;
    }
}
