package dev.plumbline.testing;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;

/** A simulated board, by default at rest and nose 10° up, that sends in real time, in pieces of a few samples, until it is closed. */
public final class Sender implements AutoCloseable {
    /** Where the pieces go. */
    public interface Outlet {
        void send(byte[] piece) throws IOException;
    }

    private static final int HERTZ = 100;

    private final long startNanos = System.nanoTime();
    private final Thread thread;
    private volatile boolean closed;

    /** A piece that cannot be sent is lost, as it is to a board with nobody connected. */
    public Sender(double roll, int samplesInAPiece, Outlet outlet) {
        this(t -> Poses.degrees(0, 10, roll), samplesInAPiece, outlet);
    }

    public Sender(Trajectory motion, int samplesInAPiece, Outlet outlet) {
        SimulatedBoard board = new SimulatedBoard(motion, SimulatedChip.calibrated(Chip.ICM_20948, 1), HERTZ, 1);
        WireEncoder encoder = new WireEncoder(BoardFrame.widest(Chip.ICM_20948, HERTZ));
        thread = new Thread(() -> {
            while (!closed) {
                ByteBuffer piece = ByteBuffer.allocate(200 * samplesInAPiece);
                double time = 0;
                for (int i = 0; i < samplesInAPiece; i++) {
                    ImuSample sample = board.next();
                    time = sample.time();
                    piece.put(encoder.encode(sample));
                }
                LockSupport.parkNanos((long) (1e9 * (time - seconds())));
                try {
                    outlet.send(Arrays.copyOf(piece.array(), piece.position()));
                } catch (IOException e) {
                    // The next may get through.
                }
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    /** On the board's clock. */
    public double seconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        thread.join(1000);
    }
}
