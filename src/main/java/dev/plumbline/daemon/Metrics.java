package dev.plumbline.daemon;

import dev.plumbline.daemon.web.AttitudeStream;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.Tally;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.Target;
import dev.plumbline.support.Words;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.DoubleSupplier;
import java.util.function.LongSupplier;

/** The one list of metrics. Each reads a value that is kept anyway, so the per-sample path pays nothing. */
final class Metrics {
    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final List<Meter> passing = new ArrayList<>();
    private final LatestAttitude latest;
    private final Estimate estimate = new Estimate();

    Metrics(Tally tally, LatestAttitude latest, AttitudeStream stream) {
        this.latest = latest;
        counter("samples", "Samples that reached the estimator", tally::samples);
        for (InputFault fault : InputFault.values()) {
            counter("input.faults", "Input that gave no sample", () -> tally.faults(fault), "kind", Words.of(fault));
        }
        gauge("sample.rate.hertz", "Samples a second, by their own times", latest::hertz);
        gauge("sample.age.seconds", "Time since the last sample", latest::ageSeconds);
        for (Status status : Status.values()) {
            gauge(
                    "status",
                    "1 for the present status",
                    () -> estimate.status() == status ? 1 : 0,
                    "status",
                    status.word());
        }
        for (Reason reason : Reason.values()) {
            gauge("reason", "1 for each present reason", () -> estimate.has(reason) ? 1 : 0, "reason", reason.word());
        }
        gauge("tilt.sigma.degrees", "Uncertainty of tilt", () -> Math.toDegrees(estimate.tiltSigma));
        gauge("heading.sigma.degrees", "Uncertainty of heading", () -> Math.toDegrees(estimate.headingSigma));
        for (int axis = 0; axis < 3; axis++) {
            int index = axis;
            gauge(
                    "gyro.bias.degrees.per.second",
                    "Gyro bias, in the vehicle's axes",
                    () -> Math.toDegrees(estimate.bias.get(index)),
                    "axis",
                    "xyz".substring(axis, axis + 1));
        }
        gauge("temperature.celsius", "The chip's temperature", () -> estimate.temperature);
        counter("clipped.samples", "Samples at the end of a sensor's range", tally::gyroClips, "sensor", "gyro");
        counter("clipped.samples", "Samples at the end of a sensor's range", tally::accelClips, "sensor", "accel");
        counter("reconnects", "Times that the port was opened again", tally::reconnects);
        counter("restarts", "Times that the board's clock started again", tally::restarts);
        counter("recorder.drops", "Pieces of input that were not recorded", tally::recorderDrops);
        FunctionTimer.builder(
                        "plumbline.latency", tally, Tally::latencyCount, Tally::latencyNanos, TimeUnit.NANOSECONDS)
                .description("From bytes read to their attitude handed to the outputs")
                .register(registry);
        new JvmMemoryMetrics().bindTo(registry);
        new JvmThreadMetrics().bindTo(registry);
        gauge("streams", "Pages that are following the attitude", stream::clients);
    }

    /** Tablets come and go, so the meters of the targets and parts are made afresh each time. */
    synchronized String scrape(List<Target> targets, List<Part> parts) {
        passing.forEach(registry::remove);
        passing.clear();
        for (Target target : targets) {
            String name = target.settings().toString();
            passing.add(counter("datagrams", "Datagrams sent", target.sender()::sent, "target", name));
            passing.add(counter(
                    "datagram.errors", "Datagrams that could not be sent", target.sender()::errors, "target", name));
        }
        for (Part part : parts) {
            passing.add(gauge(
                    part.key() + ".up", "1 while it works", () -> part.working().getAsBoolean() ? 1 : 0));
        }
        latest.read(estimate);
        return registry.scrape();
    }

    private Meter counter(String name, String help, LongSupplier value, String... tags) {
        // Micrometer holds its subject weakly, so the subject is this object and the function holds the supplier.
        return FunctionCounter.builder("plumbline." + name, this, unused -> (double) value.getAsLong())
                .description(help)
                .tags(tags)
                .register(registry);
    }

    private Meter gauge(String name, String help, DoubleSupplier value, String... tags) {
        return Gauge.builder("plumbline." + name, value::getAsDouble)
                .description(help)
                .tags(tags)
                .register(registry);
    }
}
