package dev.plumbline.input.binary.autopilot;

import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.input.binary.Vehicle;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** What an ArduPilot log says of the vehicle and its set-up. */
final class Parameters {
    private static final Pattern WANTED = Pattern.compile(
            "INS_USE[23]?|AHRS_EKF_TYPE|EK[23]_IMU_MASK|EK3_PRIMARY|AHRS_TRIM_[XY]|Q_ENABLE|FRAME_CLASS");
    private static final Pattern FIRMWARE = Pattern.compile("(?:Ardu|APM:)(Plane|Copter|Rover|Sub) V\\d");
    private static final int MOST_IMUS = 3;
    private static final int FRAME_CLASS_BOAT = 2;

    /** Takes the autopilot's axes into the vehicle's. The logged attitude is the vehicle's, and the IMU the autopilot's. */
    final Quat trim = new Quat();

    private final Map<String, Double> values = new HashMap<>();
    private String firmware = "";

    void set(String name, double value) {
        if (WANTED.matcher(name).matches() && Double.isFinite(value)) {
            values.put(name, value);
            trim.setRotationVector(0, get("AHRS_TRIM_Y", 0), 0)
                    .multiply(new Quat().setRotationVector(get("AHRS_TRIM_X", 0), 0, 0));
        }
    }

    /** Takes any message for the pilot, since one of the first names the firmware. */
    void message(String text) {
        Matcher name = FIRMWARE.matcher(text);
        firmware = name.lookingAt() ? name.group(1) : firmware;
    }

    Vehicle vehicle() {
        return switch (firmware) {
            case "Plane" -> get("Q_ENABLE", 0) > 0 ? Vehicle.VTOL : Vehicle.AEROPLANE;
            case "Copter" -> Vehicle.COPTER;
            case "Rover" -> get("FRAME_CLASS", 0) == FRAME_CLASS_BOAT ? Vehicle.BOAT : Vehicle.ROVER;
            case "Sub" -> Vehicle.SUBMARINE;
            default -> Vehicle.UNSTATED;
        };
    }

    /** The instance that the autopilot's filter starts on. It runs a core for each IMU in its mask, in order. */
    int primaryImu() {
        int filter = (int) get("AHRS_EKF_TYPE", 0);
        int mask = (int) get("EK" + filter + "_IMU_MASK", -1);
        int[] cores = IntStream.range(0, MOST_IMUS)
                .filter(imu -> ((mask >> imu) & 1) != 0)
                .toArray();
        int core = filter == 3 ? (int) get("EK3_PRIMARY", 0) : 0;
        return IntStream.concat(Arrays.stream(cores).skip(Math.max(0, core)), IntStream.range(0, MOST_IMUS))
                .filter(imu -> get(imu == 0 ? "INS_USE" : "INS_USE" + (imu + 1), 1) != 0)
                .findFirst()
                .orElse(0);
    }

    private double get(String name, double otherwise) {
        return values.getOrDefault(name, otherwise);
    }
}
