package dev.plumbline.input.framed;

import dev.plumbline.framing.Decoder;
import dev.plumbline.framing.MavlinkMessage;
import dev.plumbline.framing.MavlinkReader;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.Head;
import dev.plumbline.input.InputFormat;
import dev.plumbline.input.Problem;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Scales;
import dev.plumbline.input.Trial;
import dev.plumbline.support.Failure;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** An autopilot's telemetry as an input. The time stamps between a .tlog's frames are stepped over like any noise. */
public final class MavlinkFormat implements InputFormat {
    /** The finest first, for when two come about as often. */
    private static final List<MavlinkMessage> IMU_MESSAGES =
            List.of(MavlinkMessage.HIGHRES_IMU, MavlinkMessage.RAW_IMU, MavlinkMessage.SCALED_IMU);

    private static final Scales FLOATS =
            new Scales(Unit.SECONDS, Unit.RADIANS_PER_SECOND, Unit.METRES_PER_SECOND2, Unit.GAUSS, AxisMap.SAME);
    private static final Scales SCALED =
            new Scales(Unit.SECONDS, new Unit("mrad/s", 1e-3), Unit.MILLI_G, Unit.MILLIGAUSS, AxisMap.SAME);
    private static final int SAMPLES_TO_BE_SURE = 6;
    private static final int FRAMES_TO_GIVE_UP = 20;
    private static final String FASTER =
            "raise the IMU's stream rate (ArduPilot: MAVn_RAW_SENS 50, or SRn_RAW_SENS before 4.7; "
                    + "PX4: mavlink stream -d DEVICE -s HIGHRES_IMU -r 100, with the autopilot's name for the port)";

    @Override
    public String name() {
        return "mavlink";
    }

    @Override
    public Optional<ReadingPlan> recognise(Head head, ReadingOptions options) {
        Map<MavlinkMessage, Integer> counts = new EnumMap<>(MavlinkMessage.class);
        Map<MavlinkMessage, Integer> senders = new EnumMap<>(MavlinkMessage.class);
        head.feed(new MavlinkReader((message, sender, payload) -> {
            counts.merge(message, 1, Integer::sum);
            senders.putIfAbsent(message, sender);
        }));
        int most = IMU_MESSAGES.stream()
                .mapToInt(message -> counts.getOrDefault(message, 0))
                .max()
                .orElseThrow();
        if (most < (head.isLast() ? 1 : SAMPLES_TO_BE_SURE)) {
            int frames = counts.values().stream().mapToInt(count -> count).sum();
            if (most == 0 && (head.isLive() ? frames >= FRAMES_TO_GIVE_UP : head.isLast() && frames > 2)) {
                throw Failure.of(
                        "the MAVLink stream has no raw IMU messages, and Plumbline cannot use angles; " + FASTER);
            }
            return Optional.empty();
        }
        MavlinkMessage imu = IMU_MESSAGES.stream()
                .filter(m -> counts.getOrDefault(m, 0) >= 0.7 * most)
                .findFirst()
                .orElseThrow();
        int sender = senders.getOrDefault(imu, 0);
        Scales scales = options.over(imu == MavlinkMessage.HIGHRES_IMU ? FLOATS : SCALED);
        Function<DecoderOutput, Decoder> decoder = out -> new MavlinkDecoder(imu, sender, scales, out);

        // RAW_IMU is defined as counts, though ArduPilot sends it scaled.
        Trial trial = new Trial();
        head.feed(decoder.apply(trial));
        boolean unscaled = imu == MavlinkMessage.RAW_IMU
                && options.gyroUnit() == null
                && Math.abs(trial.medianForce() - 1.1) > 0.7;
        String description = "MAVLink " + imu + " from system " + (sender >> 8) + ", axes forward-right-down, gyro "
                + scales.gyro() + ", accelerometer " + scales.accel();
        Problem counted = new Problem(
                Set.of(Problem.Lack.ACCEL_UNIT, Problem.Lack.GYRO_UNIT),
                "its RAW_IMU is in counts; add --accel-unit counts:N --gyro-unit counts:N");
        return Optional.of(
                ReadingPlan.of("mavlink " + imu.id + " " + (sender >> 8) + scales.identity(), description, decoder)
                        .mounted(Mounting.FRD)
                        .timed(ReadingPlan.Clock.EXACT, FASTER)
                        .with(Set.of(), unscaled ? List.of(counted) : List.of()));
    }
}
