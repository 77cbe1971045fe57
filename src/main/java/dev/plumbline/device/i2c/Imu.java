package dev.plumbline.device.i2c;

import dev.plumbline.framing.Counts;
import java.util.Optional;

/** A gyro and accelerometer with a FIFO, set to ±2000°/s and ±16 g. A method that returns false has met a failure of the bus. */
interface Imu {
    /**
     * What a board frame says of it. The names are those that the reference firmware sends, so a profile serves either
     * way of wiring.
     *
     * @param temperatureCounts per °C; 0 where no data sheet gives it
     */
    record Nameplate(
            String name, float gyroCounts, float accelCounts, float temperatureCounts, float temperatureAtZero) {}

    /** Its FIFO. Each poll puts {@code pollBytes} on the bus besides the samples. */
    record Queue(int bytes, int sampleBytes, int pollBytes, double fullHertz) {}

    Device device();

    Nameplate nameplate();

    Queue queue();

    /** Where fourteen bytes can be read with no side effect, to time the bus by. */
    int outputs();

    /** Resets it, and leaves a mark by which {@link #holdsSettings} will see any later reset. */
    boolean wake();

    /** Starts it at its full rate halved that many times, with a low-pass filter under half of that. */
    boolean configure(int halvings);

    /** Checks the scale of a chip that may not be what it says, once it samples. Throws a {@link Failure} if it is wrong. */
    default void checkScale() {}

    /** Empties the FIFO, and lets it fill again. */
    boolean restartFifo();

    /** The bytes in the FIFO; {@link Device#NO_ANSWER}; or {@link Fifo#OUT_OF_STEP}. */
    int queuedBytes();

    /** Reads that many of the oldest samples. */
    Fifo.Outcome take(Counts[] into, int count);

    /** {@code READ} if it has not been reset since {@link #wake}. */
    Fifo.Outcome holdsSettings();

    /** The compass in the same package, started; empty if it has none, or that does not answer. */
    default Optional<Magnetometer> compass() {
        return Optional.empty();
    }
}
