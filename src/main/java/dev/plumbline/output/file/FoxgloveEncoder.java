package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.units.LocalPlane;
import dev.plumbline.imu.units.UnbrokenClock;
import dev.plumbline.output.Fields;
import dev.plumbline.output.InstrumentField;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Ascii;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/**
 * A replay as an MCAP file: a transform for Foxglove's 3D panel, fixes for its map, and the angles and instruments for
 * its plots. Messages are stamped with the log's own time, so that they line up with a bag that the log came from.
 */
public final class FoxgloveEncoder implements FileEncoder {
    private static final long NANOS = 1_000_000_000;

    private final McapWriter file;
    private final FrameView view;
    private final FrameView ros = new FrameView(Frame.ENU, EulerOrder.ZYX);
    private final UnbrokenClock clock = new UnbrokenClock();
    private final LocalPlane plane = new LocalPlane();
    private final Ascii json = new Ascii(1024);
    private double shift = Double.NaN;
    private double lastFixTime = Double.NaN;
    private long stamp;

    public FoxgloveEncoder(String name, String creator, Reporting reporting, Consumer<ByteBuffer> out) {
        file = new McapWriter(creator, name, out);
        view = reporting.view();
    }

    @Override
    public void accept(Estimate e) {
        double time = clock.follow(e.time);
        // MCAP has no time before 0, so a log that starts before it is moved up to start there.
        shift = Double.isNaN(shift) ? Math.max(0, -time) : shift;
        stamp = 1000 * Math.round(1e6 * (time + shift));
        GnssFix fix = e.instruments.fix;
        if (fix.hasPosition() && fix.time() != lastFixTime) {
            lastFixTime = fix.time();
            plane.place(fix);
            fix(fix);
        }
        if (e.status().isUsable()) {
            transform(ros.show(e.nedFromBody).quaternion);
        }
        attitude(e);
    }

    private void fix(GnssFix fix) {
        begin().add(",\"frame_id\":\"base_link\"");
        number("latitude", Math.toDegrees(fix.latitude()), 7);
        number("longitude", Math.toDegrees(fix.longitude()), 7);
        number("altitude", fix.altitude(), 2);
        json.add(",\"position_covariance\":[0,0,0,0,0,0,0,0,0],\"position_covariance_type\":0");
        send(Topic.FIX);
    }

    private void transform(Quat q) {
        begin().add(",\"parent_frame_id\":\"map\",\"child_frame_id\":\"base_link\"");
        json.add(",\"translation\":{\"x\":").trimmed(plane.east(), 2);
        number("y", plane.north(), 2);
        number("z", plane.up(), 2);
        json.add("},\"rotation\":{\"x\":").trimmed(q.x, 6);
        number("y", q.y, 6);
        number("z", q.z, 6);
        number("w", q.w, 6);
        json.add('}');
        send(Topic.TRANSFORM);
    }

    private void attitude(Estimate e) {
        begin().add(",\"t\":").seconds(e.time);
        json.add(",\"status\":\"").add(e.status().word());
        json.add("\",\"heading_reference\":\"").add(e.headingReference.word());
        Fields.reasons(e, "", "|", json.add("\",\"reasons\":\""));
        json.add('"');
        view.show(e.nedFromBody);
        number("yaw", view.yawDegrees, 3);
        number("pitch", view.pitchDegrees, 3);
        number("roll", view.rollDegrees, 3);
        number("tilt_sigma", Math.toDegrees(e.tiltSigma), 3);
        number("heading_sigma", Math.toDegrees(e.headingSigma), 3);
        number("turn_rate", Math.toDegrees(e.turnRate()), 2);
        number("slip", Math.toDegrees(e.slip()), 2);
        number("load_factor", e.loadFactor(), 3);
        InstrumentField.ALL.forEach(instrument -> number(instrument.word, instrument.of(e), instrument.decimals));
        send(Topic.ATTITUDE);
    }

    private Ascii begin() {
        json.clear().add("{\"timestamp\":{\"sec\":").whole(stamp / NANOS);
        return json.add(",\"nsec\":").whole(stamp % NANOS).add('}');
    }

    /** A value that is not known is left out. */
    private void number(String name, double value, int decimals) {
        if (Double.isFinite(value)) {
            json.add(",\"").add(name).add("\":").trimmed(value, decimals);
        }
    }

    private void send(Topic topic) {
        json.add('}');
        file.add(topic, stamp, ByteBuffer.wrap(json.bytes(), 0, json.length()));
    }

    @Override
    public void finish() {
        file.finish();
    }
}
