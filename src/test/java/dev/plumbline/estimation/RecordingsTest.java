package dev.plumbline.estimation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.smoothing.Smoother;
import dev.plumbline.geometry.Frame;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.testing.Aided;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Accuracy on other people's recordings, against their references. The limits are the published targets. */
class RecordingsTest {
    private record Recording(String name, List<Aided> samples, List<Double> truthTimes, List<Quaternion> truth) {}

    /** Means over a suite's recordings: degrees RMS, and shares of the scored rows. */
    private record Score(
            double tilt, double total, double ok, double misleading, double covered, double headingCovered) {}

    private static final Map<Path, Recording> LOADED = new HashMap<>();

    private static Recording load(Path log) {
        try {
            String name = log.getFileName().toString().replace(".imu.csv.gz", "");
            Table truth = Table.read(log.resolveSibling(name + ".truth.csv.gz"));
            return new Recording(
                    name,
                    Captured.of(Table.bytes(log)).aided,
                    IntStream.range(0, truth.size())
                            .mapToObj(i -> truth.number(i, "t"))
                            .toList(),
                    IntStream.range(0, truth.size())
                            .mapToObj(i -> Frame.ENU.toNed(truth.quaternion(i)))
                            .toList());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @AfterAll
    static void release() {
        LOADED.clear();
    }

    private static Score score(String names, Function<String, EstimatorSettings> settings, String inputs)
            throws IOException {
        List<Score> each;
        try (Stream<Path> files = Files.list(Extras.shared("recordings"))) {
            each = files.filter(file -> file.getFileName().toString().matches(names + ".*imu.csv.gz"))
                    .map(file -> LOADED.computeIfAbsent(file, RecordingsTest::load))
                    .map(recording -> score(recording, estimate(recording, settings.apply(recording.name), inputs)))
                    .toList();
        }
        Function<ToDoubleFunction<Score>, Double> mean =
                part -> each.stream().mapToDouble(part).average().orElseThrow();
        Score score = new Score(
                mean.apply(Score::tilt),
                mean.apply(Score::total),
                mean.apply(Score::ok),
                mean.apply(Score::misleading),
                mean.apply(Score::covered),
                mean.apply(Score::headingCovered));
        System.out.println(names + " " + settings.apply("").filter() + " "
                + settings.apply("").motion() + " [" + inputs + "] " + score);
        return score;
    }

    private static List<Attitude> estimate(Recording recording, EstimatorSettings settings, String inputs) {
        EstimatorSettings chosen = settings.withMagnetometer(inputs.contains("mag"));
        List<Attitude> estimates = new ArrayList<>();
        Estimator estimator = Estimator.create(chosen);
        Smoother smoother = new Smoother(chosen, estimates::add);
        Aided sample = new Aided();
        for (Aided recorded : recording.samples) {
            sample.copyFrom(recorded)
                    .airspeed(inputs.contains("airspeed") ? recorded.airspeed() : Double.NaN)
                    .groundSpeed(inputs.contains("gnss") ? recorded.groundSpeed() : Double.NaN);
            if (inputs.contains("smooth")) {
                smoother.accept(sample.after(smoother.tracker()));
            } else {
                estimates.add(sample.feed(estimator).snapshot());
            }
        }
        smoother.finish();
        assertThat(estimates).hasSameSizeAs(recording.samples);
        return estimates;
    }

    private static Score score(Recording recording, List<Attitude> estimates) {
        double[] sums = new double[6];
        int at = 0;
        for (int i = 0; i < recording.truthTimes.size(); i++) {
            double t = recording.truthTimes.get(i);
            while (at < estimates.size() - 2 && estimates.get(at + 1).time() < t) {
                at++;
            }
            Attitude a = estimates.get(at);
            Attitude b = estimates.get(at + 1);
            Quaternion q = a.quaternion().slerp(b.quaternion(), (t - a.time()) / (b.time() - a.time()));
            double tilt = Poses.tiltError(q, recording.truth.get(i));
            double total = Poses.totalError(q, recording.truth.get(i));
            double heading = Math.abs(
                    q.times(recording.truth.get(i).inverse()).toRotationVector().z());
            sums[0] += tilt * tilt;
            sums[1] += total * total;
            sums[2] += a.status() == Status.OK ? 1 : 0;
            sums[3] += a.status() == Status.OK && tilt > 10 ? 1 : 0;
            sums[4] += Math.toRadians(tilt) < 2 * a.tiltSigma() ? 1 : 0;
            sums[5] += heading < 2 * a.headingSigma() ? 1 : 0;
        }
        Arrays.setAll(sums, i -> sums[i] / recording.truthTimes.size());
        return new Score(Math.sqrt(sums[0]), Math.sqrt(sums[1]), sums[2], sums[3], sums[4], sums[5]);
    }

    @ParameterizedTest
    @CsvSource({
        // recordings, filter, motion, inputs, most tilt, most total, least ok, most misleading, least covered
        "broad, ADAPTIVE, AUTO, mag, 0.60, 1.45, 0.95, 0.002, 0.9",
        "broad, ADAPTIVE, AUTO, mag smooth, 0.52, 1.30, 0.95, 0.002, 0.8",
        "broad, CLASSIC, AUTO, mag, 3.7, 8.7, 0.9, 0.002, 0.9",
        "broad_0[135], ADAPTIVE, AIRCRAFT, none, 2.0, 180, 0.9, 0.002, 0.9",
        "copter, ADAPTIVE, AUTO, none, 1.5, 180, 0.9, 0.002, 0.7",
        "plane, ADAPTIVE, AIRCRAFT, airspeed, 1.35, 180, 0.9, 0.002, 0.8",
        "plane_[px], ADAPTIVE, AIRCRAFT, gnss, 1.3, 180, 0.9, 0.002, 0.75",
        "plane, ADAPTIVE, AIRCRAFT, none, 2.2, 180, 0.7, 0.01, 0.8",
        "plane, ADAPTIVE, AUTO, none, 2.5, 180, 0.7, 0.01, 0.8",
        "car, ADAPTIVE, GROUND, gnss, 3.0, 180, 0, 0.002, 0.9"
    })
    void meetsItsTargets(
            String names,
            Filter filter,
            Motion motion,
            String inputs,
            double tilt,
            double total,
            double ok,
            double misleading,
            double covered)
            throws IOException {
        EstimatorSettings settings =
                EstimatorSettings.defaults().withFilter(filter).withMotion(motion);
        Score score = score(
                names,
                name -> motion == Motion.AIRCRAFT && inputs.equals("none")
                        ? settings.withCruiseSpeed(name.contains("citation") ? 90 : 17)
                        : settings,
                inputs);
        assertThat(score.tilt).isLessThan(tilt);
        assertThat(score.total).isLessThan(total);
        assertThat(score.ok).isGreaterThanOrEqualTo(ok);
        assertThat(score.misleading).isLessThanOrEqualTo(misleading);
        assertThat(score.covered).isGreaterThan(covered);
    }
}
