package dev.plumbline.input.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.testing.Extras;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Against Foxglove's readers and writers, which share no code with these. */
class PeersTest {
    private static final Path PACKAGES = Path.of("src", "test", "foxglove");

    /** Each prints a line for each sample: time, gyro and accelerometer. */
    private static final String READ_ULOG = """
            const {ULog} = require('@foxglove/ulog'), {FileReader} = require('@foxglove/ulog/node');
            (async () => {
              const log = new ULog(new FileReader(process.argv[1]));
              await log.open();
              for await (const {type, msgId, value} of log.readMessages())
                if (type === 68 && log.subscriptions.get(msgId).name === 'sensor_combined')
                  console.log([Number(value.timestamp) / 1e6, ...value.gyro_rad, ...value.accelerometer_m_s2].join());
            })();
            """;

    private static final String READ_BAG = """
            const {Bag} = require('@foxglove/rosbag'), {FileReader} = require('@foxglove/rosbag/node');
            const bz2 = input => require('child_process').execFileSync('bzip2', ['-dc'], {input, maxBuffer: 1e8});
            (async () => {
              const bag = new Bag(new FileReader(process.argv[1]), {decompress: {bz2}});
              await bag.open();
              for await (const {message: m} of bag.messageIterator({topics: ['/xsens/imu_data']})) {
                const g = m.angular_velocity, a = m.linear_acceleration;
                console.log([m.header.stamp.sec + m.header.stamp.nsec / 1e9, g.x, g.y, g.z, a.x, a.y, a.z].join());
              }
            })();
            """;

    /** With chunks from the reference compressor, indexes and a summary, and one fix of each type. */
    private static final String WRITE_MCAP = """
            const {McapWriter, TempBuffer} = require('@mcap/core'), {parse} = require('@foxglove/rosmsg');
            const {MessageWriter} = require('@foxglove/rosmsg2-serialization');
            const [, file, compression] = process.argv;
            const header = h => `int32 ${h}sec;uint32 ${h}nanosec;string ${h}frame;`;
            const types = {
              'sensor_msgs/msg/Imu': 'float64[4] q;float64[9] qc;float64[3] g;float64[9] gc;float64[3] a;float64[9] ac',
              'gps_msgs/msg/GPSFix': header('s') + 'uint16 used;int32[] prn;uint16 seen;int32[] p;int32[] z;int32[] az;'
                + 'int32[] snr;int16 status;uint16[3] sources;float64[3] place;float64 track;float64 speed;float64 climb'};
            (async () => {
              const writable = new TempBuffer();
              const compressChunk = input =>
                ({compression, compressedData: require('child_process').execFileSync(compression, ['-c'], {input})});
              const mcap = new McapWriter({writable, chunkSize: 40000, compressChunk});
              await mcap.start({profile: 'ros2', library: 'test'});
              const put = [];
              for (const [name, fields] of Object.entries(types)) {
                const text = (header('') + fields).replaceAll(';', '\\n');
                const schemaId = await mcap.registerSchema({name, encoding: 'ros2msg', data: Buffer.from(text)});
                const channelId = await mcap.registerChannel(
                  {schemaId, topic: '/t' + schemaId, messageEncoding: 'cdr', metadata: new Map()});
                const writer = new MessageWriter(parse(text, {ros2: true}));
                put.push((i, m) => mcap.addMessage({channelId, sequence: i, logTime: BigInt(7e9 + i * 1e7), publishTime: 0n,
                  data: writer.writeMessage({sec: 7 + Math.floor(i / 100), nanosec: i % 100 * 1e7, frame: 'imu_x', ...m})}));
              }
              await put[1](5, {sframe: 'gps', used: 9, prn: [1, 2, 3], snr: [40], place: [47, 8, 500], track: 90, speed: 3, climb: 1});
              for (let i = 0; i < 300; i++) {
                const g = [i / 1000, 0.2, -0.3], a = [0.1, -i / 100, 9.7];
                await put[0](i, {g, a});
                console.log([7 + i / 100, ...g, ...a].join());
              }
              await mcap.end();
              require('fs').writeFileSync(file, writable.get());
            })();
            """;

    private static List<String> node(String script, Path file, String more) throws Exception {
        Path node = Extras.program("node");
        Extras.require(
                Files.isDirectory(PACKAGES.resolve("node_modules/@mcap/core")),
                "Foxglove's packages: npm ci --prefix " + PACKAGES);
        Process process = new ProcessBuilder(node.toString(), "-e", script, file.toString(), more)
                .directory(PACKAGES.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        assertThat(process.waitFor()).as(printed).isZero();
        return printed.lines().toList();
    }

    private static void assertSame(ReadLog ours, List<String> theirs) {
        assertThat(ours.samples).isNotEmpty().hasSameSizeAs(theirs);
        assertThat(ours.said).doesNotContain("damaged", "cut short");
        for (int i = 0; i < theirs.size(); i++) {
            ImuSample s = ours.samples.get(i);
            assertThat(new double[] {s.time(), s.gx(), s.gy(), s.gz(), s.ax(), s.ay(), s.az()})
                    .containsExactly(
                            Stream.of(theirs.get(i).split(",", -1))
                                    .mapToDouble(Double::parseDouble)
                                    .toArray(),
                            within(1e-9));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"small", "appended"})
    void aRealULogReadsTheSame(String name) throws Exception {
        Path file = Extras.shared("cases/real_px4_" + name + ".ulg");
        assertSame(ReadLog.of(Files.readAllBytes(file)), node(READ_ULOG, file, ""));
    }

    @Test
    void aRealBagReadsTheSame() throws Exception {
        Extras.program("bzip2");
        Path file = Extras.shared("cases/real_ros1.bag");
        // Their reader gives messages that were recorded at the same instant in any order.
        List<String> theirs = node(READ_BAG, file, "").stream()
                .sorted(Comparator.comparingDouble(line -> Double.parseDouble(line.substring(0, line.indexOf(',')))))
                .toList();
        assertSame(ReadLog.of(Files.readAllBytes(file), "/xsens/imu_data"), theirs);
    }

    @ParameterizedTest
    @ValueSource(strings = {"zstd", "lz4"})
    void theirMcapIsRead(String compression, @TempDir Path folder) throws Exception {
        Extras.program(compression);
        Path file = folder.resolve("theirs.mcap");
        List<String> written = node(WRITE_MCAP, file, compression);
        ReadLog read = ReadLog.of(Files.readAllBytes(file));
        assertSame(read, written);
        GnssFix fix = read.fixes.get(0);
        assertThat(new double[] {fix.satellites(), fix.altitude(), fix.track(), fix.groundSpeed(), fix.verticalSpeed()})
                .containsExactly(9, 500, Math.PI / 2, 3, 1);
    }
}
