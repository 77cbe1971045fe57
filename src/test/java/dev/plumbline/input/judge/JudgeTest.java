package dev.plumbline.input.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.imu.units.AxisMap;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingFlag;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.input.file.Logs;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.simulation.HandMotion;
import dev.plumbline.simulation.Scenario;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Captured;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A known motion, written in ways that the names do not give away, or with a board that is broken. */
class JudgeTest {
    private static final String HEADER = "t,ax,ay,az,gx,gy,gz";
    private static final double DEGREES = Math.toDegrees(1);

    private static List<ImuSample> motion(Trajectory motion, double hertz, double seconds, int seed) {
        SimulatedBoard board = new SimulatedBoard(motion, SimulatedChip.calibrated(Chip.ICM_20948, seed), hertz, seed);
        return Stream.generate(() -> new ImuSample().copyFrom(board.next()))
                .limit((long) (seconds * hertz))
                .toList();
    }

    private static final List<ImuSample> HAND = motion(new HandMotion(), 50, 30, 1);

    private static Vector3 gyro(ImuSample s) {
        return new Vector3(s.gx(), s.gy(), s.gz());
    }

    private static Vector3 accel(ImuSample s) {
        return new Vector3(s.ax(), s.ay(), s.az());
    }

    private static String cells(Vector3 v, double factor) {
        String form = factor > 900 ? ",%.0f" : ",%.5f";
        return Words.format(form.repeat(3), factor * v.x(), factor * v.y(), factor * v.z());
    }

    private static String table(String header, List<ImuSample> samples, Function<ImuSample, String> row) {
        return samples.stream()
                .map(s -> Words.format("%.3f", s.time()) + row.apply(s))
                .collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    private static boolean readsBack(Captured read, List<ImuSample> truth) {
        return read.samples.size() == truth.size()
                && IntStream.range(0, truth.size()).allMatch(i -> {
                    ImuSample s = read.samples.get(i);
                    ImuSample t = truth.get(i);
                    return gyro(s).minus(gyro(t)).norm() < 0.005 + 0.05 * gyro(t).norm()
                            && accel(s).minus(accel(t)).norm() < 0.02
                            && Math.abs(s.time()
                                            - read.times().get(0)
                                            - (t.time() - truth.get(0).time()))
                                    < 2e-3;
                });
    }

    /** Whether it reads rightly, or else does so once one of the cures in each refusal has been followed. */
    private static boolean isRightOrCured(String text, List<ImuSample> truth, ReadingOptions options, int cures) {
        try {
            return readsBack(Captured.of(text.getBytes(StandardCharsets.UTF_8), options, 1 << 16), truth);
        } catch (Failure refusal) {
            return cures > 0
                    && Pattern.compile("(?:add|or|perhaps:) --(columns|gyro-unit) ([^ ;N]*[^ ;,.N:])(?![\\w:])")
                            .matcher(refusal.getMessage())
                            .results()
                            .anyMatch(cure -> isRightOrCured(
                                    text,
                                    truth,
                                    ReadingFlag.named(cure.group(1)).set(options, cure.group(2)),
                                    cures - 1));
        }
    }

    @SafeVarargs
    private static <T> T any(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    static IntStream seeds() {
        return IntStream.rangeClosed(1, 50);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void anyLayoutUnitsAndAxesAreReadRightlyOrRefusedWithACureThatWorks(int seed) {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        List<ImuSample> truth = motion(new HandMotion(), any(random, 25, 50, 100), 30, seed);
        double ticks = any(random, 1.0, 1e3, 1e6);
        double perRadian =
                any(random, 1.0, DEGREES, DEGREES, 16.4 * DEGREES, 65.5 * DEGREES, 131 * DEGREES, 1000 * DEGREES);
        double perMetre = any(random, 9.80665, 1.0, 1000.0, 4096.0, 16_384.0) / 9.80665;
        boolean named = random.nextInt(4) > 0;
        AxisMap axes = named && random.nextInt(3) == 0 ? AxisMap.all().get(random.nextInt(48)) : AxisMap.SAME;
        boolean gyroFirst = random.nextBoolean();
        String gyroNames = any(
                random,
                ",gx,gy,gz",
                ",GYRO_X,GYRO_Y,GYRO_Z",
                ",wx (rad/s),wy (rad/s),wz (rad/s)",
                ",GyrX_dps,GyrY_dps,GyrZ_dps");
        String accelNames = any(random, ",ax,ay,az", ",acc_x,acc_y,acc_z", ",Accel X (g),Accel Y (g),Accel Z (g)");
        String text = ((named ? "time" + (gyroFirst ? gyroNames + accelNames : accelNames + gyroNames) + "\n" : "")
                        + truth.stream()
                                .map(s -> {
                                    String rates = cells(axes.apply(gyro(s)), perRadian);
                                    String forces = cells(accel(s), perMetre);
                                    return Words.format(ticks == 1 ? "%.3f" : "%.0f", ticks * s.time())
                                            + (gyroFirst ? rates + forces : forces + rates) + "\n";
                                })
                                .collect(Collectors.joining()))
                .replace(",", any(random, ",", ";", "\t"));
        assertThat(isRightOrCured(text, truth, ReadingOptions.NONE, 3))
                .as(() -> text.lines().limit(2).toList() + " " + axes + " " + perRadian + " "
                        + catchThrowable(() -> Captured.of(text)))
                .isTrue();
    }

    @Test
    void brokenBoardsAreNamed() {
        Map<String, Function<ImuSample, String>> boards = Map.of(
                "gyro's z axis shows only noise",
                        s -> cells(accel(s), 1) + cells(new Vector3(s.gx(), s.gy(), 1e-3 * Math.sin(1e5 * s.gz())), 1),
                "LSM9DS1's are, so add --columns t,ax,-ay,az,gx,-gy,gz",
                        s -> cells(new Vector3(s.ax(), -s.ay(), s.az()), 1)
                                + cells(new Vector3(s.gx(), -s.gy(), s.gz()), 1),
                "z axis is offset by 1 g",
                        s -> cells(accel(s).minus(new Vector3(0, 0, 9.80665)), 1) + cells(gyro(s), 1),
                "z axis never changes from -2",
                        s -> cells(new Vector3(s.ax() / 9.8 - 1.4, s.ay() / 9.8, -2), 1) + cells(gyro(s), 1));
        boards.forEach((words, row) ->
                assertThatThrownBy(() -> Captured.of(table(HEADER, HAND, row))).hasMessageContaining(words));
    }

    @Test
    void countsWithNoSignGetItBack() {
        String signed = table(HEADER, HAND, s -> cells(accel(s), 16_384 / 9.80665) + cells(gyro(s), 65.5 * DEGREES));
        Captured read = Captured.of(Pattern.compile("-\\d+")
                .matcher(signed)
                .replaceAll(m -> String.valueOf(Integer.parseInt(m.group()) & 0xFFFF)));
        assertThat(read.plan.description()).contains("unsigned");
        assertThat(readsBack(read, HAND)).isTrue();
    }

    @Test
    void aCompassThatWasNeverRemappedIsTurned() {
        Captured read = Captured.of(table(
                HEADER + ",mx,my,mz",
                motion(new HandMotion(), 25, 25, 1),
                s -> cells(accel(s), 1) + cells(gyro(s), 1) + cells(new Vector3(s.my(), s.mx(), -s.mz()), 1)));
        assertThat(read.plan.compassTurn()).hasToString("y,x,-z");
    }

    @ParameterizedTest
    @EnumSource
    void soundLogsOfEveryVehicleAreReadInEitherUnit(Scenario scenario) {
        List<ImuSample> truth = motion(scenario.trajectory(), 50, 100, 2);
        for (double unit : new double[] {1, DEGREES}) {
            String text = table(
                    "t,acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z", truth, s -> cells(accel(s), 1) + cells(gyro(s), unit));
            assertThat(readsBack(Captured.of(text), truth)).isTrue();
        }
    }

    /** The waves' sideways push leans the force over twice as far as the boat rolls. */
    @Test
    void aSeaThatPushesInStepWithTheRollIsNoWrongScale() {
        double pace = 1.3;
        Trajectory sea = new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                return Quaternion.about(Vector3.X, 0.1 * Math.sin(pace * t));
            }

            @Override
            public Vector3 velocity(double t) {
                return new Vector3(0, Math.cos(pace * t), Math.sin(pace * t)).times(1.3 / pace);
            }
        };
        List<ImuSample> truth = motion(sea, 50, 100, 2);
        String text = table("t,ax,ay,az,gx,gy,gz", truth, s -> cells(accel(s), 1) + cells(gyro(s), 1));
        assertThat(readsBack(Captured.of(text), truth)).isTrue();
    }

    @Test
    void aQuietStartDoesNotDecideForALiveBoard() {
        // Its sketch was changed to 1000 deg/s, and it lies still until it has been recognised.
        HandMotion hand = new HandMotion();
        List<ImuSample> truth = motion(t -> hand.attitude(Math.max(0, t - 3)), 50, 30, 1);
        Captured read = new Captured();
        Intake intake = new Intake(ReadingOptions.NONE, Origin.LIVE, read.tally, read.notices::add, read);
        for (ImuSample s : truth) {
            byte[] line = ("a/g:"
                            + (cells(accel(s), 16_384 / 9.80665) + cells(gyro(s), 32.8 * DEGREES)).replace(',', '\t')
                            + "\n")
                    .getBytes(StandardCharsets.UTF_8);
            intake.accept(line, line.length, s.time());
        }
        intake.finish();
        assertThat(read.plan.description()).contains("counts:131 (assumed)");
        assertThat(read.notices).anyMatch(line -> line.contains("add --gyro-unit counts:32.8"));
        assertThat(gyro(read.samples.get(read.samples.size() - 1))
                        .minus(gyro(truth.get(truth.size() - 1)))
                        .norm())
                .isLessThan(0.001);
    }

    @ParameterizedTest
    @CsvSource({
        "speed, 3.6, 1, 1",
        "ground_speed, 100, 1, 1",
        "gps_speed, 1.94384, 1, 1",
        "gps_GroundSpeed, 1000, 1e7, 1000",
        "ground_speed, 1, 1, 1"
    })
    void speedPositionAndAltitudeAreJudgedByEachOther(
            String name, double perMetreASecond, double perDegree, double perMetre) {
        String form = perDegree > 1 ? ",%.0f,%.0f,%.0f,%.0f,0" : ",%.7f,%.7f,%.1f,%.2f,0";
        Captured read = Captured.of(table(
                HEADER + ",lat,lon,gps_alt," + name + ",pressure",
                HAND,
                s -> cells(accel(s), 1)
                        + cells(gyro(s), 1)
                        + Words.format(
                                form,
                                perDegree * (48 + 12 * s.time() / 111_200),
                                perDegree * -4,
                                35 * perMetre,
                                12 * perMetreASecond)));
        GnssFix fix = read.fixes.get(0);
        assertThat(new double[] {fix.groundSpeed(), Math.toDegrees(fix.latitude()), fix.altitude()})
                .containsExactly(new double[] {12, 48, 35}, within(0.01));
        assertThat(read.pressures).isEmpty();
    }

    @Test
    void batchesInOneJsonDocumentAreSpreadOverTheirTimes(@TempDir Path folder) throws IOException {
        BiFunction<Integer, Function<ImuSample, Vector3>, String> batch =
                (n, sensor) -> HAND.subList(5 * n, 5 * n + 5).stream()
                        .map(sensor)
                        .map(v -> Words.format("{\"x\":%.4f,\"y\":%.4f,\"z\":%.4f}", v.x(), v.y(), v.z()))
                        .collect(Collectors.joining(",", "[", "]"));
        Path file = Files.writeString(
                folder.resolve("batches.json"),
                IntStream.range(0, HAND.size() / 5)
                        .mapToObj(n -> "{\"imu\":{\"Timestamp\":" + (5000 + 100 * n) + ",\"ArrayAcc\":"
                                + batch.apply(n, JudgeTest::accel) + ",\"ArrayGyro\":" + batch.apply(n, JudgeTest::gyro)
                                + "}}")
                        .collect(Collectors.joining(",", "{\"data\":[", "]}")));
        assertThat(readsBack(read(file), HAND)).isTrue();
    }

    @Test
    void aPhonesLocationFileGivesFixes(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("Gyroscope.csv"),
                table("Time (s),X (rad/s),Y (rad/s),Z (rad/s)", HAND, s -> cells(gyro(s), 1)));
        Files.writeString(
                folder.resolve("Accelerometer.csv"),
                table("Time (s),X (m/s^2),Y (m/s^2),Z (m/s^2)", HAND, s -> cells(accel(s), 1)));
        Files.writeString(folder.resolve("Location.csv"), """
Time (s),Latitude (°),Longitude (°),Height (m),Velocity (m/s),Direction (°)
1,48.1,-4.2,35,NaN,-1
2,48.1,-4.2,35,3,90
3,48.1,-4.2,35,3,90
""");
        List<GnssFix> fixes = read(folder).fixes;
        assertThat(fixes).hasSize(3).allMatch(fix -> fix.hasPosition() && fix.altitude() == 35);
        assertThat(fixes.get(0).track()).isNaN();
        assertThat(fixes.get(1).groundSpeed()).isEqualTo(3);
    }

    private static Captured read(Path log) {
        Captured read = new Captured();
        LogReader.feed(
                Logs.one(List.of(log.toString())),
                new Intake(ReadingOptions.NONE, Origin.LOG, read.tally, read.notices::add, read),
                Notices.NONE,
                done -> true);
        return read;
    }

    @Test
    void theRateIsJudgedOnTheWholeLog() {
        List<ImuSample> slowStart = IntStream.range(0, HAND.size())
                .filter(i -> i > 100 || i % 5 == 0)
                .mapToObj(HAND::get)
                .toList();
        List<ImuSample> slowRest = IntStream.range(0, HAND.size())
                .filter(i -> i < 20 || i % 5 == 0)
                .mapToObj(HAND::get)
                .toList();
        Function<ImuSample, String> row = s -> cells(accel(s), 1) + cells(gyro(s), 1);
        assertThat(Captured.of(table(HEADER, slowStart, row)).notices).noneMatch(line -> line.contains("too slow"));
        assertThat(Captured.of(table(HEADER, slowRest, row)).notices)
                .anyMatch(line -> line.startsWith("10.0 samples a second is too slow"));
    }
}
