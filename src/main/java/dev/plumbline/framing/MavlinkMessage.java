package dev.plumbline.framing;

import org.jspecify.annotations.Nullable;

/** The messages that Plumbline knows, each with the seed of its checksum. Others cannot be checked. */
public enum MavlinkMessage {
    HEARTBEAT(0, 50),
    SYS_STATUS(1, 124),
    SYSTEM_TIME(2, 137),
    PARAM_REQUEST_READ(20, 214),
    PARAM_REQUEST_LIST(21, 159),
    PARAM_VALUE(22, 220),
    PARAM_SET(23, 168),
    GPS_RAW_INT(24, 24),
    SCALED_IMU(26, 170),
    RAW_IMU(27, 144),
    SCALED_PRESSURE(29, 115),
    ATTITUDE(30, 39),
    ATTITUDE_QUATERNION(31, 246),
    GLOBAL_POSITION_INT(33, 104),
    MISSION_REQUEST_LIST(43, 132),
    MISSION_COUNT(44, 221),
    VFR_HUD(74, 20),
    COMMAND_INT(75, 158),
    COMMAND_LONG(76, 152),
    COMMAND_ACK(77, 143),
    HIGHRES_IMU(105, 93),
    STATUSTEXT(253, 83);

    private static final @Nullable MavlinkMessage[] BY_ID = new MavlinkMessage[256];

    static {
        for (MavlinkMessage message : values()) {
            BY_ID[message.id] = message;
        }
    }

    public final int id;
    private final int crcExtra;

    MavlinkMessage(int id, int crcExtra) {
        this.id = id;
        this.crcExtra = crcExtra;
    }

    static @Nullable MavlinkMessage withId(int id) {
        return id < BY_ID.length ? BY_ID[id] : null;
    }

    /** CRC-16/MCRF4XX of the bytes from {@code start} up to {@code end}, and then of this message's seed. */
    int checksum(byte[] bytes, int start, int end) {
        int crc = 0xFFFF;
        for (int i = start; i <= end; i++) {
            crc ^= i < end ? Byte.toUnsignedInt(bytes[i]) : crcExtra;
            for (int bit = 0; bit < 8; bit++) {
                crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0x8408 : 0);
            }
        }
        return crc;
    }
}
