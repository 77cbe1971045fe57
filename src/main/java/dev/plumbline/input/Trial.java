package dev.plumbline.input;

import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.Event;
import dev.plumbline.support.Statistics;
import java.util.ArrayList;
import java.util.List;

/** Takes what a decoder makes of a stream's head, so that a format can see whether it is the right one. */
public final class Trial implements DecoderOutput {
    private static final int MOST = 2000;

    private final List<Double> times = new ArrayList<>();
    private final List<Double> forces = new ArrayList<>();

    @Override
    public void sample(ImuSample sample) {
        if (times.size() < MOST) {
            times.add(sample.time());
            forces.add(new Vector3(sample.ax(), sample.ay(), sample.az()).norm());
        }
    }

    @Override
    public boolean count(InputFault fault, long times) {
        return false;
    }

    @Override
    public void say(String line) {}

    /** One for each sample. */
    public List<Double> times() {
        return times;
    }

    /** In g. */
    public double medianForce() {
        return Statistics.median(forces.stream().mapToDouble(force -> force)) / ImuSample.GRAVITY;
    }

    @Override
    public void accept(Event event) {}
}
