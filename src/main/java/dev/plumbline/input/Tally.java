package dev.plumbline.input;

import dev.plumbline.device.ByteSink;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How much of the input gave samples, and why the rest did not. Any thread may read it. */
public final class Tally {
    private final AtomicLong samples = new AtomicLong();
    private final AtomicLongArray faults = new AtomicLongArray(InputFault.values().length);
    private final CopyOnWriteArrayList<Mistake> mistakes = new CopyOnWriteArrayList<>();

    private volatile String reading = "";

    private final AtomicLong reconnects = new AtomicLong();
    private final AtomicLong restarts = new AtomicLong();
    private final AtomicLong recorderDrops = new AtomicLong();
    private final AtomicLong gyroClips = new AtomicLong();
    private final AtomicLong accelClips = new AtomicLong();
    private final AtomicLong latencyCount = new AtomicLong();
    private final AtomicLong latencyNanos = new AtomicLong();

    public void reading(String description) {
        reading = description;
    }

    /** How the input is being read; empty until that is known. */
    public String reading() {
        return reading;
    }

    public void countReconnect() {
        reconnects.incrementAndGet();
    }

    public void countRefused(long datagrams) {
        if (datagrams > 0) {
            count(InputFault.FOREIGN_DATAGRAM, datagrams);
        }
    }

    /** See {@link ByteSink#missing}. A frame that came damaged leaves a hole in the sequence too. */
    public long missing() {
        return faults(InputFault.MALFORMED_ROW) + faults(InputFault.LOST_FRAME) - faults(InputFault.BAD_FRAME);
    }

    /** Returns true the first time. */
    public boolean countRestart() {
        return restarts.getAndIncrement() == 0;
    }

    public void countRecorderDrop() {
        recorderDrops.incrementAndGet();
    }

    public void countClips(boolean gyro, boolean accel) {
        if (gyro || accel) {
            gyroClips.addAndGet(gyro ? 1 : 0);
            accelClips.addAndGet(accel ? 1 : 0);
        }
    }

    /** From bytes read to their attitudes handed on. */
    public void countLatency(long nanos) {
        latencyCount.incrementAndGet();
        latencyNanos.addAndGet(nanos);
    }

    public long reconnects() {
        return reconnects.get();
    }

    public long restarts() {
        return restarts.get();
    }

    public long recorderDrops() {
        return recorderDrops.get();
    }

    public long gyroClips() {
        return gyroClips.get();
    }

    public long accelClips() {
        return accelClips.get();
    }

    public long latencyCount() {
        return latencyCount.get();
    }

    public long latencyNanos() {
        return latencyNanos.get();
    }

    public void countSample() {
        samples.lazySet(samples.get() + 1);
    }

    /** Returns true if this is the first fault of its kind. */
    public boolean count(InputFault fault, long times) {
        return faults.getAndAdd(fault.ordinal(), times) == 0;
    }

    /** Returns true the first time. */
    public boolean note(Mistake mistake) {
        return mistakes.addIfAbsent(mistake);
    }

    /** What the sender's firmware has been seen to do wrong. */
    public List<Mistake> mistakes() {
        return List.copyOf(mistakes);
    }

    /** What to do about a lack of samples: the usual advice, unless the cause is known. */
    public String cureForNoSamples(String usual) {
        return samples() == 0 && mistakes.contains(Mistake.NO_BOARD_FRAME) ? Mistake.NO_BOARD_FRAME.words() : usual;
    }

    public long samples() {
        return samples.get();
    }

    public long faults(InputFault fault) {
        return faults.get(fault.ordinal());
    }

    /** Such as "1200 samples; 2 malformed rows". */
    public String summary() {
        return Stream.concat(
                        Stream.of(Words.count(samples(), "sample")),
                        Stream.of(InputFault.values())
                                .filter(f -> faults(f) > 0)
                                .map(f -> Words.count(faults(f), f.noun())))
                .collect(Collectors.joining("; "));
    }
}
