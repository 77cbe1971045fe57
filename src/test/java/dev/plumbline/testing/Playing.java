package dev.plumbline.testing;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.output.file.WireEncoder;
import dev.plumbline.pipeline.clock.Pacer;
import dev.plumbline.simulation.SimulatedBoard;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.AtomicLong;

/** A simulated board that keeps sending wire frames into a pty, at some multiple of real time, until it is closed. */
public final class Playing implements AutoCloseable {
    private final AtomicLong samples = new AtomicLong();
    private final Thread thread;
    private volatile boolean closed;

    public Playing(Pty pty, SimulatedBoard board, double speed) {
        thread = new Thread(() -> {
            WireEncoder encoder = new WireEncoder(BoardFrame.widest(board.chip(), board.hertz()));
            Pacer pacer = new Pacer(speed, () -> closed);
            try {
                while (!closed) {
                    ImuSample sample = Aided.next(board).after(encoder);
                    pacer.await(sample.time());
                    ByteBuffer frames = encoder.encode(sample);
                    byte[] bytes = new byte[frames.remaining()];
                    frames.get(bytes);
                    pty.write(bytes);
                    samples.incrementAndGet();
                }
            } catch (IOException e) {
                closed = true;
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    public long samples() {
        return samples.get();
    }

    @Override
    public void close() throws InterruptedException {
        closed = true;
        thread.join(1000);
    }
}
