package dev.plumbline.output;

import dev.plumbline.output.DisplayFormat.Trait;
import dev.plumbline.output.display.FlightGearEncoder;
import dev.plumbline.output.display.Gdl90Encoder;
import dev.plumbline.output.display.JsonEncoder;
import dev.plumbline.output.display.MavlinkEncoder;
import dev.plumbline.output.display.NmeaEncoder;
import dev.plumbline.output.display.OpentrackEncoder;
import dev.plumbline.output.display.SignalKEncoder;
import dev.plumbline.output.display.XattEncoder;
import dev.plumbline.output.display.XcsoarEncoder;
import dev.plumbline.support.Words;
import java.util.List;
import java.util.Set;

/** Every format that {@code --udp} can send. */
public final class DisplayFormats {
    private static final Set<Trait> MARKS_ALL = Set.of(Trait.MARKS_FAILURE, Trait.LEAVES_OUT_HEADING);

    public static final List<DisplayFormat> ALL = List.of(
            new DisplayFormat(
                    "json",
                    9870,
                    DisplayFormat.EVERY_SAMPLE,
                    "one JSON object",
                    Set.of(Trait.MARKS_FAILURE, Trait.LABELS_HEADING),
                    Set.of(DisplayFormat.MAGNETIC),
                    options -> new JsonEncoder(options.reporting())),
            new DisplayFormat(
                    "gdl90",
                    4000,
                    20,
                    "heartbeats, ForeFlight ID and AHRS, Stratux AHRS, and ownship with a fix",
                    MARKS_ALL,
                    Set.of(Gdl90Encoder.ATTITUDE_ONLY, Gdl90Encoder.ELLIPSOID, DisplayFormat.MAGNETIC),
                    Gdl90Encoder::new),
            new DisplayFormat(
                    "mavlink",
                    14_550,
                    25,
                    "HEARTBEAT and ATTITUDE, and position and VFR_HUD when known",
                    Set.of(),
                    Set.of(MavlinkEncoder.QUATERNION),
                    MavlinkEncoder::new),
            new DisplayFormat(
                    "flightgear",
                    5500,
                    30,
                    "roll, pitch, heading",
                    Set.of(),
                    Set.of(),
                    options -> new FlightGearEncoder()),
            new DisplayFormat(
                    "xatt",
                    49_002,
                    10,
                    "XATT, and XGPS with a fix",
                    Set.of(),
                    Set.of(XattEncoder.PADDED),
                    XattEncoder::new),
            new DisplayFormat(
                    "nmea",
                    10_110,
                    10,
                    "HDT, HDM, HDG, ROT, XDR, PASHR",
                    MARKS_ALL,
                    Set.of(NmeaEncoder.HEAVE_DOWN),
                    NmeaEncoder::new),
            new DisplayFormat(
                    "signalk",
                    4123,
                    10,
                    "deltas of attitude, headings, rate of turn, heave and status",
                    MARKS_ALL,
                    Set.of(),
                    options -> new SignalKEncoder()),
            new DisplayFormat(
                    "xcsoar",
                    4353,
                    10,
                    "PLARA and PLARV for the Larus driver; RPYL and APENV1 for the Levil driver",
                    Set.of(Trait.NEEDS_TRUE_HEADING),
                    Set.of(),
                    options -> new XcsoarEncoder()),
            new DisplayFormat(
                    "opentrack", 4242, 100, "yaw, pitch, roll", Set.of(), Set.of(), options -> new OpentrackEncoder()));

    private DisplayFormats() {}

    public static DisplayFormat named(String name) {
        return Words.choose(ALL, DisplayFormat::name, name);
    }
}
