package dev.plumbline.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.plumbline.input.Channel;
import dev.plumbline.input.Head;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.testing.Captured;
import java.lang.management.ManagementFactory;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Readings as sketches and scripts print them, in the forms of {@link Written}. */
class PrintedReadingsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "MPU6050 status: 0§TEMPERATURE: 27.41\nACCELERO  X: <ax g>\tY: <ay g>\tZ: <az g>\nGYRO      X: <gx dps>\tY: <gy dps>\tZ: <gz dps>\nACC ANGLE X: 1.00\tY: 2.00\nANGLE     X: 1.00\tY: 2.00\tZ: 3.00\n=====\n",
                "WHO_AM_I : 68, error = 0§\nMPU-6050\nRead accel, temp and gyro, error = 0\naccel x,y,z: <a 16384>\ntemperature: 30.576 degrees Celsius\ngyro x,y,z : <g 131>, ",
                "gyro data\n---------\ngyro_xout:  <gx 131>  scaled:  0\ngyro_yout:  <gy 131>  scaled:  0\ngyro_zout:  <gz 131>  scaled:  0\n\naccelerometer data\n---------\naccel_xout:  <ax 16384>  scaled:  <ax g>\naccel_yout:  <ay 16384>  scaled:  <ay g>\naccel_zout:  <az 16384>  scaled:  <az g>\nx rotation:  1.0\ny rotation:  2.0",
                "ax = <ax 1000> ay = <ay 1000> az = <az 1000> mg\ngx = <gx dps> gy = <gy dps> gz = <gz dps> deg/s\nYaw, Pitch, Roll: 1.00, 2.00, 3.00\nrate = 630.00 Hz",
                "Acceleration in g (x,y,z):\n<ax g>   <ay g>   <az g>\nResultant g: 1.00\nGyroscope data in degrees/s: \n<gx dps>   <gy dps>   <gz dps>\nTemperature in °C: 25.30\n*****",
                "Gx=<gx dps> °/s \tGy=<gy dps> °/s \tGz=<gz dps> °/s \tAx=<ax g> g \tAy=<ay g> g \tAz=<az g> g",
                "Accelerometer:\n X = <ax g>\n Y = <ay g>\n Z = <az g>\n\nGyroscope:\n X = <gx dps>\n Y = <gy dps>\n Z = <gz dps>\n\nThermometer:\n Degrees C = 24.1\n Degrees F = 75.4",
                "Acceleration: X:<ax>, Y: <ay>, Z: <az> m/s^2\nGyro X:<gx>, Y: <gy>, Z: <gz> rad/s\nTemperature: 24.10 C",
                "G: <g dps> deg/s\nA: <a g> g\nPitch, Roll: 1.0, 2.0\nHeading: 3.0",
                "Accelerometer (m/s^2): (<a>)\nGyroscope (rad/sec): (<g>)\nEuler angle: (1.0, 2.0, 3.0)\nLinear acceleration (m/s^2): (<noise>, <noise>, <noise>)\nGravity (m/s^2): (<a>)",
                "{'x': 1, 'y': 2}§accel: {'x': <ax>, 'y': <ay>, 'z': <az>}\ngyro: {'x': <gx dps>, 'y': <gy dps>, 'z': <gz dps>}",
                " Xraw = <gx 131> Yraw = <gy 131> Zraw = <gz 131>\nGyro: Xnorm = 1§Acc. X = <ax 16384>, Y = <ay 16384>, Z = <az 16384>\nGyro. X = <gx 131>, Y = <gy 131>, Z = <gz 131>",
                "aX = <ax 16384> | aY = <ay 16384> | aZ = <az 16384> | tmp = 24.1 | gX = <gx 131> | gY = <gy 131> | gZ = <gz 131>",
                "a <ax g> <ay g> <az g> g <gx dps> <gy dps> <gz dps>",
                "Accel: x=<ax> z=<az> y=<ay>\nGyro: z=<gz> y=<gy> x=<gx>",
                "Acceleration in X-Axis : <ax>\nAcceleration in Y-Axis : <ay>\nAcceleration in Z-Axis : <az>\nX-Axis of Rotation : <gx>\nY-Axis of Rotation : <gy>\nZ-Axis of Rotation : <gz>",
                "\033[0;32mimu: Accel: <a> Gyro: <g>\033[0m",
                "ACC,<a>\nGYR,<g>",
                "ax,ay,az,gx,gy,gz = <a>,<g>",
                "Accel [mg]:<ax 1000>\t<ay 1000>\t<az 1000>\nAngular rate [mdps]:<gx 1000>\t<gy 1000>\t<gz 1000>",
                "| Acc[mg]: <ax 1000> <ay 1000> <az 1000> | Gyr[mdps]: <gx 1000> <gy 1000> <gz 1000> |",
                "X-axis acceleration: <ax> m/s2\nY-axis acceleration: <ay> m/s2\nZ-axis acceleration: <az> m/s2\nX-axis gyro: <gx>\nY-axis gyro: <gy>\nZ-axis gyro: <gz>",
                "Accel: <ax g>g <ay g>g <az g>g  Gyro: <gx dps>dps <gy dps>dps <gz dps>dps",
                "accel\n<ax>\n<ay>\n<az>\ngyro\n<gx>\n<gy>\n<gz>",
                ">ax:<ax>\n>ay:<ay>\n>az:<az>\n>gx:<gx>\n>gy:<gy>\n>gz:<gz>",
                "INFO: Accel:\nINFO: x: <ax>\nINFO: y: <ay>\nINFO: z: <az>\nINFO: Gyro:\nINFO: x: <gx>\nINFO: y: <gy>\nINFO: z: <gz>",
                "Accel offsets X: 1.0 Y: 2.0 Z: 3.0\nOffsets: gx=1 gy=2 gz=3\nAccel X: <ax> Y: <ay> Z: <az>\nGyro X: <gx> Y: <gy> Z: <gz>",
                "Raw gyro: <g 131>\nAccel: <a>\nGyro: <g> rad/s",
                "Orient: x= 1.0 | y= 2.0 | z= 3.0\nGyro:\tx= <gx> |\ty= <gy> |\tz= <gz>\nLinear:\tx= <noise> |\ty= <noise> |\tz= <noise>\nAccl:\tx= <ax> |\ty= <ay> |\tz= <az>\n--",
                "Acceleration in g's\nGyroscope in degrees/second§Accelerometer data: <ax g>\t<ay g>\t<az g>\nGyroscope data: <gx dps>\t<gy dps>\t<gz dps>",
                "a/g/m:\t<ax 16384>\t<ay 16384>\t<az 16384>\t<gx 131>\t<gy 131>\t<gz 131>\t1\t2\t3"
            })
    void areReadAtTheGivenRate(String form) {
        Written.assertReadsBack(Written.read(form, true, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "header: \n  seq: <n>\n  stamp: \n    secs: <secs>\n    nsecs: <nsecs>\n  frame_id: \"imu\"\norientation: \n  x: 0.0\n  y: 0.0\n  z: 0.0\n  w: 1.0\norientation_covariance: [0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]\nangular_velocity: \n  x: <gx>\n  y: <gy>\n  z: <gz>\nlinear_acceleration: \n  x: <ax>\n  y: <ay>\n  z: <az>\n---",
                "header:\n  stamp:\n    sec: <secs>\n    nanosec: <nsecs>\n  frame_id: imu_link\nangular_velocity:\n  x: <gx>\n  y: <gy>\n  z: <gz>\nangular_velocity_covariance:\n- 0.1\n- 0.0\n- 0.0\n- 0.0\nlinear_acceleration:\n  x: <ax>\n  y: <ay>\n  z: <az>\nlinear_acceleration_covariance:\n- 0.1\n- 0.0\n- 0.0\n- 0.0\n---",
                "[§    {\"accelerometerAccelerationX\":\"<-ax g>\",\"accelerometerAccelerationY\":\"<-ay g>\",\"accelerometerAccelerationZ\":\"<-az g>\",\"gyroRotationX\":\"<gx>\",\"gyroRotationY\":\"<gy>\",\"gyroRotationZ\":\"<gz>\",\"loggingTime\":\"<iso>-05:00\"},",
                "{\"timestamp\": \"<iso>Z\", \"ok\": true, \"imu\": {\"accel\": [<a>], \"gyro\": [<g>]}}",
                "{\"received\": <late>, \"recv_time\": <late>, \"device_time_us\": <t 1e6>, \"acc\": [<a>], \"gyr\": [<g>]}",
                "[§  {\n    \"time\": \"<iso>\",\n    \"accel\": {\n      \"x\": <ax>,\n      \"y\": <ay>,\n      \"z\": <az>\n    },\n    \"gyro\": [\n      <gx>,\n      <gy>,\n      <gz>\n    ]\n  },",
                "{\"t\":<t 1000>,\"acceleration\":{\"x\":<noise>,\"y\":<noise>,\"z\":<noise>},\"accelerationIncludingGravity\":{\"x\":<ax>,\"y\":<ay>,\"z\":<az>},\"rotationRate\":{\"x\":<gx>,\"y\":<gy>,\"z\":<gz>}}",
                "I (<t 1000>) mpu6050 test: acce_x:<ax g>, acce_y:<ay g>, acce_z:<az g>\nI (<t 1000>) mpu6050 test: gyro_x:<gx dps>, gyro_y:<gy dps>, gyro_z:<gz dps>",
                "[INFO] [<t>] [imu_node]: Accel: [<a>] Gyro: [<g>]",
                "<iso> INFO root: accel=(<a>) gyro=(<g>)",
                "<iso> - imu - DEBUG - Accel X: <ax> Y: <ay> Z: <az>\n<iso> - imu - DEBUG - Gyro X: <gx> Y: <gy> Z: <gz>",
                "time,sensor,x,y,z§<t 1000>,ACC,<a>\n<t 1000>,GYRO,<g>",
                "Time: <t 1000> ms | Accel (g): <a g> | Gyro (dps): <g dps>"
            })
    void bringTheirOwnTimes(String form) {
        Written.assertReadsBack(Written.read(form, false, null));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"device\":\"left\",\"t\":<t>,\"acc\":[<a>],\"gyro\":[<g>]}\n{\"device\":\"right\",\"t\":<t>,\"acc\":[0,0,9.8],\"gyro\":[0,0,0]}",
                "{\"t\":<t>,\"right\":{\"acc\":[0,0,9.8],\"gyro\":[0,0,0]},\"left\":{\"acc\":[<a>],\"gyro\":[<g>]}}",
                "left: ax=<ax> ay=<ay> az=<az> gx=<gx> gy=<gy> gz=<gz>\nright: ax=0 ay=0 az=9.8 gx=0 gy=0 gz=0",
                "right Accel: 0 0 9.8\nright Gyro: 0 0 0\nleft Accel: <a>\nleft Gyro: <g>",
                "right\nAccel: 0 0 9.8\nGyro: 0 0 0\nleft\nAccel: <a>\nGyro: <g>",
                "frame_id: \"right\"\nAccel: 0 0 9.8\nGyro: 0 0 0\n---\nframe_id: \"left\"\nAccel: <a>\nGyro: <g>\n---"
            })
    void ofSeveralDevicesAreNeverBlended(String form) {
        assertThatThrownBy(() -> Written.read(form, true, null)).hasMessageContainingAll("'left', 'right'", "--sensor");
        Written.assertReadsBack(Written.read(form, true, "left"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"MPU1 ", "IMU 1: ", "Sensor 1\n", "id=1 ", "[1] "})
    void ofNumberedDevicesAreNeverBlended(String tag) {
        String form = tag + "Accel: <a> Gyro: <g>\n" + tag.replace('1', '2') + "Accel: <-a> Gyro: <-g>";
        assertThatThrownBy(() -> Written.read(form, true, null)).hasMessageContaining("2 sensors");
    }

    @Test
    void aLineAfterTheGyrosBelongsToTheSameSample() {
        Captured read = Written.read("Accel: <a>\nGyro: <g>\nMag: <m> uT", true, null);
        for (int i = 0; i < Written.SAMPLES.size(); i++) {
            assertThat(read.samples.get(i).my())
                    .isCloseTo(Written.SAMPLES.get(i).my(), within(1e-3));
        }
    }

    @Test
    void aCutLineCostsOneSampleAndMixesNone() {
        String text = Written.text("t: <t>\nAccel X: <ax> Y: <ay> Z: <az>\nGyro X: <gx> Y: <gy> Z: <gz>")
                .replaceFirst("(t: 3.000\nAccel X: \\S+) .*", "$1");
        Captured read = Captured.of(text);
        assertThat(read.tally.summary()).isEqualTo("149 samples; 1 malformed row");
        assertThat(read.times()).doesNotContain(3.0);
    }

    @Test
    void aPortIsRecognisedFromAFewSamples() {
        byte[] bytes = Written.text("Accel:\n<a g> g\nGyro:\n<g dps> dps").getBytes(StandardCharsets.UTF_8);
        assertThat(new TextFormat().recognise(new Head(bytes, 600, Head.Extent.LIVE), ReadingOptions.NONE))
                .hasValueSatisfying(plan -> assertThat(plan.problems()).isEmpty());
    }

    @Test
    void axesInAnotherOrderAreNotTakenForXyz() {
        assertThatThrownBy(() -> Written.read("Accel: <a>\nGyro zyx: <gz>,<gy>,<gx>", true, null))
                .hasMessageContaining("no gyro");
    }

    @Test
    void samplesCostNoGarbage() {
        byte[] bytes = Written.text("{\"time\": \"<iso>\",\n\"accel\": [<a>],\n\"gyro\": [<g>], \"ok\": null}")
                .getBytes(StandardCharsets.UTF_8);
        RowParser parser = Printouts.layout(Line.of(new Head(bytes, bytes.length, Head.Extent.WHOLE), 600), null)
                .orElseThrow()
                .parser()
                .get();
        double[] values = new double[Channel.ALL.size()];
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = 0;
        int rows = 0;
        // The first pass meets each shape of line.
        for (int pass = 0; pass < 2; pass++) {
            long before = threads.getCurrentThreadAllocatedBytes();
            for (int start = 0, end = 0; end < bytes.length; end++) {
                if (bytes[end] == '\n') {
                    rows += parser.parse(bytes, start, end, values) == RowParser.Result.ROW ? 1 : 0;
                    start = end + 1;
                }
            }
            allocated = threads.getCurrentThreadAllocatedBytes() - before;
            parser.skipAhead();
        }
        assertThat(rows).isEqualTo(2 * Written.SAMPLES.size());
        assertThat(allocated).isLessThan(8L * Written.SAMPLES.size());
    }

    @Test
    void aChipThatDoesNotAnswerIsNamed() {
        String line = "AcX = -1 | AcY = -1 | AcZ = -1 | Tmp = 36.53 | GyX = -1 | GyY = -1 | GyZ = -1";
        assertThatThrownBy(() -> Written.read(line, true, null))
                .hasMessageContainingAll("wiring", "address")
                .hasMessageNotContaining("gravity");
        assertThatThrownBy(() -> Written.read(line.replace("-1", "0"), true, null))
                .hasMessageContaining("asleep");
    }
}
