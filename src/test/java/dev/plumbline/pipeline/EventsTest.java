package dev.plumbline.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.Reporting;
import dev.plumbline.output.display.JsonEncoder;
import dev.plumbline.output.file.Export;
import dev.plumbline.output.file.Output;
import dev.plumbline.recording.Replay;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.BoardLogs;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Table;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.common.GlobalPositionInt;
import io.dronefleet.mavlink.common.GpsFixType;
import io.dronefleet.mavlink.common.GpsRawInt;
import io.dronefleet.mavlink.common.ScaledImu;
import io.dronefleet.mavlink.common.ScaledPressure;
import io.dronefleet.mavlink.common.SystemTime;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EventsTest {
    private static final String HEADER = "t,gx,gy,gz,ax,ay,az,airspeed,ground_speed,track,vertical_speed\n";

    /** What came out, in order: "fix TIME SPEED", "air TIME SPEED", and each sample's time. */
    private final List<String> order = new ArrayList<>();

    private Intake intake(ReadingOptions options, Origin origin) {
        return new Intake(options, origin, new Tally(), Notices.NONE, new SampleSink() {
            @Override
            public void onPlan(ReadingPlan plan) {}

            @Override
            public void accept(Event event) {
                if (event instanceof GnssFix fix) {
                    order.add("fix " + fix.time() + " " + fix.groundSpeed());
                } else if (event instanceof AirData air) {
                    order.add("air " + air.time() + " " + air.airspeed());
                }
            }

            @Override
            public void onSample(ImuSample s) {

                order.add(String.valueOf(s.time()));
            }
        });
    }

    private static void feed(Intake intake, String text, double arrival) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        intake.accept(bytes, bytes.length, arrival);
    }

    private List<String> read(ReadingOptions options, String... rows) {
        Intake intake = intake(options, Origin.LOG);
        feed(intake, HEADER + String.join("", rows), 0);
        intake.finish();
        return order;
    }

    private static String sample(double time, String speeds) {
        return time + ",0,0,0,0,0,9.8," + speeds + "\n";
    }

    private static String sample(double time) {
        return sample(time, ",,,");
    }

    private static String alone(double time, String speeds) {
        return time + ",,,,,,," + speeds + "\n";
    }

    @Test
    void anEventOnASamplesRowComesJustBeforeItWithItsTime() {
        assertThat(read(ReadingOptions.NONE, sample(1), sample(1.02, "30,25,90,"), sample(1.04)))
                .containsExactly("1.0", "fix 1.02 25.0", "air 1.02 30.0", "1.02", "1.04");
    }

    @Test
    void eventsOnRowsOfTheirOwnKeepTheirTimesAndOrder() {
        assertThat(read(
                        ReadingOptions.NONE,
                        sample(1),
                        alone(1.005, "30,,,"),
                        alone(1.01, ",25,90,"),
                        sample(1.02),
                        sample(1.04)))
                .containsExactly("1.0", "air 1.005 30.0", "fix 1.01 25.0", "1.02", "1.04");
    }

    @Test
    void aTimeThatDoesNotLieBetweenTheSamplesGivesWayToTheNextSamples() {
        assertThat(read(
                        ReadingOptions.NONE,
                        sample(1),
                        alone(0.5, "30,,,"),
                        alone(7, ",25,90,"),
                        sample(1.02),
                        sample(1.04)))
                .containsExactly("1.0", "fix 1.02 25.0", "air 1.02 30.0", "1.02", "1.04");
    }

    @Test
    void aGivenRateReplacesTheEventsTimesToo() {
        assertThat(read(ReadingOptions.NONE.withHertz(10), sample(0), alone(0.01, "30,,,"), sample(0.02)))
                .containsExactly("0.0", "air 0.1 30.0", "0.1");
    }

    @Test
    void anEventWaitsWithItsSampleAcrossAGap() {
        assertThat(read(ReadingOptions.NONE, sample(1), sample(1.02), sample(9, ",25,,"), sample(9.02, ",26,,")))
                .containsExactly("1.0", "1.02", "fix 9.0 25.0", "9.0", "fix 9.02 26.0", "9.02");
    }

    @Test
    void eventsOfABoardWithNoClockGetTheEvenedTimes() {
        Intake intake = intake(ReadingOptions.NONE, Origin.LIVE);
        feed(intake, "gx,gy,gz,ax,ay,az,airspeed\n", 5);
        for (int i = 0; i < 200; i++) {
            feed(intake, "0,0,0,0,0,9.8," + i + "\n", 5 + 0.016 * Math.ceil(i / 1.6));
        }
        assertThat(order).hasSize(400);
        for (int i = 0; i < 200; i++) {
            assertThat(order.get(2 * i)).isEqualTo("air " + order.get(2 * i + 1) + " " + (double) i);
        }
    }

    @Test
    void aReceiversFixGoesWithTheNextSampleInPlaceOfTheBoards() {
        Intake intake = intake(ReadingOptions.NONE, Origin.LIVE);
        feed(intake, HEADER, 0);
        for (int i = 0; i < 200; i++) {
            feed(intake, sample(i / 50.0), i / 50.0);
        }
        order.clear();
        intake.receive(new GnssFix().groundSpeed(40));
        feed(intake, sample(4, ",25,,") + sample(4.02), 4.02);
        assertThat(order).containsExactly("fix 4.0 40.0", "4.0", "4.02");
    }

    @Test
    void aFixThatWaitedOutAStallIsDropped() {
        Intake intake = intake(ReadingOptions.NONE, Origin.LIVE);
        feed(intake, HEADER, 0);
        for (int i = 0; i < 2000; i++) {
            if (i == 200) {
                intake.receive(new GnssFix().groundSpeed(40));
            }
            feed(intake, sample(i / 50.0), i < 200 ? i / 50.0 : Math.max(34, i / 50.0));
        }
        assertThat(order).hasSize(2000).noneMatch(event -> event.startsWith("fix"));
    }

    @Test
    void anOutageIsAGapInTimesThatAreCounted() {
        Intake intake = intake(ReadingOptions.NONE.withHertz(50.0), Origin.LIVE);
        feed(intake, "gx,gy,gz,ax,ay,az\n", 0);
        for (int i = 0; i <= 500; i++) {
            feed(intake, "0,0,0,0,0,9.8\n", i / 50.0 + (i < 200 ? 0 : 60));
        }
        assertThat(Double.parseDouble(order.get(order.size() - 1))).isBetween(69.9, 70.1);
    }

    @Test
    void anAutopilotsDescentIsANegativeVerticalSpeed() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.writeBytes(BoardLogs.mavlink(
                true, GlobalPositionInt.builder().lat(1).vx(300).vy(400).vz(150).build()));
        bytes.writeBytes(BoardLogs.mavlink(
                true, ScaledImu.builder().timeBootMs(2000).zacc(-1000).build()));
        assertThat(Captured.of(bytes.toByteArray()).fixes)
                .singleElement()
                .satisfies(fix -> assertThat(new double[] {fix.time(), fix.groundSpeed(), fix.verticalSpeed()})
                        .containsExactly(new double[] {2, 5, -1.5}, within(1e-9)));
    }

    @Test
    void mavlinkGivesPositionTimeClimbAndPressure() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MavlinkConnection link = MavlinkConnection.create(InputStream.nullInputStream(), bytes);
        link.send2(
                1,
                1,
                GpsRawInt.builder()
                        .timeUsec(BigInteger.ONE)
                        .fixType(GpsFixType.GPS_FIX_TYPE_RTK_FIXED)
                        .lat(-339_000_000)
                        .lon(1_512_000_000)
                        .alt(58_500)
                        .eph(90)
                        .vel(250)
                        .cog(9000)
                        .satellitesVisible(14)
                        .build());
        link.send2(1, 1, GlobalPositionInt.builder().lat(1).lon(1).vz(150).build());
        link.send2(
                1,
                1,
                SystemTime.builder()
                        .timeUnixUsec(BigInteger.valueOf(1_773_578_119_000_000L))
                        .build());
        link.send2(1, 1, ScaledPressure.builder().pressAbs(1000.5f).build());
        link.send2(1, 1, ScaledImu.builder().timeBootMs(2000).zacc(-1000).build());
        Estimate last = new Estimate();
        Pipeline pipeline =
                new Pipeline(PipelineSettings.DEFAULTS, Origin.LOG, new Tally(), Notices.NONE, last::copyFrom);
        pipeline.accept(bytes.toByteArray(), bytes.size(), 0);
        pipeline.finish();
        assertThat(new JsonEncoder(Reporting.AVIATION).encode(last).toString())
                .contains(
                        "\"latitude\":-33.9000000,\"longitude\":151.2000000,\"altitude\":58.50,\"vertical_speed\":-1.50,\"pressure\":100050.0")
                .contains("\"ground_speed\":2.50,\"track\":90.00,\"airspeed\":null,\"pressure_altitude\":106.6")
                .contains("\"utc\":1773578119.000,\"satellites\":14,", "\"fix_quality\":\"rtk_fixed\"");
    }

    @Test
    void theExportKeepsEveryEventAndAPressureWithNoUnitShowsItsOwn(@TempDir Path folder) throws IOException {
        String header = HEADER.strip() + ",latitude,longitude,altitude,pressure\n";
        String rows = sample(1, ",,,,,,,")
                + sample(1.02, "30,25,90,-2.5,47.5000001,-122.25,304.8,908.12")
                + sample(1.04, ",,,,,,,");
        Table exported = export(folder, header + rows);
        assertThat(exported.names())
                .endsWith("vertical_speed", "latitude", "longitude", "altitude", "pressure", "heading");
        assertThat(exported.rows().get(1))
                .endsWith("30", "25", "90.00", "-2.5", "47.5000001", "-122.25", "304.8", "90812", "");
        assertThat(exported.rows().get(2)).endsWith("", "", "", "", "", "", "", "");
    }

    private static Table export(Path folder, String text) throws IOException {
        Path log = Files.writeString(folder.resolve("log.csv"), text);
        Path exported = folder.resolve("export.csv");
        try (Output output = Output.open(exported)) {
            Replay.run(
                    Log.file(log.toString()),
                    PipelineSettings.DEFAULTS,
                    new Tally(),
                    Notices.NONE,
                    estimate -> {},
                    new Export(output, Notices.NONE),
                    done -> true);
            output.commit();
        }
        return Table.read(exported);
    }
}
