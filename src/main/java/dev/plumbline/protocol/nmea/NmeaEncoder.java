package dev.plumbline.protocol.nmea;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.core.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.protocol.Datagrams;
import dev.plumbline.protocol.DisplayEncoder;
import dev.plumbline.protocol.DisplayOptions;
import dev.plumbline.support.Ascii;
import java.util.function.LongSupplier;

/** Heading, rate of turn, pitch and roll for marine instruments, one sentence to a datagram. */
public final class NmeaEncoder implements DisplayEncoder {
    private static final String HEX = "0123456789ABCDEF";
    private static final int MILLIS_A_DAY = 86_400_000;

    private final FrameView view = FrameView.aviation();
    private final Ascii text = new Ascii(128);
    private final LongSupplier unixMillis;

    public NmeaEncoder(DisplayOptions options) {
        unixMillis = options.unixMillis();
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (!e.status().isUsable()) {
            // The only one of these sentences that can say so.
            text.clear().add("$TIROT,,V");
            send(out);
            return;
        }
        view.show(e.nedFromBody);
        boolean isTrue = e.headingReference == HeadingReference.TRUE;
        if (isTrue || e.headingReference == HeadingReference.MAGNETIC) {
            text.clear()
                    .add(isTrue ? "$HEHDT," : "$HCHDM,")
                    .scaled(Angle.roundedSteps(view.yawDegrees, 10), 1)
                    .add(isTrue ? ",T" : ",M");
            send(out);
        }
        text.clear().add("$TIROT,").fixed(Math.toDegrees(e.turnRate()) * 60, 1).add(",A");
        send(out);
        text.clear()
                .add("$IIXDR,A,")
                .fixed(view.pitchDegrees, 1)
                .add(",D,PTCH,A,")
                .fixed(view.rollDegrees, 1)
                .add(",D,ROLL");
        send(out);
        pashr(e, isTrue);
        send(out);
    }

    /** Heave is not measured, so it is empty; so is a heading that is not true. */
    private void pashr(Estimate e, boolean isTrue) {
        int millis = Math.floorMod(unixMillis.getAsLong(), MILLIS_A_DAY);
        text.clear().add("$PASHR,");
        twoDigits(millis / 3_600_000);
        twoDigits(millis / 60_000 % 60);
        text.add(millis % 60_000 < 10_000 ? "0" : "").scaled(millis % 60_000, 3).add(',');
        if (isTrue) {
            text.scaled(Angle.roundedSteps(view.yawDegrees, 100), 2);
        }
        text.add(",T,");
        signed(view.rollDegrees);
        signed(view.pitchDegrees);
        double sigma = Math.toDegrees(e.tiltSigma) / Math.sqrt(2);
        text.add(',').fixed(sigma, 3).add(',').fixed(sigma, 3).add(',');
        if (isTrue) {
            text.fixed(Math.toDegrees(e.headingSigma), 3);
        }
        text.add(e.outcome(Aid.GNSS) == Outcome.FUSED ? ",1" : ",0").add(e.status() == Status.OK ? ",1" : ",0");
    }

    private void twoDigits(int value) {
        text.whole(value / 10).whole(value % 10);
    }

    private void signed(double degrees) {
        text.add(Math.rint(degrees * 100) < 0 ? "" : "+").fixed(degrees, 2).add(',');
    }

    private void send(Datagrams out) {
        int sum = checksum(text.bytes(), 1, text.length());
        out.send(text.add('*')
                .add(HEX.charAt(sum >> 4))
                .add(HEX.charAt(sum & 0xF))
                .add("\r\n"));
    }

    static int checksum(byte[] bytes, int start, int end) {
        int sum = 0;
        for (int i = start; i < end; i++) {
            sum ^= Byte.toUnsignedInt(bytes[i]);
        }
        return sum;
    }
}
