package dev.plumbline.fuzz;

import dev.plumbline.framing.RecordFile;
import dev.plumbline.fuzz.Parsers.Parser;
import dev.plumbline.input.binary.LargeLog;
import io.dronefleet.mavlink.annotations.MavlinkMessageInfo;
import io.dronefleet.mavlink.common.CommonDialect;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Good inputs for the fuzzer to start from, all made by this project. */
final class Seeds {
    private static final int LONGEST = 6000;
    private static final Path DATA = Path.of("test-data");

    private final Path folder;
    private int count;

    private Seeds(Path folder) {
        this.folder = folder;
    }

    static void write(Path folder) throws IOException {
        Seeds seeds = new Seeds(Files.createDirectories(folder));
        try (Stream<Path> boards = Files.list(DATA.resolve("boards"))) {
            for (Path board : boards.sorted().toList()) {
                seeds.add(Parser.LOG, board);
                seeds.add(Parser.LIVE, board);
            }
        }
        seeds.add(Parser.LOG, DATA.resolve("flight.csv"));
        seeds.add(Parser.LOG, DATA.resolve("wire-v1.bin"));
        seeds.add(Parser.REFERENCE, DATA.resolve("hand.expected.csv"));
        for (String name : List.of("profile-v1.toml", "learned-v1.state.toml", "learned-v2.state.toml")) {
            seeds.add(Parser.SETTINGS, DATA.resolve(name));
        }
        for (LargeLog simulated : LargeLog.values()) {
            seeds.add(Parser.LOG, text(simulated.bytes(20)));
        }
        seeds.addFrames();
        seeds.addRecords();
        seeds.add(Parser.RECEIVER, """
                GNRMC,123519.00,A,4730.0000,N,12215.0000,W,48.6,270.0,150326,15.0,E,A
                GNGGA,123519.00,4730.0000,N,12215.0000,W,1,10,0.9,100.0,M,-17.0,M,,
                GNVTG,270.0,T,255.0,M,48.6,N,90.0,K,A
                {"class":"TPV","device":"a","mode":3,"time":"2026-01-02T03:04:05.000Z","lat":1,"lon":2,"altMSL":3,"speed":4}
                """);
        for (String flag :
                List.of("gdl90://[::1]:4000?rate=5&smooth=1", "udp://:9?from=h:1", "t,_,-gx,gy,gz", "90kt")) {
            seeds.add(Parser.FLAGS, flag);
        }
        seeds.add(Parser.DISPLAY_REPLIES, "{\"App\":\"ForeFlight\",\"GDL90\":{\"port\":4000}}");
    }

    private void addFrames() throws IOException {
        StringJoiner bodies = new StringJoiner(Parsers.CUT);
        byte[] frames = Arrays.copyOf(Files.readAllBytes(DATA.resolve("wire-v1.bin")), 3000);
        for (String frame : text(frames).split("\0+", -1)) {
            StringJoiner body = new StringJoiner("\0");
            for (int at = 0; at < frame.length() && at + frame.charAt(at) <= frame.length(); at += frame.charAt(at)) {
                body.add(frame.substring(at + 1, at + frame.charAt(at)));
            }
            bodies.add(body.toString().substring(0, Math.max(0, body.length() - 4)));
        }
        add(Parser.WIRE_BODIES, "\u0015abcd" + Parsers.CUT + "\u0016" + "1".repeat(40) + Parsers.CUT + bodies);
        for (int id : new int[] {2, 20, 23, 24, 29, 33, 43, 74, 76}) {
            for (int imu : new int[] {26, 27, 105}) {
                String stream = IntStream.range(0, 20)
                        .mapToObj(i -> message(i % 3 == 0 ? id : imu) + (char) i + "\3".repeat(62))
                        .collect(Collectors.joining(Parsers.CUT));
                add(
                        imu == 26 && List.of(20, 23, 43, 76).contains(id)
                                ? Parser.DISPLAY_REPLIES
                                : Parser.MAVLINK_FRAMES,
                        stream);
            }
        }
    }

    private static String message(int id) {
        Class<?> type = new CommonDialect().resolve(id);
        int seed = type.getAnnotation(MavlinkMessageInfo.class).crc();
        return "" + (char) seed + (char) id;
    }

    private void addRecords() throws IOException {
        for (Path file :
                List.of(DATA.resolve("recording-v1.rec"), DATA.resolve("recording-9baf826/plumbline-00000002.rec"))) {
            StringJoiner records = new StringJoiner(Parsers.CUT);
            records.add((char) RecordFile.GNSS + "?".repeat(89));
            RecordFile.read(file, (kind, payload) -> {
                String content = StandardCharsets.ISO_8859_1.decode(payload).toString();
                records.add((char) kind + content.substring(0, Math.min(content.length(), 1000)));
                return records.length() < LONGEST;
            });
            add(Parser.RECORDS, records.toString());
        }
    }

    private static String text(byte[] bytes) {
        return new String(bytes, StandardCharsets.ISO_8859_1);
    }

    private void add(Parser parser, Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        add(parser, text(Arrays.copyOf(bytes, Math.min(bytes.length, LONGEST))));
    }

    private void add(Parser parser, String bytes) throws IOException {
        Files.writeString(
                folder.resolve("seed-" + count++), (char) parser.ordinal() + bytes, StandardCharsets.ISO_8859_1);
    }
}
