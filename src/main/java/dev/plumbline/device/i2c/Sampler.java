package dev.plumbline.device.i2c;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.framing.Counts;
import dev.plumbline.framing.WireWriter;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.nio.ByteBuffer;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Polls running chips, and gives their readings in the wire protocol. One thread owns it. */
public final class Sampler implements AutoCloseable {
    private static final long BOARD_FRAME_MICROS = 400_000;
    private static final long LONGEST_COMPASS_SILENCE_MICROS = 500_000;

    /** Working off a backlog on a slow bus must not hold back the samples that are already in hand. */
    private static final long LONGEST_DRAIN_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    /** One bad transfer costs a few samples. This many with no sample between them need a fresh start. */
    private static final int MOST_FAILURES = 3;

    private static final int BYTES_PER_BATCH = (Fifo.MOST_AT_ONCE + 3) * WireWriter.LONGEST_FRAME;

    private final Bus bus;
    private final BoardFrame board;
    private final Fifo fifo;
    private final SampleClock clock;
    private final @Nullable Magnetometer compass;
    private final @Nullable AirSensors air;
    private final Notices notices;
    private final ByteBuffer frames = ByteBuffer.allocate(8 * BYTES_PER_BATCH);
    private final WireWriter writer = new WireWriter(frames);
    private final long pollNanos;
    private long nextPoll = System.nanoTime();
    private long nextBoardMicros;
    private long compassHeardMicros;
    private boolean filling;
    private int failures;
    private boolean saidOverflow;

    Sampler(
            Bus bus,
            BoardFrame board,
            Fifo fifo,
            SampleClock clock,
            @Nullable Magnetometer compass,
            @Nullable AirSensors air,
            Notices notices) {
        this.bus = bus;
        this.board = board;
        this.fifo = fifo;
        this.clock = clock;
        this.compass = compass;
        this.air = air;
        compassHeardMicros = clock.micros();
        this.notices = notices;
        pollNanos = Math.round(1e9 * Rate.SAMPLES_PER_POLL / board.hertz());
    }

    /**
     * Waits for the next poll, and returns the number of bytes that it put in the buffer, which must hold a kilobyte.
     * Throws a {@link Failure} if the chips have to be started again, and otherwise allocates nothing.
     */
    public int read(byte[] buffer) {
        LockSupport.parkNanos(nextPoll - System.nanoTime());
        long start = System.nanoTime();
        nextPoll = start + pollNanos;
        frames.clear().limit(Math.min(buffer.length, frames.capacity()));
        while (filling && takeBatch() && !fifo.isDrained()) {
            if (frames.remaining() < BYTES_PER_BATCH || System.nanoTime() - start > LONGEST_DRAIN_NANOS) {
                nextPoll = start;
                break;
            }
        }
        if (!filling) {
            filling = fifo.restart();
            if (!filling) {
                countFailure(Fifo.Outcome.BUS_FAILED);
            }
        }
        System.arraycopy(frames.array(), 0, buffer, 0, frames.position());
        return frames.position();
    }

    private boolean takeBatch() {
        Fifo.Outcome outcome = fifo.read();
        filling = outcome == Fifo.Outcome.READ;
        if (outcome == Fifo.Outcome.OVERFLOWED) {
            sayOverflow();
        } else if (!filling) {
            countFailure(outcome);
        } else if (fifo.taken() > 0) {
            failures = 0;
            sendBatch();
        }
        return filling;
    }

    private void sendBatch() {
        if (clock.micros() >= nextBoardMicros) {
            nextBoardMicros = clock.micros() + BOARD_FRAME_MICROS;
            writer.board(board);
        }
        for (int i = 0; i < fifo.taken(); i++) {
            Counts sample = fifo.sample(i);
            sample.hasMag = false;
            if (air != null) {
                air.feel(sample.gyro, board.gyroCounts());
            }
            if (i == fifo.taken() - 1 && fifo.isDrained()) {
                addPresentReadings(sample);
            }
            writer.sample(board.setup(), clock.sequence(), clock.micros(), sample);
            clock.advance();
        }
    }

    /** The other sensors have no queue, so their readings belong to the newest sample alone. */
    private void addPresentReadings(Counts newest) {
        newest.hasMag = compass != null && compass.read(newest.mag);
        if (newest.hasMag) {
            compassHeardMicros = clock.micros();
        } else if (compass != null && clock.micros() - compassHeardMicros > LONGEST_COMPASS_SILENCE_MICROS) {
            // It is a die of its own, and can reset into power-down while the gyro carries on.
            compassHeardMicros = clock.micros();
            compass.configure();
        }
        if (air != null) {
            air.read(clock.micros(), writer);
        }
    }

    private void sayOverflow() {
        if (!saidOverflow) {
            saidOverflow = true;
            notices.say("the sensor's FIFO overflowed while this host was busy, and its samples count as missing; "
                    + "if there are many, lighten the load on the host or on " + bus.name());
        }
    }

    private void countFailure(Fifo.Outcome outcome) {
        if (outcome == Fifo.Outcome.RESET) {
            throw Failure.of("the sensor on " + bus.name() + " has reset itself; check its power, "
                    + "and that no other program uses it");
        }
        if (++failures >= MOST_FAILURES) {
            throw Failure.of(
                    outcome == Fifo.Outcome.BUS_FAILED
                            ? bus.trouble()
                            : "the sensor on " + bus.name() + " gives its bytes out of order; keep the wires short, "
                                    + "and check that no other program uses it");
        }
    }

    @Override
    public void close() {
        bus.close();
    }
}
