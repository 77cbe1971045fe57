package dev.plumbline.output.file;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.Counts;
import dev.plumbline.framing.Wire;
import dev.plumbline.framing.WireWriter;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import java.nio.ByteBuffer;

/** Sends samples as a board does: counts with its own clock, and a board frame twice a second. */
public final class WireEncoder implements SampleEncoder {
    private static final double BOARD_FRAME_SECONDS = 0.5;

    private final BoardFrame board;
    private final ByteBuffer frames = ByteBuffer.allocate(Wire.LONGEST_STUFFED);
    private final WireWriter writer = new WireWriter(frames);
    private final Counts counts = new Counts();
    private long sequence;
    private double describedAt = Double.NaN;
    private double airspeed = Double.NaN;
    private double groundSpeed = Double.NaN;
    private double track = Double.NaN;
    private double pascals = Double.NaN;

    public WireEncoder(BoardFrame board) {
        this.board = board;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix fix) {
            groundSpeed = fix.groundSpeed();
            track = fix.track();
        } else if (event instanceof AirData air) {
            airspeed = air.airspeed();
        } else if (event instanceof Pressure pressure) {
            pascals = pressure.pascals();
        }
    }

    @Override
    public ByteBuffer encode(ImuSample s) {
        frames.clear();
        if (!(Math.abs(s.time() - describedAt) < BOARD_FRAME_SECONDS)) {
            describedAt = s.time();
            writer.board(board);
        }
        if (!Double.isNaN(airspeed) || !Double.isNaN(groundSpeed)) {
            writer.speeds(airspeed, groundSpeed, track);
        }
        if (!Double.isNaN(pascals)) {
            writer.pressure(pascals);
        }
        airspeed = groundSpeed = track = pascals = Double.NaN;
        set(counts.gyro, s.gx(), s.gy(), s.gz(), Math.toDegrees(board.gyroCounts()));
        set(counts.accel, s.ax(), s.ay(), s.az(), board.accelCounts() / ImuSample.GRAVITY);
        set(counts.mag, s.mx(), s.my(), s.mz(), board.magCounts());
        counts.temperature = Counts.nearest((s.temperature() - board.temperatureAtZero()) * board.temperatureCounts());
        counts.hasMag = s.hasMag();
        writer.sample(board.setup(), sequence++, Math.round(s.time() * 1e6), counts);
        return frames.flip();
    }

    private static void set(short[] axes, double x, double y, double z, double scale) {
        axes[0] = Counts.nearest(x * scale);
        axes[1] = Counts.nearest(y * scale);
        axes[2] = Counts.nearest(z * scale);
    }
}
