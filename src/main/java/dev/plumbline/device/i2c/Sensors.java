package dev.plumbline.device.i2c;

import dev.plumbline.framing.BoardFrame;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The chips on one bus, with what outlasts a failure of theirs. Making one opens and loads nothing. */
public final class Sensors {
    private static final long GYRO_START_MILLIS = 100;

    private final String busName;

    /** Time runs on through a failure, so that the estimator sees a gap and keeps what it knows. */
    private final SampleClock clock = new SampleClock();

    private final Rate rate;
    private final Pitot pitot = new Pitot();

    /** By the chip's name. A scale is checked once, since a later start may come in the middle of a steep turn. */
    private final Map<String, Imu.Nameplate> checked = new HashMap<>();

    public Sensors(String busName) {
        this.busName = busName;
        rate = new Rate(busName);
    }

    /** Finds, resets and starts them, which takes about 0.2 s. Throws a {@link Failure} with the cause and the cure. */
    public Sampler start(Notices notices) {
        Bus bus = Bus.open(busName);
        try {
            return start(bus, notices);
        } catch (RuntimeException e) {
            bus.close();
            throw e;
        }
    }

    private Sampler start(Bus bus, Notices notices) {
        Imu imu = Probe.find(bus);
        List<String> remarks = new ArrayList<>();
        if (!imu.wake() || !imu.configure(rate.choose(imu, remarks::add))) {
            throw Failure.of(
                    bus.isBroken()
                            ? bus.trouble()
                            : "the sensor at " + imu.device() + " on " + busName
                                    + " does not take its settings; check its power, and keep the wires short");
        }
        Device.settle(GYRO_START_MILLIS);
        Imu.Nameplate chip = checked.computeIfAbsent(imu.nameplate().name(), name -> {
            imu.checkScale();
            return imu.nameplate();
        });
        // A compass on a board of its own was fitted to be used.
        Optional<Magnetometer> compass =
                Qmc5883l.find(bus).or(() -> Lis3mdl.find(bus)).or(imu::compass);
        Optional<Barometer> barometer = Optional.ofNullable(Barometer.start(bus, notices));
        Optional<Ms4525> airspeed = Ms4525.find(bus);
        if (airspeed.isPresent() && barometer.isEmpty()) {
            remarks.add("the pitot is not used, as true airspeed needs a barometer too; add a BMP280");
        }
        notices.say("opened " + busName + ": " + chip.name() + " at " + imu.device()
                + Stream.of(compass.filter(Magnetometer::isSeparate), barometer, airspeed)
                        .flatMap(Optional::stream)
                        .map(other -> ", " + other)
                        .collect(Collectors.joining()));
        remarks.forEach(notices::say);
        BoardFrame board = new BoardFrame(
                0,
                0,
                0,
                (float) rate.hertz(),
                chip.gyroCounts(),
                chip.accelCounts(),
                compass.map(Magnetometer::countsPerMicrotesla).orElse(0f),
                chip.temperatureCounts(),
                chip.temperatureAtZero(),
                chip.name(),
                true,
                compass.filter(Magnetometer::isSeparate).isPresent());
        AirSensors air = barometer
                .map(found -> new AirSensors(found, airspeed.orElse(null), pitot, notices))
                .orElse(null);
        return new Sampler(bus, board, new Fifo(imu, rate, clock), clock, compass.orElse(null), air, notices);
    }
}
