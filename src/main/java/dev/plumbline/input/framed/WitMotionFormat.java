package dev.plumbline.input.framed;

import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Head;
import dev.plumbline.input.InputFormat;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import dev.plumbline.input.Trial;
import dev.plumbline.support.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** WitMotion modules as an input. */
public final class WitMotionFormat implements InputFormat {
    private static final Scales SCALES = new Scales(
            Unit.SECONDS, Unit.DEGREES_PER_SECOND.counts(16.384), Unit.G.counts(2048), Scales.UNKNOWN, AxisMap.SAME);
    private static final int SAMPLES_TO_BE_SURE = 4;
    private static final int FRAMES_TO_GIVE_UP = 30;

    @Override
    public String name() {
        return "witmotion";
    }

    @Override
    public Optional<ReadingPlan> recognise(Head head, ReadingOptions options) {
        Scales scales = options.over(SCALES);
        Trial trial = new Trial();
        WitMotionDecoder decoder = new WitMotionDecoder(scales, false, trial);
        head.feed(decoder);
        int frames = IntStream.of(decoder.seen).sum();
        // In megabytes of something else, a few bytes are bound to look like frames.
        if (frames * 200L < head.length()) {
            return Optional.empty();
        }
        if (trial.times().size() < (head.isLast() ? 1 : SAMPLES_TO_BE_SURE)) {
            if (trial.times().isEmpty() && frames >= (head.isLast() ? 2 : FRAMES_TO_GIVE_UP)) {
                throw Failure.of("the WitMotion module sends only angles or other results, and Plumbline needs its raw "
                        + "sensors; in WitMotion's program, turn on acceleration and angular velocity");
            }
            return Optional.empty();
        }
        // A module with no clock set repeats one time.
        List<Double> times = trial.times().subList(1, trial.times().size());
        boolean timed = !times.isEmpty()
                && times.stream().filter(Double::isFinite).distinct().count() > 0.9 * times.size();
        String compass = decoder.seen[WitMotionDecoder.MAG] > 0 && options.magUnit() == null
                ? "; its compass is not used, as the stream does not give its scale (add --mag-unit counts:N)"
                : "";
        String description = "WitMotion " + (decoder.seen[WitMotionDecoder.SAMPLE] > 0 ? 20 : 11)
                + "-byte frames, gyro " + scales.gyro() + ", accelerometer " + scales.accel() + compass;
        return Optional.of(ReadingPlan.of(
                        "witmotion" + scales.identity(), description, out -> new WitMotionDecoder(scales, timed, out))
                .timed(
                        timed ? ReadingPlan.Clock.EXACT : ReadingPlan.Clock.NONE,
                        "in WitMotion's program set 100 Hz and 115200 baud")
                .with(Set.of(ReadingPlan.Trait.ZEROES_GYRO, ReadingPlan.Trait.DECLARES_RANGES), List.of()));
    }
}
