package dev.plumbline.output.display;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.framing.Sentences;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayOptions;
import dev.plumbline.support.Ascii;
import java.util.function.LongSupplier;

/** Heading, rate of turn, pitch, roll and heave for marine instruments, one sentence to a datagram. */
public final class NmeaEncoder implements DisplayEncoder {
    /** Makers disagree on PASHR's heave. It is positive upwards, as in every other output, unless this is on. */
    public static final String HEAVE_DOWN = "heave-down";

    private static final int MILLIS_A_DAY = 86_400_000;

    private final FrameView view = FrameView.aviation();
    private final Ascii text = new Ascii(128);
    private final LongSupplier unixMillis;
    private final double heaveSign;

    public NmeaEncoder(DisplayOptions options) {
        unixMillis = options.unixMillis();
        heaveSign = options.switches().contains(HEAVE_DOWN) ? -1 : 1;
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (!e.status().isUsable()) {
            // The only one of these sentences that can say so.
            text.clear().add("$TIROT,,V");
            Sentences.send(text, out);
            return;
        }
        view.show(e.nedFromBody);
        boolean isTrue = e.shownReference() == HeadingReference.TRUE;
        if (isTrue) {
            text.clear()
                    .add("$HEHDT,")
                    .scaled(Angle.roundedSteps(view.yawDegrees, 10), 1)
                    .add(",T");
            Sentences.send(text, out);
        }
        double variation = Math.toDegrees(e.declination);
        if (e.shownReference() == HeadingReference.MAGNETIC || (isTrue && !Double.isNaN(variation))) {
            magnetic(isTrue ? view.yawDegrees - variation : view.yawDegrees, variation, out);
        }
        text.clear().add("$TIROT,").fixed(Math.toDegrees(e.turnRate()) * 60, 1).add(",A");
        Sentences.send(text, out);
        text.clear()
                .add("$IIXDR,A,")
                .fixed(view.pitchDegrees, 1)
                .add(",D,PTCH,A,")
                .fixed(view.rollDegrees, 1)
                .add(",D,ROLL");
        Sentences.send(text, out);
        pashr(e, isTrue);
        Sentences.send(text, out);
    }

    /** In degrees. Deviation is already taken out, so its field is empty, as is a variation that is not known. */
    private void magnetic(double heading, double variation, Datagrams out) {
        text.clear().add("$HCHDM,").scaled(Angle.roundedSteps(heading, 10), 1).add(",M");
        Sentences.send(text, out);
        text.clear().add("$HCHDG,").scaled(Angle.roundedSteps(heading, 10), 1).add(",,,");
        if (Double.isNaN(variation)) {
            text.add(',');
        } else {
            text.fixed(Math.abs(variation), 1).add(variation < 0 ? ",W" : ",E");
        }
        Sentences.send(text, out);
    }

    /** A heave that is not known is empty; so is a heading that is not true. */
    private void pashr(Estimate e, boolean isTrue) {
        long unix = Double.isNaN(e.utc()) ? unixMillis.getAsLong() : Math.round(e.utc() * 1000);
        int millis = Math.floorMod(unix, MILLIS_A_DAY);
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
        signed(heaveSign * e.instruments.heave);
        double sigma = Math.toDegrees(e.tiltSigma) / Math.sqrt(2);
        text.fixed(sigma, 3).add(',').fixed(sigma, 3).add(',');
        if (isTrue) {
            text.fixed(Math.toDegrees(e.headingSigma), 3);
        }
        text.add(e.outcome(Aid.GNSS) == Outcome.FUSED ? ",1" : ",0").add(e.status() == Status.OK ? ",1" : ",0");
    }

    private void twoDigits(int value) {
        text.whole(value / 10).whole(value % 10);
    }

    private void signed(double value) {
        if (!Double.isNaN(value)) {
            text.add(Math.rint(value * 100) < 0 ? "" : "+").fixed(value, 2);
        }
        text.add(',');
    }
}
