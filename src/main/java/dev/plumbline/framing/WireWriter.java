package dev.plumbline.framing;

import dev.plumbline.geometry.Angle;
import dev.plumbline.imu.event.GnssFix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;

/** Appends frames to a buffer, which must have room. It allocates nothing. */
public final class WireWriter {
    /** The bytes on the wire of the longest frame, which is the board frame. */
    public static final int LONGEST_FRAME = 55;

    private final ByteBuffer out;
    private final ByteBuffer body = ByteBuffer.allocate(Wire.LONGEST_STUFFED).order(ByteOrder.LITTLE_ENDIAN);
    private final CRC32 crc = new CRC32();

    public WireWriter(ByteBuffer out) {
        this.out = out;
    }

    public void board(BoardFrame board) {
        board.write(body);
        frame();
    }

    /** The sequence number and the clock wrap as their fields do. */
    public void sample(int setup, long sequence, long micros, Counts counts) {
        body.put(Wire.header(counts.hasMag ? Wire.NINE_AXES : Wire.SIX_AXES)).put((byte) setup);
        body.putShort((short) sequence).putInt((int) micros);
        putAxes(counts.gyro);
        putAxes(counts.accel);
        body.putShort(counts.temperature);
        if (counts.hasMag) {
            putAxes(counts.mag);
        }
        frame();
    }

    /** In m/s and radians; NaN for no fresh reading. */
    public void speeds(double airspeed, double groundSpeed, double track) {
        body.put(Wire.header(Wire.SPEEDS)).putShort(speed(airspeed)).putShort(speed(groundSpeed));
        body.putShort((short) (Double.isNaN(track) ? Wire.NO_SPEED : Angle.roundedSteps(Math.toDegrees(track), 100)));
        frame();
    }

    public void pressure(double pascals) {
        body.put(Wire.header(Wire.PRESSURE)).putFloat((float) pascals);
        frame();
    }

    /** The fix must have a position. Its speed and track go in {@link #speeds}. */
    public void position(GnssFix fix) {
        PositionFrame.write(fix, body);
        frame();
    }

    private void putAxes(short[] axes) {
        body.putShort(axes[0]).putShort(axes[1]).putShort(axes[2]);
    }

    private static short speed(double value) {
        return (short) (Double.isNaN(value) ? Wire.NO_SPEED : Math.min(Wire.NO_SPEED - 1, Math.round(value * 100)));
    }

    /** Appends the body's CRC, and moves it to the output with each zero replaced by the distance to the next. */
    private void frame() {
        crc.reset();
        crc.update(body.array(), 0, body.position());
        body.putInt((int) crc.getValue()).put((byte) 0);
        int marker = out.put((byte) 0).position();
        out.put((byte) 0);
        for (int i = 0; i < body.position(); i++) {
            if (body.get(i) == 0) {
                out.put(marker, (byte) (out.position() - marker));
                marker = out.position();
            }
            out.put(body.get(i));
        }
        body.clear();
    }
}
