package dev.plumbline.protocol.text;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.Columns;
import dev.plumbline.protocol.DecoderOutput;
import dev.plumbline.protocol.Fault;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Reads rows of comma-separated numbers in place. */
final class CsvDecoder implements LineSplitter.Listener {
    private final DecoderOutput out;
    private final List<Columns.Column> cells;
    private final boolean timed;
    private final double timeFactor;
    private final double gyroFactor;
    private final double accelFactor;
    private final double magFactor;
    private final AxisMap magAxes;
    private final double[] values = new double[Channel.ALL.size()];
    private final Vec3 mag = new Vec3();
    private final ImuSample sample = new ImuSample();
    private boolean started;

    CsvDecoder(Columns columns, ReadingOptions options, DecoderOutput out) {
        this.out = out;
        cells = columns.cells();
        timed = columns.has(Channel.T);
        timeFactor =
                Objects.requireNonNullElse(options.timeUnit(), Unit.SECONDS).factor();
        gyroFactor = Objects.requireNonNullElse(options.gyroUnit(), Unit.RADIANS_PER_SECOND)
                .factor();
        accelFactor = Objects.requireNonNullElse(options.accelUnit(), Unit.METRES_PER_SECOND2)
                .factor();
        magFactor =
                Objects.requireNonNullElse(options.magUnit(), Unit.MICROTESLA).factor();
        magAxes = Objects.requireNonNullElse(options.magAxes(), AxisMap.SAME);
    }

    @Override
    public void onLine(byte[] bytes, int start, int end, long number) {
        if (start == end || bytes[start] == '#') {
            return;
        }
        if (split(bytes, start, end) && (!timed || Double.isFinite(value(Channel.T)))) {
            started = true;
            deliver();
        } else if (started && out.count(Fault.MALFORMED_ROW, 1)) {
            out.say("skipped line " + number + ", which is not " + cells.size() + " numbers: "
                    + Words.quote(new String(bytes, start, end - start, StandardCharsets.UTF_8)));
        }
    }

    @Override
    public void onTooLong(long number) {
        if (out.count(Fault.MALFORMED_ROW, 1)) {
            out.say("skipped line " + number + ", which is longer than " + LineSplitter.LONGEST_LINE + " bytes");
        }
    }

    private boolean split(byte[] bytes, int start, int end) {
        Arrays.fill(values, Double.NaN);
        int at = start;
        for (int i = 0; i < cells.size(); i++) {
            if (at > end) {
                return false;
            }
            int from = at;
            while (at < end && bytes[at] != ',') {
                at++;
            }
            Channel channel = cells.get(i).channel();
            if (channel != null && at > from) {
                try {
                    double value = JavaDoubleParser.parseDouble(bytes, from, at - from);
                    values[channel.ordinal()] = cells.get(i).flipped() ? -value : value;
                } catch (NumberFormatException e) {
                    return false;
                }
            }
            at++;
        }
        return at >= end;
    }

    private void deliver() {
        magAxes.apply(
                mag.set(value(Channel.MX), value(Channel.MY), value(Channel.MZ)).scale(magFactor));
        out.sample(sample.at(value(Channel.T) * timeFactor)
                .gyro(value(Channel.GX) * gyroFactor, value(Channel.GY) * gyroFactor, value(Channel.GZ) * gyroFactor)
                .accel(
                        value(Channel.AX) * accelFactor,
                        value(Channel.AY) * accelFactor,
                        value(Channel.AZ) * accelFactor)
                .mag(mag.x, mag.y, mag.z)
                .temperature(value(Channel.TEMPERATURE))
                .airspeed(value(Channel.AIRSPEED))
                .groundSpeed(value(Channel.GROUND_SPEED))
                .track(Math.toRadians(value(Channel.TRACK))));
    }

    private double value(Channel channel) {
        return values[channel.ordinal()];
    }
}
