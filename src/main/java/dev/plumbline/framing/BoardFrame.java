package dev.plumbline.framing;

import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.support.Words;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/**
 * The periodic frame that lets a host join in mid-stream: which chip, and what its counts mean.
 *
 * @param setup changes whenever a scale does; each sample names the setup that it was taken with
 * @param state 0 when the sensor works; any other number is a reason why it does not
 * @param magCounts per µT; 0 with no magnetometer
 * @param temperatureCounts per °C; 0 with no thermometer
 * @param chipsClock whether the samples' times are counted at the sensor chip's own pace
 */
public record BoardFrame(
        int setup,
        int state,
        long serial,
        float hertz,
        float gyroCounts,
        float accelCounts,
        float magCounts,
        float temperatureCounts,
        float temperatureAtZero,
        String chip,
        boolean chipsClock,
        boolean separateCompass) {

    /** A chip at ±2000°/s and ±16 g. */
    public static BoardFrame widest(Chip chip, double hertz) {
        return new BoardFrame(
                0,
                0,
                0,
                (float) hertz,
                16.4f,
                2048,
                chip.hasCompass() ? 1 / 0.15f : 0,
                333.87f,
                21,
                chip.name(),
                false,
                false);
    }

    /** Reads from just after the header byte. */
    public static BoardFrame read(ByteBuffer body) {
        return new BoardFrame(
                Byte.toUnsignedInt(body.get()),
                Byte.toUnsignedInt(body.get()),
                Integer.toUnsignedLong(body.getInt()),
                body.getFloat(),
                body.getFloat(),
                body.getFloat(),
                body.getFloat(),
                body.getFloat(),
                body.getFloat(),
                new String(
                                body.array(),
                                body.arrayOffset() + body.position(),
                                Wire.CHIP_NAME_LENGTH,
                                StandardCharsets.US_ASCII)
                        .replaceAll("(?s)\0.*", "")
                        .replaceAll("[^ -~]", "?"),
                hasFlag(body, Wire.CHIPS_CLOCK),
                hasFlag(body, Wire.SEPARATE_COMPASS));
    }

    private static boolean hasFlag(ByteBuffer body, int flag) {
        return body.limit() > Wire.BOARD_LENGTH && (body.get(Wire.BOARD_LENGTH) & flag) != 0;
    }

    void write(ByteBuffer body) {
        body.put(Wire.header(Wire.BOARD)).put((byte) setup).put((byte) state).putInt((int) serial);
        body.putFloat(hertz).putFloat(gyroCounts).putFloat(accelCounts).putFloat(magCounts);
        body.putFloat(temperatureCounts).putFloat(temperatureAtZero);
        for (int i = 0; i < Wire.CHIP_NAME_LENGTH; i++) {
            body.put(i < chip.length() ? (byte) chip.charAt(i) : 0);
        }
        if (chipsClock || separateCompass) {
            body.put((byte) ((chipsClock ? Wire.CHIPS_CLOCK : 0) | (separateCompass ? Wire.SEPARATE_COMPASS : 0)));
        }
    }

    public boolean hasScales() {
        return gyroCounts > 0 && accelCounts > 0 && Float.isFinite(gyroCounts + accelCounts + magCounts);
    }

    public String describe() {
        if (state != 0) {
            return describeFailure();
        }
        if (!hasScales()) {
            return "the board's frame gives no usable scales; its firmware must send counts per deg/s and per g";
        }
        return Words.format(
                        "the board is %s at %.0f Hz, ranges %.0f deg/s and %.0f g, %s",
                        chip,
                        hertz,
                        32768 / gyroCounts,
                        32768 / accelCounts,
                        magCounts > 0 ? "with a magnetometer" : "no magnetometer")
                + (magCounts == 0 && Chip.find(chip).filter(Chip::hasCompass).isPresent()
                        ? "; "
                                + "that chip should have one, but none answers, so there is no compass heading; many such boards are fakes"
                        : "");
    }

    private String describeFailure() {
        return switch (state) {
            case 1 -> "the board finds no sensor; check its power, SDA and SCL wires";
            case 2 -> "the board cannot talk to its sensor; check the SDA and SCL wires and their pull-ups";
            case 3 -> "the board's sensor " + Chip.unknownIdentity(chip);
            case 4 -> "the board's sensor, " + chip + ", does not read 1 g; " + Chip.WRONG_SCALE_CURE;
            default ->
                "the board reports a failure that this release does not know, state " + state
                        + "; see its firmware's manual, or upgrade Plumbline";
        };
    }
}
