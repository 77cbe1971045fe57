package dev.plumbline.input.gnss;

import dev.plumbline.framing.Sentences;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.FixClock;
import dev.plumbline.input.text.Numerals;
import java.time.DateTimeException;
import java.time.LocalDate;

/** The parts of a fix, as each sentence gives them: RMC (or VTG where there is none) for velocity, and GGA for altitude. HDT and THS give a true heading. */
public final class GnssDecoder implements FixDecoder {
    private static final int MOST_FIELDS = 20;

    private final EventSink listener;
    private final Numerals numerals = new Numerals(false);
    private final GnssFix fix = new GnssFix();
    private final TrueHeading heading = new TrueHeading();
    private final int[] starts = new int[MOST_FIELDS + 1];
    private byte[] line = new byte[0];
    private int fields;
    private int vtgSinceRmc = 2;
    private long sentences;
    private boolean flat;
    private final FixClock rmcClock = new FixClock();
    private final FixClock ggaClock = new FixClock();

    /** Whether the last sentence with a time was no newer than the one before. VTG has none, and goes by that. */
    private boolean repeating;

    private double lastDate;
    private double midnight = Double.NaN;

    /** Each event is overwritten by the next, and has no time. What its sentence leaves out is NaN. */
    public GnssDecoder(EventSink listener) {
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
                || Sentences.checksum(bytes, dollar + 1, star)
                        != 16 * Character.digit(bytes[star + 1], 16) + Character.digit(bytes[star + 2], 16)) {
            return;
        }
        sentences++;
        split(bytes, dollar + 1, star);
        fix.at(Double.NaN);
        if (isType("RMC")) {
            vtgSinceRmc = 0;
            repeating = !rmcClock.advances(secondsOfDay(number(1)));
            if (letter(2) == 'A' && isFix(letter(12))) {
                readVelocity(number(7), number(8));
                readPosition(3);
                fix.variation(Math.toRadians(variation())).utc(utc(number(9), number(1)));
            }
        } else if (isType("VTG")) {
            vtgSinceRmc = Math.min(2, vtgSinceRmc + 1);
            if (vtgSinceRmc == 2 && isFix(letter(9))) {
                readVelocity(number(5), number(1));
            }
        } else if (isType("HDT") || (isType("THS") && letter(2) == 'A')) {
            // THS says when its heading is only estimated, typed in or simulated.
            if (number(1) >= 0 && number(1) <= 360) {
                listener.accept(heading.set(Double.NaN, Math.toRadians(number(1))));
            }
        } else if (isType("GSA")) {
            flat = letter(2) == '2';
        } else if (isType("GGA") && quality() != FixQuality.UNKNOWN) {
            repeating = !ggaClock.advances(secondsOfDay(number(1)));
            readPosition(2);
            fix.quality(quality())
                    .satellites(number(7))
                    .hdop(number(8))
                    .altitude(number(9))
                    .geoid(number(11));
        }
        if (!repeating && (fix.hasVelocity() || fix.hasPosition())) {
            listener.accept(fix);
        }
    }

    /** Of a GGA sentence; unknown for no fix, dead reckoning and a place that was typed in. */
    private FixQuality quality() {
        FixQuality said = switch (letter(6)) {
            case '1', '3', '8' -> FixQuality.FIX_3D;
            case '2', '9' -> FixQuality.DIFFERENTIAL;
            case '4' -> FixQuality.RTK_FIXED;
            case '5' -> FixQuality.RTK_FLOAT;
            default -> FixQuality.UNKNOWN;
        };
        // Without a fourth satellite, receivers go on sending the last altitude.
        // Some, as in Quectel's modems, say that every fix is flat, however many they use.
        boolean noAltitude = (flat && !(number(7) > 4)) || Double.isNaN(number(9)) || number(7) == 3;
        return said != FixQuality.UNKNOWN && noAltitude ? FixQuality.FIX_2D : said;
    }

    private void readPosition(int field) {
        fix.position(angle(field, 'N', 'S'), angle(field + 2, 'E', 'W'));
    }

    /** From degrees and minutes run together, and the hemisphere in the next field. */
    private double angle(int field, char positive, char negative) {
        double degrees = Math.floor(number(field) / 100);
        double minutes = number(field) - 100 * degrees;
        double sign = letter(field + 1) == positive ? 1 : letter(field + 1) == negative ? -1 : Double.NaN;
        return degrees >= 0 && minutes < 60 ? sign * Math.toRadians(degrees + minutes / 60) : Double.NaN;
    }

    /** From ddmmyy and hhmmss.ss. */
    private double utc(double date, double time) {
        if (date != lastDate) {
            lastDate = date;
            int digits = (int) date;
            try {
                midnight = LocalDate.of(2000 + digits % 100, digits / 100 % 100, digits / 10_000)
                                .toEpochDay()
                        * 86_400.0;
            } catch (DateTimeException e) {
                midnight = Double.NaN;
            }
        }
        return midnight + secondsOfDay(time);
    }

    private static double secondsOfDay(double time) {
        return 3600 * Math.floor(time / 10_000) + 60 * (Math.floor(time / 100) % 100) + time % 100;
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

    private void readVelocity(double knots, double trackDegrees) {
        if (knots >= 0) {
            fix.groundSpeed(knots * Unit.KNOTS.factor()).track(Math.toRadians(trackDegrees));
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
