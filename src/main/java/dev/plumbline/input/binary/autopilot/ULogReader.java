package dev.plumbline.input.binary.autopilot;

import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.binary.ByteSource;
import dev.plumbline.input.binary.Damage;
import dev.plumbline.input.binary.LogFacts;
import dev.plumbline.input.binary.RecordReader;
import dev.plumbline.input.binary.Sequencer;
import dev.plumbline.input.binary.Vehicle;
import dev.plumbline.support.Failure;
import org.jspecify.annotations.Nullable;

/** Walks a ULog's messages. Each is a 16-bit length, a letter for its type, and that many bytes. */
public final class ULogReader implements RecordReader {
    /** The reader is null for a topic of no interest. */
    private record Subscription(
            ULogFormats.Layout layout, @Nullable Runnable reader) {}

    /** Where a data message's fields begin, after its header and its subscription's number. */
    static final int FIELDS = 5;

    private static final int FILE_HEADER = 16;
    private static final int HEADER = 3;
    private static final int FLAGS_SIZE = 40;
    private static final long DATA_APPENDED = 1;

    /** The eight bytes of a sync message, as one number. */
    private static final long SYNC = 0x12BB0C252013732FL;

    private static final String VEHICLE_KEY = "int32_t MAV_TYPE";

    private final ByteSource in;
    private final Damage damage;
    private final Px4Topics topics;
    private final ULogFormats formats = new ULogFormats();
    private final @Nullable Subscription[] subscriptions = new Subscription[1 << 16];

    /** Where data was appended, as after a crash. The message before each such place may be unfinished. */
    private final long[] appended = new long[3];

    private Vehicle vehicle = Vehicle.UNSTATED;

    public ULogReader(ByteSource in, Sequencer out, Damage damage) {
        this.in = in;
        this.damage = damage;
        topics = new Px4Topics(in, out);
        in.skip(FILE_HEADER);
    }

    @Override
    public boolean next() {
        if (!in.has(HEADER)) {
            if (in.has(1)) {
                damage.cut();
            }
            return false;
        }
        int size = in.u16(0);
        for (long place : appended) {
            if (place > in.position() && place < in.position() + HEADER + size) {
                return in.skip(place - in.position());
            }
        }
        if (!isBelievable(size)) {
            return damage.search(1) && in.skip(1);
        }
        if (!in.has(HEADER + size)) {
            damage.cut();
            return false;
        }
        damage.found();
        read(in.u8(2), size);
        return in.skip(HEADER + size);
    }

    /** Messages have no checksum. After damage, only one that can be checked against the declarations is believed. */
    private boolean isBelievable(int size) {
        int type = in.u8(2);
        if (type == 'D' && size >= 2 && in.has(FIELDS)) {
            Subscription to = subscriptions[in.u16(HEADER)];
            if (to != null) {
                return size - 2 >= to.layout.leastSize() && size - 2 <= to.layout.size();
            }
        }
        if (damage.isSearching()) {
            return type == 'S' && size == Long.BYTES && in.has(HEADER + size) && in.i64(HEADER) == SYNC;
        }
        // Noise has a capital letter there one time in ten, so the message after it must have one too.
        return isType(type) && size > 0 && (!in.has(2L * HEADER + size) || isFollowed(size));
    }

    private boolean isFollowed(int size) {
        long end = in.position() + HEADER + size;
        for (long place : appended) {
            if (place >= end && place < end + HEADER) {
                return true;
            }
        }
        return isType(in.u8(HEADER + size + 2));
    }

    private static boolean isType(int letter) {
        return letter >= 'A' && letter <= 'Z';
    }

    private void read(int type, int size) {
        if (type == 'D' && size >= 2) {
            Subscription to = subscriptions[in.u16(HEADER)];
            if (to != null && to.reader != null) {
                to.reader.run();
            }
        } else if (type == 'F') {
            formats.declare(in.text(HEADER, size));
        } else if (type == 'A' && size > 3) {
            String name = in.text(HEADER + 3, size - 3);
            subscriptions[in.u16(HEADER + 1)] = formats.layout(name)
                    .map(layout -> new Subscription(layout, topics.reader(name, in.u8(HEADER), layout)))
                    .orElse(null);
        } else if (type == 'P' && size == 1 + VEHICLE_KEY.length() + 4 && in.matches(HEADER + 1, VEHICLE_KEY)) {
            vehicle = vehicle((int) in.u32(HEADER + size - 4));
        } else if (type == 'O' && size >= 2) {
            damage.dropped(in.u16(HEADER) / 1e3);
        } else if (type == 'B' && size >= FLAGS_SIZE && in.position() == FILE_HEADER) {
            readFlags();
        }
    }

    private void readFlags() {
        long incompatible = in.i64(HEADER + 8);
        if ((incompatible & ~DATA_APPENDED) != 0) {
            throw Failure.of("it uses a feature of ULog that is newer than this reader; upgrade Plumbline, "
                    + "or convert it with pyulog's ulog2csv");
        }
        for (int i = 0; i < appended.length && incompatible == DATA_APPENDED; i++) {
            appended[i] = in.i64(HEADER + 16 + 8 * i);
        }
    }

    /** By MAVLink's MAV_TYPE. */
    private static Vehicle vehicle(int type) {
        return switch (type) {
            case 1 -> Vehicle.AEROPLANE;
            case 2, 3, 4, 13, 14, 15, 29 -> Vehicle.COPTER;
            case 10 -> Vehicle.ROVER;
            case 11 -> Vehicle.BOAT;
            case 12 -> Vehicle.SUBMARINE;
            case 19, 20, 21, 22, 23, 24, 25 -> Vehicle.VTOL;
            default -> Vehicle.UNSTATED;
        };
    }

    @Override
    public LogFacts facts() {
        return new LogFacts(
                "PX4 ULog",
                Mounting.FRD,
                Unit.GAUSS,
                vehicle,
                Px4Topics.PRIMARY,
                "log sensor_combined at its full rate (SDLOG_PROFILE)",
                "this PX4 log has no readings in sensor_combined or vehicle_imu; record with the default SDLOG_PROFILE");
    }
}
