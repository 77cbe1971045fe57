package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.output.Fields;
import dev.plumbline.output.InstrumentField;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Ascii;

/** The attitude CSV of {@code docs/outputs.md}. Every row has its attitude, whatever its status. */
public final class AttitudeCsv {
    /** The columns that a reference attitude has too. */
    public static final String POSE_COLUMNS = "t,qw,qx,qy,qz,yaw,pitch,roll";

    private static final String MORE_COLUMNS = ",status,tilt_sigma,heading_sigma,heading_reference,reasons,"
            + "rate_x,rate_y,rate_z,turn_rate,slip,load_factor,linear_x,linear_y,linear_z,bias_x,bias_y,bias_z,vibration";
    private static final String DCM_COLUMNS = ",r11,r12,r13,r21,r22,r23,r31,r32,r33";

    private final FrameView view;
    private final boolean dcm;
    private final Vec3 vector = new Vec3();

    public AttitudeCsv(Reporting reporting, boolean dcm) {
        this.view = reporting.view();
        this.dcm = dcm;
    }

    public void header(Ascii out) {
        out.add(POSE_COLUMNS).add(MORE_COLUMNS).add(dcm ? DCM_COLUMNS : "");
        for (InstrumentField instrument : InstrumentField.ALL) {
            out.add(',').add(instrument.word);
            if (instrument == InstrumentField.SATELLITES) {
                out.add(',').add(InstrumentField.QUALITY);
            }
        }
        out.add('\n');
    }

    /** The cells of {@link #POSE_COLUMNS}, with no line end. */
    public void pose(double time, Quat nedFromBody, Ascii out) {
        Fields.quaternion(view.show(nedFromBody).quaternion, out.seconds(time).add(','));
        out.add(',').scaled(Angle.roundedSteps(view.yawDegrees, 10_000), 4);
        out.add(',').fixed(view.pitchDegrees, 4).add(',').fixed(view.rollDegrees, 4);
    }

    public void row(Estimate e, Ascii out) {
        pose(e.time, e.nedFromBody, out);
        out.add(',').add(e.status().word());
        out.add(',').fixed(Math.toDegrees(e.tiltSigma), 3).add(',').fixed(Math.toDegrees(e.headingSigma), 3);
        out.add(',').add(e.headingReference.word()).add(',');
        Fields.reasons(e, "", "|", out);
        vector(e.rate, Math.toDegrees(1), out);
        out.add(',').fixed(Math.toDegrees(e.turnRate()), 2).add(',').fixed(Math.toDegrees(e.slip()), 2);
        out.add(',').fixed(e.loadFactor(), 3);
        vector(e.linearAcceleration(vector), 1, out);
        vector(e.bias, Math.toDegrees(1), out);
        out.add(',').fixed(e.vibration(), 2);
        if (dcm) {
            Fields.matrix(view.matrix(), out.add(','));
        }
        for (int i = 0; i < InstrumentField.ALL.size(); i++) {
            InstrumentField instrument = InstrumentField.ALL.get(i);
            double value = instrument.of(e);
            out.add(',');
            if (Double.isFinite(value)) {
                out.fixed(value, instrument.decimals);
            }
            if (instrument == InstrumentField.SATELLITES) {
                out.add(',').add(e.instruments.fix.quality().word());
            }
        }
        out.add('\n');
    }

    private void vector(Vec3 frd, double factor, Ascii out) {
        Fields.vector(view.inBodyAxes(frd, vector).scale(factor), out.add(','));
    }
}
