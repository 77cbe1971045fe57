package dev.plumbline.input.framed;

import dev.plumbline.framing.Decoder;
import dev.plumbline.framing.FixTypes;
import dev.plumbline.framing.MavlinkMessage;
import dev.plumbline.framing.MavlinkReader;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.units.StandardAtmosphere;
import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.InputFault;
import dev.plumbline.input.SampleState;
import dev.plumbline.input.Scales;
import dev.plumbline.input.WrappingCounter;
import dev.plumbline.support.StateTransfer;
import java.nio.ByteBuffer;

/** Samples from one IMU message of one sender, with that system's GPS, airspeed and pressure as events. */
final class MavlinkDecoder implements Decoder, MavlinkReader.Listener {
    private static final int UNKNOWN = 0xFFFF;
    private static final int FIX_2D = 2;
    private static final int DIFFERENTIAL_PRESSURE = 0x10;
    private static final int MAG_UPDATED = 0x1C0;
    private static final int PRESSURE_UPDATED = 0x200;
    private static final double MOST_HECTOPASCALS = 2000;

    /** In Unix seconds. A smaller time counts from boot. */
    private static final double YEAR_2001 = 1e9;

    private static final int INERTIAL_UPDATED = 0x3F;

    private final MavlinkReader frames = new MavlinkReader(this);
    private final MavlinkMessage imu;
    private final int imuSender;
    private final Scales scales;
    private final DecoderOutput out;
    private final ImuSample sample = new ImuSample();
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final Pressure pressure = new Pressure();
    private final WrappingCounter millis = new WrappingCounter(1000, 60, 0x1p32);
    private int instance = -1;
    private boolean hasReceiver;
    private boolean hasBarometer;
    private boolean lacksPitot;
    private double lastPascals = Double.NaN;
    private double lastGroundSpeed = Double.NaN;

    MavlinkDecoder(MavlinkMessage imu, int imuSender, Scales scales, DecoderOutput out) {
        this.imu = imu;
        this.imuSender = imuSender;
        this.scales = scales;
        this.out = out;
    }

    @Override
    public void accept(byte[] bytes, int offset, int length) {
        frames.accept(bytes, offset, length);
    }

    @Override
    public void skipAhead() {
        frames.skipAhead();
        sample.at(Double.NaN);
    }

    @Override
    public void finish() {
        frames.finish();
    }

    @Override
    public void onDamage() {
        if (out.count(InputFault.BAD_FRAME, 1)) {
            out.say("skipped a damaged frame; if there are many, check the link and the baud rate");
        }
    }

    @Override
    public void onMessage(MavlinkMessage message, int sender, ByteBuffer p) {
        if (sender >> 8 != imuSender >> 8) {
            return;
        }
        if (message == imu && sender == imuSender) {
            readImu(p);
        } else if (message == MavlinkMessage.SYS_STATUS && sender == imuSender && p.getInt(0) != 0) {
            lacksPitot = (p.getInt(0) & p.getInt(8) & DIFFERENTIAL_PRESSURE) == 0;
        } else if (message == MavlinkMessage.VFR_HUD) {
            readAirspeed(p.getFloat(0), p.getFloat(8));
        } else if (message == MavlinkMessage.GPS_RAW_INT) {
            readReceiver(p);
        } else if (message == MavlinkMessage.GLOBAL_POSITION_INT && p.getLong(4) != 0) {
            readEstimate(p);
        } else if (message == MavlinkMessage.SYSTEM_TIME && p.getLong(0) / 1e6 > YEAR_2001) {
            out.accept(fix.at(Double.NaN).utc(p.getLong(0) / 1e6));
        } else if (message == MavlinkMessage.SCALED_PRESSURE) {
            hasBarometer = true;
            readPressure(p.getFloat(4));
        }
    }

    /** It is indicated airspeed. With no healthy pitot, ArduPilot sends the receiver's ground speed in its place. */
    private void readAirspeed(double indicated, double altitude) {
        double pascals = Double.isNaN(lastPascals)
                ? StandardAtmosphere.pascals(Double.isNaN(altitude) ? 0 : altitude)
                : lastPascals;
        if (!Double.isNaN(indicated)
                && !lacksPitot
                && !(Math.abs(indicated - lastGroundSpeed) < 0.011 && indicated > 0)) {
            out.accept(air.set(Double.NaN, indicated * StandardAtmosphere.trueOverEquivalent(pascals)));
        }
    }

    private void readReceiver(ByteBuffer p) {
        hasReceiver = true;
        int kind = p.get(28);
        if (kind < FIX_2D) {
            return;
        }
        readPosition(p, 8);
        lastGroundSpeed = hundredths(p, 24);
        int satellites = Byte.toUnsignedInt(p.get(29));
        out.accept(fix.groundSpeed(hundredths(p, 24))
                .track(Math.toRadians(hundredths(p, 26)))
                .utc(p.getLong(0) / 1e6 > YEAR_2001 ? p.getLong(0) / 1e6 : Double.NaN)
                .quality(FixTypes.quality(kind))
                .satellites(satellites == 255 ? Double.NaN : satellites)
                .hdop(hundredths(p, 20)));
    }

    /** The autopilot's own estimate, second best to the receiver's but for the climb; at position zero it has none. */
    private void readEstimate(ByteBuffer p) {
        fix.at(Double.NaN);
        if (!hasReceiver) {
            readPosition(p, 4);
            double north = p.getShort(20) / 100.0;
            double east = p.getShort(22) / 100.0;
            fix.groundSpeed(Math.sqrt(north * north + east * east)).track(StrictMath.atan2(east, north));
        }
        out.accept(fix.verticalSpeed(-p.getShort(24) / 100.0));
    }

    private void readPosition(ByteBuffer p, int at) {
        fix.at(Double.NaN)
                .position(Math.toRadians(p.getInt(at) / 1e7), Math.toRadians(p.getInt(at + 4) / 1e7))
                .altitude(p.getInt(at + 8) / 1e3);
    }

    /** It should be in hPa, but some releases of PX4 send pascals. */
    private void readPressure(float value) {
        if (value > 0) {
            lastPascals = value > MOST_HECTOPASCALS ? value : 100.0 * value;
            out.accept(pressure.set(Double.NaN, lastPascals));
        }
    }

    private static double hundredths(ByteBuffer p, int at) {
        int value = Short.toUnsignedInt(p.getShort(at));
        return value == UNKNOWN ? Double.NaN : value / 100.0;
    }

    private void readImu(ByteBuffer p) {
        int id = imu == MavlinkMessage.SCALED_IMU
                ? 0
                : Byte.toUnsignedInt(p.get(imu == MavlinkMessage.RAW_IMU ? 26 : 62));
        instance = instance < 0 ? id : instance;
        if (id != instance) {
            return;
        }
        if (imu == MavlinkMessage.HIGHRES_IMU) {
            int updated = p.getShort(60);
            if ((updated & MAG_UPDATED) != 0 || updated == 0) {
                scales.mag(sample, p.getFloat(32), p.getFloat(36), p.getFloat(40));
            }
            if ((updated & PRESSURE_UPDATED) != 0 && !hasBarometer) {
                readPressure(p.getFloat(44));
            }
            if ((updated & INERTIAL_UPDATED) == 0 && updated != 0) {
                return;
            }
            scales.accel(sample, p.getFloat(8), p.getFloat(12), p.getFloat(16));
            scales.gyro(sample, p.getFloat(20), p.getFloat(24), p.getFloat(28));
            sample.temperature(p.getFloat(56) == 0 ? Double.NaN : p.getFloat(56));
        } else {
            int at = imu == MavlinkMessage.RAW_IMU ? 8 : 4;
            scales.accel(sample, p.getShort(at), p.getShort(at + 2), p.getShort(at + 4));
            scales.gyro(sample, p.getShort(at + 6), p.getShort(at + 8), p.getShort(at + 10));
            scales.mag(sample, p.getShort(at + 12), p.getShort(at + 14), p.getShort(at + 16));
            short hundredths = p.getShort(imu == MavlinkMessage.RAW_IMU ? 27 : 22);
            sample.temperature(hundredths == 0 ? Double.NaN : hundredths / 100.0);
        }
        sample.time(
                imu == MavlinkMessage.SCALED_IMU
                        ? millis.extend((double) Integer.toUnsignedLong(p.getInt(0))) / 1e3
                        : p.getLong(0) / 1e6);
        out.sample(sample);
        sample.at(Double.NaN);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("frames", frames);
        SampleState.transfer(state, sample);
        state.part("millis", millis);
        instance = state.value("instance", instance);
        hasReceiver = state.value("has receiver", hasReceiver);
        hasBarometer = state.value("has barometer", hasBarometer);
        lacksPitot = state.value("lacks pitot", lacksPitot);
        lastPascals = state.value("last pascals", lastPascals);
        lastGroundSpeed = state.value("last ground speed", lastGroundSpeed);
    }
}
