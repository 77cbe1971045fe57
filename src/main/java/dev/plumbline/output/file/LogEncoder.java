package dev.plumbline.output.file;

import dev.plumbline.geometry.Angle;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.input.Channel;
import dev.plumbline.support.Ascii;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the project's own log form, with the header before the first row. Events go on the next sample's row. */
public final class LogEncoder implements SampleEncoder {
    private final List<Channel> channels;
    private final Ascii text = new Ascii(512);
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();
    private final TrueHeading heading = new TrueHeading();
    private boolean started;

    public LogEncoder(List<Channel> channels) {
        this.channels = channels.stream()
                .filter(channel -> !Channel.QUATERNION.contains(channel))
                .toList();
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix) {
            fix.copyFrom(event);
        } else if (event instanceof AirData) {
            air.copyFrom(event);
        } else if (event instanceof Pressure) {
            pressure.copyFrom(event);
        } else if (event instanceof TrueHeading) {
            heading.copyFrom(event);
        }
    }

    @Override
    public ByteBuffer encode(ImuSample sample) {
        text.clear();
        if (!started) {
            started = true;
            text.add(channels.stream().map(Channel::word).collect(Collectors.joining(",", "", "\n")));
        }
        for (int i = 0; i < channels.size(); i++) {
            write(channels.get(i), sample);
            text.add(i + 1 < channels.size() ? ',' : '\n');
        }
        fix.at(Double.NaN);
        air.clear();
        pressure.clear();
        heading.clear();
        return ByteBuffer.wrap(text.bytes(), 0, text.length());
    }

    /** Each with decimals finer than one count of the chips at their narrowest range. */
    private void write(Channel channel, ImuSample s) {
        switch (channel) {
            case T -> text.seconds(s.time());
            case GX -> cell(s.gx(), 5);
            case GY -> cell(s.gy(), 5);
            case GZ -> cell(s.gz(), 5);
            case AX -> cell(s.ax(), 4);
            case AY -> cell(s.ay(), 4);
            case AZ -> cell(s.az(), 4);
            case MX -> cell(s.mx(), 2);
            case MY -> cell(s.my(), 2);
            case MZ -> cell(s.mz(), 2);
            case TEMPERATURE -> cell(s.temperature(), 2);
            case AIRSPEED -> cell(air.airspeed(), 2);
            case GROUND_SPEED -> cell(fix.groundSpeed(), 2);
            case VERTICAL_SPEED -> cell(fix.verticalSpeed(), 2);
            case LATITUDE -> cell(Math.toDegrees(fix.latitude()), 7);
            case LONGITUDE -> cell(Math.toDegrees(fix.longitude()), 7);
            case ALTITUDE -> cell(fix.altitude(), 2);
            case PRESSURE -> cell(pressure.pascals(), 2);
            case QW, QX, QY, QZ -> throw new IllegalStateException("a logged attitude is never written");
            case TRACK -> bearing(fix.track());
            case HEADING -> bearing(heading.radians());
        }
    }

    private void cell(double value, int decimals) {
        if (Double.isFinite(value)) {
            text.trimmed(value, decimals);
        }
    }

    private void bearing(double radians) {
        if (Double.isFinite(radians)) {
            text.scaled(Angle.roundedSteps(Math.toDegrees(radians), 100), 2);
        }
    }
}
