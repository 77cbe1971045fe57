package dev.plumbline.fuzz;

import dev.plumbline.analysis.TrackFile;
import dev.plumbline.calibration.Profile;
import dev.plumbline.calibration.TomlFile;
import dev.plumbline.daemon.HttpSettings;
import dev.plumbline.device.Sources;
import dev.plumbline.device.serial.BaudSearch;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.geometry.EulerOrder;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.sensor.Corrector;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.imu.units.Unit;
import dev.plumbline.input.Columns;
import dev.plumbline.input.Origin;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.Logs;
import dev.plumbline.input.gnss.GnssDecoder;
import dev.plumbline.input.gnss.GpsdDecoder;
import dev.plumbline.input.text.LineSplitter;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.output.DisplayFormats;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.TargetSettings;
import dev.plumbline.output.display.ForeFlightAnnouncement;
import dev.plumbline.pipeline.Pipeline;
import dev.plumbline.pipeline.PipelineSettings;
import dev.plumbline.recording.LearnedFile;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Sent;
import io.dronefleet.mavlink.protocol.MavlinkPacket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** Jazzer's target: the first byte of an input picks a parser, and the rest is fed to it. Only a {@link Failure} may escape. */
public final class Parsers {
    /** Where a format has checksums, they are put right here, or the fuzzer would never get past them. */
    enum Parser {
        LOG,
        LIVE,
        WIRE_BODIES,
        MAVLINK_FRAMES,
        RECEIVER,
        RECORDS,
        SETTINGS,
        FLAGS,
        DISPLAY_REPLIES,
        REFERENCE
    }

    private static final Path FILE = Path.of(System.getProperty("fuzz.folder", "."), "input.log");

    /** Cuts an input into the pieces that each get a checksum. */
    static final String CUT = "\u00ff\u00fe\u00fd";

    private Parsers() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        if (input.length == 0) {
            return;
        }
        byte[] bytes = Arrays.copyOfRange(input, 1, input.length);
        try {
            switch (Parser.values()[Byte.toUnsignedInt(input[0]) % Parser.values().length]) {
                case LOG -> replay(bytes);
                case LIVE -> live(bytes);
                case WIRE_BODIES -> live(wire(bytes));
                case MAVLINK_FRAMES -> live(mavlink(bytes));
                case RECEIVER -> receiver(bytes);
                case RECORDS -> replay(recording(bytes));
                case SETTINGS -> settings(new String(bytes, StandardCharsets.UTF_8));
                case FLAGS -> flags(new String(bytes, StandardCharsets.UTF_8));
                case DISPLAY_REPLIES -> replies(bytes);
                case REFERENCE ->
                    TrackFile.read(Log.file(Files.write(FILE, bytes).toString()), Reporting.AVIATION, Notices.NONE);
            }
        } catch (Failure refusal) {
            // The right answer to nearly every input.
        }
    }

    /** Hostile values must get through the encoders too. */
    private static AttitudeSink displays() {
        List<DisplayEncoder> encoders = DisplayFormats.ALL.stream()
                .map(format -> Sent.encoder(format.name() + "://h"))
                .toList();
        AtomicInteger count = new AtomicInteger();
        return estimate -> {
            if (count.incrementAndGet() % 16 == 0) {
                for (DisplayEncoder encoder : encoders) {
                    encoder.heartbeat(estimate, (bytes, length) -> {});
                    encoder.attitude(estimate, (bytes, length) -> {});
                }
            }
        };
    }

    private static void replay(byte[] bytes) throws IOException {
        Log log = Logs.one(List.of(Files.write(FILE, bytes).toString()));
        Replay.run(log, PipelineSettings.DEFAULTS, new Tally(), Notices.NONE, displays(), null, done -> true);
    }

    private static void live(byte[] bytes) {
        Pipeline pipeline = new Pipeline(PipelineSettings.DEFAULTS, Origin.LIVE, new Tally(), Notices.NONE, displays());
        try {
            for (int at = 0; at < bytes.length; at += 500) {
                byte[] piece = Arrays.copyOfRange(bytes, at, Math.min(bytes.length, at + 500));
                pipeline.accept(piece, piece.length, at / 5000.0);
            }
            pipeline.finish();
        } catch (Failure failure) {
            throw new AssertionError("no bytes may end a daemon", failure);
        }
    }

    private static List<byte[]> pieces(byte[] bytes) {
        return Stream.of(new String(bytes, StandardCharsets.ISO_8859_1).split(CUT, -1))
                .filter(piece -> !piece.isEmpty())
                .map(piece -> piece.getBytes(StandardCharsets.ISO_8859_1))
                .toList();
    }

    private static int crc32(byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private static byte[] wire(byte[] bytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] body : pieces(bytes)) {
            ByteBuffer whole = ByteBuffer.allocate(body.length + 4).order(ByteOrder.LITTLE_ENDIAN);
            whole.put(body).putInt(crc32(body, body.length));
            for (String run : new String(whole.array(), StandardCharsets.ISO_8859_1).split("\0", -1)) {
                out.write(run.length() + 1);
                out.writeBytes(run.getBytes(StandardCharsets.ISO_8859_1));
            }
            out.write(0);
        }
        return out.toByteArray();
    }

    /** Each piece is the seed of a checksum, a message's number and its payload. */
    private static byte[] mavlink(byte[] bytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (byte[] piece : pieces(bytes)) {
            if (piece.length >= 2 && piece.length <= 257) {
                byte[] payload = Arrays.copyOfRange(piece, 2, piece.length);
                out.writeBytes(MavlinkPacket.createUnsignedMavlink2Packet(
                                0, 1, 1, Byte.toUnsignedInt(piece[1]), Byte.toUnsignedInt(piece[0]), payload)
                        .getRawBytes());
            }
        }
        return out.toByteArray();
    }

    /** Each piece is a record's kind and its payload. */
    private static byte[] recording(byte[] bytes) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes("PLUMBREC\1".getBytes(StandardCharsets.US_ASCII));
        for (byte[] piece : pieces(bytes)) {
            ByteBuffer record = ByteBuffer.allocate(piece.length + 8);
            record.put(piece[0]).putInt(piece.length - 1).put(piece, 1, piece.length - 1);
            out.writeBytes(
                    record.putInt(crc32(record.array(), record.position())).array());
        }
        return out.toByteArray();
    }

    private static void receiver(byte[] bytes) {
        Tracker tracker = new Tracker(EstimatorSettings.defaults().withFilter(Filter.CLASSIC));
        EventSink taker = fix -> tracker.accept(fix.time(0));
        byte[] sentences = new String(bytes, StandardCharsets.ISO_8859_1)
                .lines()
                .map(body -> Words.format("$%s*%02X\n", body, body.chars().reduce(0, (a, b) -> a ^ b)))
                .collect(Collectors.joining())
                .getBytes(StandardCharsets.ISO_8859_1);
        new LineSplitter(new GnssDecoder(taker)).accept(sentences, 0, sentences.length);
        new LineSplitter(new GnssDecoder(taker)).accept(bytes, 0, bytes.length);
        new LineSplitter(new GpsdDecoder(taker)).accept(bytes, 0, bytes.length);
    }

    private static void settings(String text) {
        TomlFile file = new TomlFile("settings", text);
        if (text.contains("gyro_bias")) {
            LearnedFile.toml(LearnedFile.of(file));
        } else {
            new Corrector(Profile.of(file).calibration()).correct(new ImuSample().at(0));
        }
    }

    private static void flags(String text) {
        Sources.Serial serial = new Sources.Serial(BaudSearch.FOR_BOARDS);
        List<Consumer<String>> parsers = List.of(
                TargetSettings::parse,
                HttpSettings::parse,
                Columns::parse,
                AxisMap::parse,
                Mounting::parse,
                EulerOrder::parse,
                Unit::gyro,
                words -> Unit.parseSpeed(words, 1, 400),
                // Making a source opens nothing.
                words -> Sources.board(words, serial),
                words -> Sources.receiver(words, serial));
        for (Consumer<String> parser : parsers) {
            try {
                parser.accept(text);
            } catch (IllegalArgumentException | Failure refusal) {
                // The command line words both as a wrong call.
            }
        }
    }

    private static void replies(byte[] bytes) {
        ForeFlightAnnouncement.port(bytes, bytes.length);
        byte[] frames = mavlink(bytes);
        Sent.encoder("mavlink://h").answer(frames, frames.length, (reply, length) -> {});
    }
}
