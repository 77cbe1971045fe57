package dev.plumbline.output.display;

import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.framing.Datagrams;
import dev.plumbline.framing.MavlinkMessage;
import dev.plumbline.framing.MavlinkReader;
import dev.plumbline.framing.MavlinkWriter;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayOptions;
import java.nio.ByteBuffer;

/** Plays a generic fixed-wing autopilot that has an attitude, one parameter, no mission, and little else to offer. */
public final class MavlinkEncoder implements DisplayEncoder {
    public static final String QUATERNION = "quaternion";

    private static final byte FIXED_WING = 1;
    private static final byte CALIBRATING = 2;
    private static final byte ACTIVE = 4;
    private static final byte CRITICAL = 5;
    private static final byte SEVERITY_CRITICAL = 2;
    private static final byte SEVERITY_WARNING = 4;
    private static final byte SEVERITY_INFO = 6;
    private static final byte FLOAT_PARAMETER = 9;
    private static final int SET_MESSAGE_INTERVAL = 511;
    private static final int REQUEST_MESSAGE = 512;
    private static final byte ACCEPTED = 0;
    private static final byte UNSUPPORTED = 3;

    /** A failure is told again after this many heartbeats, for a ground station that connects late or missed it. */
    private static final int REPEAT_BEATS = 5;

    private static final double NAVIGATION_HERTZ = 5;

    private final MavlinkWriter writer = new MavlinkWriter();
    private final NavigationMessages navigation = new NavigationMessages(writer);
    private final long navigationEvery;
    private long calls;
    private int beats;
    private final MavlinkReader reader = new MavlinkReader(this::onRequest);
    private final FrameView view = FrameView.aviation();
    private final float hertz;
    private boolean quaternion;
    private Status announced = Status.OK;
    private Datagrams replies = (bytes, length) -> {};

    public MavlinkEncoder(DisplayOptions options) {
        hertz = (float) options.hertz();
        navigationEvery = Math.max(1, Math.round(options.hertz() / NAVIGATION_HERTZ));
        quaternion = options.switches().contains(QUATERNION);
    }

    @Override
    public void heartbeat(Estimate e, Datagrams out) {
        beat(e, out);
        if (e.status() == announced && !announced.isUsable() && ++beats % REPEAT_BEATS == 0) {
            tell(out);
        }
    }

    private void beat(Estimate e, Datagrams out) {
        byte state = e.status().isUsable() ? ACTIVE : e.status() == Status.ALIGNING ? CALIBRATING : CRITICAL;
        writer.payload()
                .putInt(0)
                .put(FIXED_WING)
                .putShort((short) 0)
                .put(state)
                .put((byte) 3);
        writer.send(MavlinkMessage.HEARTBEAT, out);
    }

    @Override
    public void attitude(Estimate e, Datagrams out) {
        if (e.status() != announced) {
            announce(e, out);
        }
        if (calls++ % navigationEvery == 0) {
            navigation.send(e, out);
        }
        if (!e.status().isUsable()) {
            return;
        }
        view.show(e.nedFromBody);
        int millis = (int) Math.round(e.time * 1000);
        putRates(
                e,
                writer.payload()
                        .putInt(millis)
                        .putFloat((float) Math.toRadians(view.rollDegrees))
                        .putFloat((float) Math.toRadians(view.pitchDegrees))
                        .putFloat((float) Math.toRadians(Angle.differenceDegrees(0, view.yawDegrees))));
        writer.send(MavlinkMessage.ATTITUDE, out);
        if (quaternion) {
            Quat q = e.nedFromBody;
            putRates(
                    e,
                    writer.payload()
                            .putInt(millis)
                            .putFloat((float) q.w)
                            .putFloat((float) q.x)
                            .putFloat((float) q.y)
                            .putFloat((float) q.z));
            writer.send(MavlinkMessage.ATTITUDE_QUATERNION, out);
        }
    }

    private static void putRates(Estimate e, ByteBuffer payload) {
        payload.putFloat((float) e.rate.x).putFloat((float) e.rate.y).putFloat((float) e.rate.z);
    }

    /** Ground stations keep the last horizon when attitude stops, so they are also told in words. */
    private void announce(Estimate e, Datagrams out) {
        announced = e.status();
        beats = 0;
        beat(e, out);
        tell(out);
    }

    /** QGroundControl raises only errors or worse. */
    private void tell(Datagrams out) {
        byte severity =
                announced == Status.OK ? SEVERITY_INFO : announced.isUsable() ? SEVERITY_WARNING : SEVERITY_CRITICAL;
        String text = switch (announced) {
            case OK -> "Attitude ok";
            case DEGRADED -> "Attitude degraded";
            case ALIGNING -> "Attitude aligning: do not use the horizon";
            case INVALID -> "Attitude invalid: do not use the horizon";
        };
        MavlinkWriter.putText(writer.payload().put(severity), text, 50);
        writer.send(MavlinkMessage.STATUSTEXT, out);
    }

    @Override
    public boolean listens() {
        return true;
    }

    @Override
    public void answer(byte[] request, int length, Datagrams out) {
        replies = out;
        reader.accept(request, 0, length);
        reader.finish();
    }

    private void onRequest(MavlinkMessage message, int sender, ByteBuffer request) {
        switch (message) {
            case PARAM_REQUEST_LIST -> sendParameter(request.get(0));
            case PARAM_REQUEST_READ -> sendParameter(request.get(2));
            case PARAM_SET -> sendParameter(request.get(4));
            case MISSION_REQUEST_LIST -> sendEmptyMission(sender, request);
            case COMMAND_LONG, COMMAND_INT -> obey(sender, request);
            default -> {}
        }
    }

    private static boolean isForUs(byte targetSystem) {
        return targetSystem == 0 || targetSystem == MavlinkWriter.SYSTEM;
    }

    /** Mission Planner asks until it gets a whole list, so there is a list of one, which cannot be changed. */
    private void sendParameter(byte targetSystem) {
        if (isForUs(targetSystem)) {
            ByteBuffer payload =
                    writer.payload().putFloat(hertz).putShort((short) 1).putShort((short) 0);
            MavlinkWriter.putText(payload, "RATE_HZ", 16);
            payload.put(FLOAT_PARAMETER);
            writer.send(MavlinkMessage.PARAM_VALUE, replies);
        }
    }

    private void sendEmptyMission(int sender, ByteBuffer request) {
        if (isForUs(request.get(0))) {
            writer.payload()
                    .putShort((short) 0)
                    .put((byte) (sender >> 8))
                    .put((byte) sender)
                    .put(request.get(2));
            writer.send(MavlinkMessage.MISSION_COUNT, replies);
        }
    }

    private void obey(int sender, ByteBuffer request) {
        if (!isForUs(request.get(30))) {
            return;
        }
        short command = request.getShort(28);
        boolean known = (command == SET_MESSAGE_INTERVAL || command == REQUEST_MESSAGE)
                && request.getFloat(0) == MavlinkMessage.ATTITUDE_QUATERNION.id;
        if (known) {
            // Even when asked for just one: QGroundControl ignores ATTITUDE once it has seen a quaternion.
            quaternion = command == REQUEST_MESSAGE || request.getFloat(4) >= 0;
        }
        writer.payload()
                .putShort(command)
                .put(known ? ACCEPTED : UNSUPPORTED)
                .put((byte) 0)
                .putInt(0)
                .put((byte) (sender >> 8))
                .put((byte) sender);
        writer.send(MavlinkMessage.COMMAND_ACK, replies);
    }
}
