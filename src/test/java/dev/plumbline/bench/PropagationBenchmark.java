package dev.plumbline.bench;

import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.testing.Poses;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The cost of one step of each {@link Propagation}. */
@State(Scope.Thread)
public class PropagationBenchmark {
    @Param
    public Propagation way;

    private final Vec3 rate = new Vec3().set(0.3, -0.2, 0.5);
    private Propagation.Method method;

    @Setup
    public void start() {
        method = way.start(Poses.degrees(30, 20, 10));
    }

    @Benchmark
    public void step() {
        // To and fro, so that the angles stay in their usual range.
        method.step().accept(rate.scale(-1), 0.005);
    }
}
