package dev.plumbline.output.display;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.Fields;
import dev.plumbline.output.InstrumentField;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Ascii;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** The JSON datagram of {@code docs/outputs.md}. What is unknown or unusable is null, never NaN or a stale value. */
public final class JsonEncoder implements DisplayEncoder {
    private static final double DEGREES = Math.toDegrees(1);

    private final FrameView view;
    private final String frame;
    private final Ascii text = new Ascii(1280);
    private final Vec3 vector = new Vec3();
    private final List<byte[][]> openings = new ArrayList<>();
    private int field;
    private long sequence;
    private boolean usable;

    public JsonEncoder(Reporting reporting) {
        view = reporting.view();
        frame = Words.of(reporting.frame());
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        out.send(encode(e));
    }

    /** One line, valid until the next call. */
    public Ascii encode(Estimate e) {
        usable = e.status().isUsable();
        field = 0;
        text.clear().add("{\"seq\":").whole(sequence++);
        if (field("t", Double.isFinite(e.time))) {
            text.seconds(e.time);
        }
        pose(e);
        word("status", e.status().word());
        Fields.reasons(e, "\"", ",", text.add(",\"reasons\":[")).add(']');
        word("frame", frame);
        word("heading_reference", e.headingReference.word());
        number("tilt_sigma", e.tiltSigma * DEGREES, 3);
        number("heading_sigma", e.headingSigma * DEGREES, 3);
        vector("rate", e.rate, DEGREES);
        number("turn_rate", e.turnRate() * DEGREES, 2);
        number("slip", e.slip() * DEGREES, 2);
        number("load_factor", e.loadFactor(), 3);
        vector("linear", e.linearAcceleration(vector), 1);
        vector("bias", e.bias, DEGREES);
        number("vibration", e.vibration(), 2);
        number("temperature", e.temperature, 2);
        number("clock_scale", e.clockScale, 5);
        vector("accel", e.force, 1);
        vector("mag", e.field, 1);
        for (int i = 0; i < InstrumentField.ALL.size(); i++) {
            InstrumentField instrument = InstrumentField.ALL.get(i);
            double value = instrument.of(e);
            if (field(instrument.word, Double.isFinite(value))) {
                text.fixed(value, instrument.decimals);
            }
        }
        String quality = e.instruments.fix.quality().word();
        if (field(InstrumentField.QUALITY, !quality.isEmpty())) {
            text.add('"').add(quality).add('"');
        }
        return text.add("}\n");
    }

    private void pose(Estimate e) {
        Quat q = view.show(e.nedFromBody).quaternion;
        if (field("q", usable)) {
            Fields.quaternion(q, text.add('[')).add(']');
        }
        if (field("dcm", usable)) {
            Fields.matrix(view.matrix(), text.add('[')).add(']');
        }
        if (field("yaw", usable)) {
            text.scaled(Angle.roundedSteps(view.yawDegrees, 10_000), 4);
        }
        number("pitch", view.pitchDegrees, 4);
        number("roll", view.rollDegrees, 4);
        if (field("gimbal_lock", usable)) {
            text.add(view.gimbalLock() ? "true" : "false");
        }
    }

    /** Writes the name, and null if the value is not known. Returns whether the caller must write the value. */
    private boolean field(String name, boolean known) {
        // Every line has the same fields in the same order, so each one's opening is put together only once.
        if (field == openings.size()) {
            openings.add(new byte[][] {ascii(",\"" + name + "\":"), ascii(",\"" + name + "\":null")});
        }
        text.add(openings.get(field++)[known ? 0 : 1]);
        return known;
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }

    private void word(String name, String word) {
        field(name, true);
        text.add('"').add(word).add('"');
    }

    private void number(String name, double value, int decimals) {
        if (field(name, usable && Double.isFinite(value))) {
            text.fixed(value, decimals);
        }
    }

    private void vector(String name, Vec3 frd, double factor) {
        if (field(name, usable && Double.isFinite(frd.x))) {
            Fields.vector(view.inBodyAxes(frd, vector).scale(factor), text.add('['))
                    .add(']');
        }
    }
}
