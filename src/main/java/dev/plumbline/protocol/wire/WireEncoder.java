package dev.plumbline.protocol.wire;

import dev.plumbline.geometry.Angle;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.protocol.SampleEncoder;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Sends samples as a board does: counts with its own clock, and a board frame twice a second. */
public final class WireEncoder implements SampleEncoder {
    private static final double BOARD_FRAME_SECONDS = 0.5;

    private final BoardFrame board;
    private final ByteBuffer body = ByteBuffer.allocate(Wire.LONGEST_STUFFED).order(ByteOrder.LITTLE_ENDIAN);
    private final ByteBuffer frames = ByteBuffer.allocate(Wire.LONGEST_STUFFED);
    private final CRC32 crc = new CRC32();
    private short sequence;
    private double describedAt = Double.NaN;

    public WireEncoder(BoardFrame board) {
        this.board = board;
    }

    @Override
    public ByteBuffer encode(ImuSample s) {
        frames.clear();
        if (!(Math.abs(s.time() - describedAt) < BOARD_FRAME_SECONDS)) {
            describedAt = s.time();
            board.write(body);
            frame();
        }
        if (!Double.isNaN(s.airspeed()) || !Double.isNaN(s.groundSpeed())) {
            body.put(Wire.header(Wire.SPEEDS)).putShort(speed(s.airspeed())).putShort(speed(s.groundSpeed()));
            body.putShort((short)
                    (Double.isNaN(s.track()) ? Wire.NO_SPEED : Angle.roundedSteps(Math.toDegrees(s.track()), 100)));
            frame();
        }
        body.put(Wire.header(s.hasMag() ? Wire.NINE_AXES : Wire.SIX_AXES)).put((byte) board.setup());
        body.putShort(sequence++).putInt((int) Math.round(s.time() * 1e6));
        put(s.gx(), s.gy(), s.gz(), Math.toDegrees(board.gyroCounts()));
        put(s.ax(), s.ay(), s.az(), board.accelCounts() / ImuSample.GRAVITY);
        body.putShort(counts((s.temperature() - board.temperatureAtZero()) * board.temperatureCounts()));
        if (s.hasMag()) {
            put(s.mx(), s.my(), s.mz(), board.magCounts());
        }
        frame();
        return frames.flip();
    }

    private void put(double x, double y, double z, double scale) {
        body.putShort(counts(x * scale)).putShort(counts(y * scale)).putShort(counts(z * scale));
    }

    private static short counts(double value) {
        return (short) Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, Math.round(value)));
    }

    private static short speed(double value) {
        return (short) (Double.isNaN(value) ? Wire.NO_SPEED : Math.min(Wire.NO_SPEED - 1, Math.round(value * 100)));
    }

    /** Appends the body's CRC, and moves it to the output with each zero replaced by the distance to the next. */
    private void frame() {
        crc.reset();
        crc.update(body.array(), 0, body.position());
        body.putInt((int) crc.getValue()).put((byte) 0);
        int marker = frames.put((byte) 0).position();
        frames.put((byte) 0);
        for (int i = 0; i < body.position(); i++) {
            if (body.get(i) == 0) {
                frames.put(marker, (byte) (frames.position() - marker));
                marker = frames.position();
            }
            frames.put(body.get(i));
        }
        body.clear();
    }
}
