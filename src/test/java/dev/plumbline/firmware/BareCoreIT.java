package dev.plumbline.firmware;

import static dev.plumbline.testing.Toolchain.MODELS;
import static dev.plumbline.testing.Toolchain.SIMULATOR;
import static dev.plumbline.testing.Toolchain.SKETCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Toolchain;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The reference sketch on a core that has nothing of AVR's, run against the chip models in simulated time. */
class BareCoreIT {
    @TempDir
    static Path built;

    @BeforeAll
    static void build() throws Exception {
        Path core = SIMULATOR.resolve("bare_core");
        Path plainC = Toolchain.gcc(built.resolve("c.o"), "-r", MODELS, SKETCH.resolve("plumbline_wire.c"));
        Toolchain.compile(
                "g++",
                built.resolve("bare"),
                List.of("-std=c++11", "-pedantic", "-I", core, "-include", "Arduino.h", plainC, "-x", "c++"),
                core.resolve("core.cpp"),
                Stream.of("plumbline_imu.ino", "barometer.cpp", "bus.cpp", "chips.cpp", "compass.cpp", "sensor.cpp")
                        .map(SKETCH::resolve)
                        .toList());
    }

    /** Three seconds of what it sends. The models complain on standard error of what should not have been touched. */
    private static Captured run(String chip, String address, String... events) throws Exception {
        Process bare =
                new ProcessBuilder(Toolchain.words(built.resolve("bare"), 3, chip, address, List.of(events))).start();
        byte[] sent = bare.getInputStream().readAllBytes();
        assertThat(bare.getErrorStream()).isEmpty();
        assertThat(bare.waitFor()).isZero();
        return Captured.of(sent);
    }

    private static void assertReadsGravity(Captured read, int fewest) {
        assertThat(read.samples).hasSizeGreaterThan(fewest).allSatisfy(s -> {
            assertThat(Math.hypot(s.ax(), Math.hypot(s.ay(), s.az()))).isCloseTo(ImuSample.GRAVITY, within(0.2));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"BMP280", "BME280"})
    void itSendsNineAxesAndThePressureOfTheDataSheetsExampleThroughAResetOfTheBarometer(String barometer)
            throws Exception {
        Captured read = run("ICM-20948", "0x69", barometer, "1:" + barometer);
        assertReadsGravity(read, 600);
        assertThat(read.samples).filteredOn(ImuSample::hasMag).hasSizeGreaterThan(250);
        assertThat(read.pressures)
                .hasSizeGreaterThan(60)
                .allSatisfy(pascals -> assertThat(pascals).isCloseTo(100_653.27, within(0.1)));
    }

    @ParameterizedTest
    @CsvSource({"0x72,MPU clone 0x72", "0x75,MPU clone 0x75", "0x98,MPU clone 0x98", "0x74,MPU-6515"})
    void aLookAlikeIsAcceptedOnlyIfItReadsGravity(String identity, String name) throws Exception {
        Captured good = run("MPU-6500", "0x68", "identity=" + identity);
        assertReadsGravity(good, 500);
        assertThat(good.notices).anyMatch(line -> line.contains("the board is " + name));
        for (String gain : List.of("gain=0.5", "gain=2")) {
            Captured bad = run("MPU-6500", "0x68", "identity=" + identity, gain);
            assertThat(bad.samples).isEmpty();
            assertThat(bad.notices).anyMatch(line -> line.contains(name + ", does not read 1 g"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "LSM6DS3, 0x6A, magnet",
        "LSM6DS3TR-C, 0x6B, magnet",
        "LSM6DSO, 0x6B, DS3231",
        "ISM330DHCX, 0x6A, magnet",
        "ICM-42688-P, 0x68, magnet",
        "MPU-6050, 0x68, revision-C"
    })
    void eachChipReadsTrulyThroughAReset(String chip, String address, String event) throws Exception {
        Captured read = run(chip, address, event, "1:reset", "2:turn");
        assertReadsGravity(read, 450);
        assertThat(read.notices).anyMatch(line -> line.contains("the board is " + chip + " at"));
        assertThat(read.samples.get(0).temperature()).isCloseTo(31, within(0.5));
        assertThat(read.samples.stream()
                        .mapToDouble(s -> Math.toDegrees(Math.hypot(s.gx(), Math.hypot(s.gy(), s.gz()))))
                        .max()
                        .orElseThrow())
                .isCloseTo(360, within(2.0));
    }

    @Test
    void aCompassThatShouldBeThereIsMissed() throws Exception {
        assertThat(run("MPU-9250", "0x68", "no-compass").notices)
                .anyMatch(line -> line.contains("should have one, but none answers"));
    }

    @Test
    void aLookAlikeThatHasPassedStartsAgainUnderLoad() throws Exception {
        Captured read = run("MPU-6500", "0x68", "identity=0x98", "1:gain=2", "1:reset");
        assertThat(read.times()).last().matches(time -> time > 2.9);
    }

    @Test
    void anUnknownIdentityIsReportedWithItsValue() throws Exception {
        assertThat(run("MPU-6500", "0x69", "identity=0xAF").notices)
                .anyMatch(line -> line.contains("unknown identity 0xAF"))
                .noneMatch(line -> line.contains("SDA"));
    }

    @Test
    void aClockAtTheFirstAddressIsLeftAlone() throws Exception {
        assertReadsGravity(run("MPU-6050", "0x69", "DS3231"), 500);
    }

    @Test
    void aHeldBusIsReportedWithoutATimeLimitInWireAndSamplesResume() throws Exception {
        Captured read = run("MPU-6050", "0x68", "1:short", "2:mend");
        assertThat(read.notices).anyMatch(line -> line.contains("cannot talk to its sensor"));
        assertReadsGravity(read, 250);
    }
}
