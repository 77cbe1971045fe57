package dev.plumbline.output.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Extras;
import dev.plumbline.testing.Json;
import dev.plumbline.testing.Poses;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

class AttitudeFileTest {
    private static final String NAME = "<b>&\"]]>";
    private static final Path READER = Path.of("src/test/foxglove");

    /** Reads through the index and as a stream, with checksums, and holds each field against Foxglove's own schema. */
    private static final String READ_MCAP = """
            const { McapIndexedReader, McapStreamReader } = require("@mcap/core");
            const schemas = require("@foxglove/schemas/jsonschema");
            const bytes = new Uint8Array(require("fs").readFileSync(process.argv[1]));
            const fits = (value, schema) => schema !== undefined && (schema.type !== "object" ||
              (schema.required ?? []).every((key) => key in value) &&
              Object.entries(value).every(([key, part]) => fits(part, schema.properties[key])));
            (async () => {
              const read = async (at, size) => bytes.subarray(Number(at), Number(at + size));
              const reader = await McapIndexedReader.Initialize({ readable: { size: async () => BigInt(bytes.length), read } });
              const out = { chunks: reader.chunkIndexes.length, stated: Number(reader.statistics.messageCount), streamed: 0, misfits: 0 };
              for await (const message of reader.readMessages({ validateCrcs: true })) {
                const { topic, schemaId } = reader.channelsById.get(message.channelId);
                const { name, data } = reader.schemasById.get(schemaId);
                const value = JSON.parse(Buffer.from(message.data));
                const own = JSON.parse(Buffer.from(data));
                out.misfits += fits(value, own) && fits(value, name.startsWith("foxglove.") ? schemas[name.slice(9)] : own) ? 0 : 1;
                out[topic.slice(1)] = { ...value, count: 1 + (out[topic.slice(1)]?.count ?? 0) };
              }
              for await (const { metadata } of reader.readMetadata()) out.log = metadata.get("log");
              const stream = new McapStreamReader();
              stream.append(bytes);
              for (let record; (record = stream.nextRecord()); ) out.streamed += record.type === "Message" ? 1 : 0;
              console.log(JSON.stringify(out));
            })();
            """;

    @TempDir
    Path folder;

    /** 4000 fixes at 5 Hz, northwards: aligning at the first 10, and with no position at 100 in the middle. */
    private Path write(String name, boolean positioned) {
        Path file = folder.resolve(name);
        AttitudeFile.Style style = new AttitudeFile.Style(Reporting.AVIATION, false, "test");
        try (AttitudeFile out = new AttitudeFile(file, Log.file(NAME + "\u0001.csv"), style, Notices.NONE)) {
            for (int i = 0; i < 4000; i++) {
                Estimate e = Poses.flying();
                e.time = i / 5.0;
                e.aligned = i >= 10;
                e.instruments.fix.time(e.time).utc(1_773_578_119 + e.time);
                double latitude = positioned && (i < 200 || i >= 300) ? 47.5 + 1e-5 * i : Double.NaN;
                e.instruments.fix.position(Math.toRadians(latitude), Math.toRadians(-122.25));
                out.accept(e);
            }
            out.commit();
        }
        return file;
    }

    private static Element parse(Path file) throws Exception {
        return DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(file.toFile())
                .getDocumentElement();
    }

    private static List<Element> all(Element parent, String name) {
        NodeList nodes = parent.getElementsByTagNameNS("*", name);
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    private static String first(Element parent, String name) {
        return all(parent, name).get(0).getTextContent();
    }

    @Test
    void gpxHasEachFixAndBreaksWhereItWasLost() throws Exception {
        Element gpx = parse(write("a.GPX", true));
        assertThat(first(gpx, "name")).isEqualTo(NAME + "?");
        assertThat(all(gpx, "trkseg"))
                .extracting(part -> all(part, "trkpt").size())
                .containsExactly(200, 3700);
        Element point = all(gpx, "trkpt").get(1);
        assertThat(List.of(
                        point.getAttribute("lat"),
                        point.getAttribute("lon"),
                        first(point, "ele"),
                        first(point, "time")))
                .containsExactly("47.50001", "-122.25", "304.8", "2026-03-15T12:35:19.200Z");
    }

    @Test
    void kmlHasAnglesOnlyWhereTheAttitudeIsUsable() throws Exception {
        Element kml = parse(write("a.kml", true));
        assertThat(first(kml, "name")).isEqualTo(NAME + "?");
        List<Element> pieces = all(kml, "Track");
        assertThat(pieces).extracting(piece -> all(piece, "when").size()).containsExactly(10, 190, 3000, 701);
        assertThat(pieces).extracting(piece -> all(piece, "coord").size()).containsExactly(10, 190, 3000, 701);
        assertThat(pieces).extracting(piece -> all(piece, "angles").size()).containsExactly(0, 190, 3000, 701);
        assertThat(first(kml, "coord")).isEqualTo("-122.25 47.5 304.8");
        assertThat(first(kml, "angles")).isEqualTo("270 10 -30");
    }

    @Test
    void noPositionIsRefusedAndLeavesAnOlderFileAlone() throws Exception {
        Path older = Files.writeString(folder.resolve("a.gpx"), "older");
        for (String name : List.of("a.gpx", "a.kml")) {
            assertThatThrownBy(() -> write(name, false)).hasMessageContainingAll("no position", ".mcap");
        }
        assertThat(folder.toFile().list()).containsExactly("a.gpx");
        assertThat(older).hasContent("older");
    }

    @Test
    void foxglovesOwnReaderOpensTheMcap() throws Exception {
        Path node = Extras.program("node");
        Extras.require(Files.isDirectory(READER.resolve("node_modules/@mcap/core")), "npm ci --prefix " + READER);
        Process process = new ProcessBuilder(
                        node.toString(), "-e", READ_MCAP, write("a.mcap", true).toString())
                .directory(READER.toFile())
                .redirectErrorStream(true)
                .start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(text).isZero();
        Json read = Json.parse(text);
        assertThat(read.number("chunks")).isGreaterThan(1);
        assertThat(read.text("log")).startsWith(NAME);
        assertThat(List.of("misfits", "attitude.count", "tf.count", "fix.count", "stated", "streamed", "attitude.roll"))
                .extracting(read::number)
                .containsExactly(0.0, 4000.0, 3990.0, 3900.0, 11_890.0, 11_890.0, 30.0);
        assertThat(read.number("tf.translation.y")).isCloseTo(4446.7, within(1.0));
        // Heading west is a yaw of 180° from east; with y to the left, a nose that is down has positive pitch.
        Quaternion rotation = new Quaternion(
                read.number("tf.rotation.w"),
                read.number("tf.rotation.x"),
                read.number("tf.rotation.y"),
                read.number("tf.rotation.z"));
        assertThat(Poses.totalError(rotation, Poses.degrees(180, 10, 30))).isLessThan(0.01);
    }
}
