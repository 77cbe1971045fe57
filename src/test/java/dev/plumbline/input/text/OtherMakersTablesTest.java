package dev.plumbline.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.input.Channel;
import dev.plumbline.output.file.LogEncoder;
import dev.plumbline.testing.Captured;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables as other people's programs export them, in the forms of {@link Written}. */
class OtherMakersTablesTest {
    private static final String SIX = "acc_x,acc_y,acc_z,gyro_x,gyro_y,gyro_z";

    @ParameterizedTest
    @ValueSource(
            strings = {
                // Names.
                "loopIteration, time (us), axisP[0], axisP[1], axisP[2], vbatLatest (V), gyroADC[0] (deg/s), gyroADC[1] (deg/s), gyroADC[2] (deg/s), accSmooth[0], accSmooth[1], accSmooth[2], failsafePhase (flags)§<n>, <t 1e6>, 0, 1, 2, 16.2, <g dps>, <a 2048>, IDLE",
                "timestamp,gyro_rad[0],gyro_rad[1],gyro_rad[2],gyro_integral_dt,accelerometer_timestamp_relative,accelerometer_m_s2[0],accelerometer_m_s2[1],accelerometer_m_s2[2]§<t 1e6>,<gx>,<-gy>,<-gz>,40000,0,<ax>,<-ay>,<-az>",
                "\"sep=,\"\nShimmer_0A0A_Timestamp_Unix_CAL,Shimmer_0A0A_Accel_WR_X_CAL,Shimmer_0A0A_Accel_WR_Y_CAL,Shimmer_0A0A_Accel_WR_Z_CAL,Shimmer_0A0A_Accel_LN_X_CAL,Shimmer_0A0A_Accel_LN_Y_CAL,Shimmer_0A0A_Accel_LN_Z_CAL,Shimmer_0A0A_Battery_CAL,Shimmer_0A0A_Gyro_X_CAL,Shimmer_0A0A_Gyro_Y_CAL,Shimmer_0A0A_Gyro_Z_CAL,\nms,m/(s^2),m/(s^2),m/(s^2),m/(s^2),m/(s^2),m/(s^2),mV,deg/s,deg/s,deg/s,§<t 1000>,<-a>,<a>,4139.2,<g dps>,",
                "time,gFx,gFy,gFz,ax,ay,az,wx,wy,wz§<t>,<a g>,<noise>,<noise>,<noise>,<g>",
                "time,lin_acc_x,lin_acc_y,lin_acc_z," + SIX + "§<t>,<noise>,<noise>,<noise>,<a>,<g>",
                "t,ax,ay,az,gx,gy,gz,ax_filt,ay_filt,az_filt§<t>,<a>,<g>,9.8,0,0",
                "t,acc_0,acc_1,acc_2,gyro_0,gyro_1,gyro_2§<t>,<a>,<g>",
                "t,gyro_raw_x,gyro_raw_y,gyro_raw_z," + SIX + "§<t>,<g 131>,<a>,<g>",
                "t,ax_g,ay_g,az_g,ax_ms2,ay_ms2,az_ms2,gx_dps,gy_dps,gz_dps§<t>,<a g>,<a>,<g dps>",
                "Time,Accelerometer,,,Gyroscope,,\n,X,Y,Z,X,Y,Z\n[s],[g],[g],[g],[°/s],[°/s],[°/s]§<t>,<a g>,<g dps>",
                "X[s],Avanti sensor 3: ACC.X 3 [g],Avanti sensor 3: ACC.Y 3 [g],Avanti sensor 3: ACC.Z 3 [g],Avanti sensor 3: GYRO.X 3 [deg/s],Avanti sensor 3: GYRO.Y 3 [deg/s],Avanti sensor 3: GYRO.Z 3 [deg/s],time§<t>,<a g>,<g dps>,<t>",
                "time,/imu/data/angular_velocity/x,/imu/data/angular_velocity/y,/imu/data/angular_velocity/z,/imu/data/linear_acceleration/x,/imu/data/linear_acceleration/y,/imu/data/linear_acceleration/z§<t>,<g>,<a>",
                "time,accelx,accely,accelz,gyrox,gyroy,gyroz,roll_x,pitch_y§<t>,<a>,<g>,1,2",
                "TIME,XACC,YACC,ZACC,XGYRO,YGYRO,ZGYRO§<t>,<a>,<g>",
                "Time (s),Gyroscope X (deg/s),Gyroscope Y (deg/s),Gyroscope Z (deg/s),Accelerometer X (g),Accelerometer Y (g),Accelerometer Z (g),High-g Accelerometer X (g),High-g Accelerometer Y (g),High-g Accelerometer Z (g)§<t>,<g dps>,<a g>,0.1,0.1,1",
                // What the file states.
                "GYROFLOW IMU LOG\nversion,1.3\ntscale,0.04\ngscale,0.0012217304764\nascale,0.0005\nt,gx,gy,gz,ax,ay,az§<n>,<g 14.2857>,<a 2000>",
                "// Sample rate: 25.0Hz\nCounter,Acc_X,Acc_Y,Acc_Z,Gyr_X,Gyr_Y,Gyr_Z§<n>,<a>,<g>,",
                "# Sampling frequency (Hz): 25\n" + SIX + "§<a>,<g>",
                "Sample period: 40 ms\n" + SIX + "§<a>,<g>",
                "# fs = 25\n# gyro sensitivity: 70 mdps/LSB\n# accel sensitivity = 3000 LSB/g\n" + SIX
                        + "§<a 3000>,<g 14.2857>",
                // What the file states wrongly, and counts with no sign.
                "t,ax,ay,az,gx (rad/s),gy (rad/s),gz (rad/s)§<t>,<a>,<g dps>",
                "t,ax (g),ay (g),az (g),gx,gy,gz§<t>,<a>,<g>",
                "ms,lsm6_a_x[mg],lsm6_a_y[mg],lsm6_a_z[mg],lsm6_g_x[mDeg],lsm6_g_y[mDeg],lsm6_g_z[mDeg]§<t 1000>,<a 1000>,<g 1000>",
                "# Data format: \"%int(ChipTimeUS),%float(GyroX),%float(GyroY),%float(GyroZ),%float(AccelX),%float(AccelY),%float(AccelZ)\"§<t 1e6>,<g>,<a>",
                "kind,t," + SIX + "§$IMU,<t>,<a>,<g>*5B",
                // Rows that say their kind.
                "ACC,<t>,<a>\nGYR,<t>,<g>",
                "time,sensor,x,y,z§<t>,accelerometer,<a>\n<t>,linear_acceleration,0,0,0\n<t>,gyroscope,<g>",
                "# Accel,TimeMillis,AccelXMps2,AccelYMps2,AccelZMps2,Bias\n# Gyro,TimeMillis,GyroXRadPerSec,GyroYRadPerSec,GyroZRadPerSec§Accel,<t 1000>,<a>,0\nFix,1,2,3,4,5,6,7\nGyro,<t 1000>,<g>",
                // Clocks.
                "ms_of_day," + SIX + "§<t 1000>,<a>,<g>",
                "timestamp_seconds,update_timestamp," + SIX + "§<t>,<late>,<a>,<g>",
                "PacketCounter,SampleTimeFine,Acc_X,Acc_Y,Acc_Z,Gyr_X,Gyr_Y,Gyr_Z§<n>,<t 1e4>,<a>,<g>",
                "OutputRate:,25Hz\n\nPacketCounter,SampleTimeFine,Acc_X,Acc_Y,Acc_Z,Gyr_X,Gyr_Y,Gyr_Z§<n>, <t 1e6>, <a>, <g dps>",
                "%time,field.header.stamp," + SIX + "§<late>,<t 1e9>,<a>,<g>",
                "host_time,timestamp," + SIX + "§<late>,<t 1000>,<a>,<g>",
                "time,esp_time_us," + SIX + "§<late>,<t 1e6>,<a>,<g>",
                "Time,header.stamp.secs,header.stamp.nsecs," + SIX + "§<late>,<secs>,<nsecs>,<a>,<g>",
                "time,header.stamp," + SIX + "§<t>,0,<a>,<g>",
                // Tables that are hard to see.
                "// Update Rate: 25.0Hz\nPacketCounter\tSampleTimeFine\tYear\tSecond\tUTC_Nano\tAcc_X\tAcc_Y\tAcc_Z\tGyr_X\tGyr_Y\tGyr_Z§<n>\t\t\t\t\t<ax>\t<ay>\t<az>\t<gx>\t<gy>\t<gz>",
                "rosbagTimestamp,seq,secs,nsecs,frame_id,xav,yav,zav,angular_velocity_covariance,xla,yla,zla§1.71E+18,<n>,<secs>,<nsecs>,base_link,<g>,\"[1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]\",<a>",
                "t,note," + SIX + "§<t>,\"walking, then 1, 2, 3 steps\",<a>,<g>",
                "t,a,b,c,d,e,f,g,h," + SIX + "§<t>,on,off,up,down,left,right,in,out,<a>,<g>",
                "t," + SIX + ",,,,§<t>,<a>,<g>",
                "t," + SIX + "§<t>,<a>,<g>,,,,",
                // A primary sensor.
                "TimeUS,I,GyrX,GyrY,GyrZ,AccX,AccY,AccZ§<t 1e6>,1,0,0,0,0,0,-9.8\n<t 1e6>,0,<gx>,<-gy>,<-gz>,<ax>,<-ay>,<-az>"
            })
    void areReadWithNoFlags(String form) {
        Written.assertReadsBack(Written.read(form, false, null));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'Time,Device name,Chip Time()," + SIX
                        + ",§<t>,COM16,,<a>,<g>,\n<t>,COM13,,0,0,9.8,0,0,0,' | COM16 | COM13",
                "'t,id," + SIX + "§<t>,2,0,0,9.8,0,0,0\n<t>,7,<a>,<g>' | 7 | 2",
                "t,ax1,ay1,az1,gx1,gy1,gz1,ax2,ay2,az2,gx2,gy2,gz2§<t>,0,0,9.8,0,0,0,<a>,<g> | 2 | 1",
                "t," + SIX + "," + SIX + "§<t>,0,0,9.8,0,0,0,<a>,<g> | 2 | 1",
                "t,hip_acc_x,hip_acc_y,hip_acc_z,hip_gyr_x,hip_gyr_y,hip_gyr_z,AccX_knee,AccY_knee,AccZ_knee,GyrX_knee,GyrY_knee,GyrZ_knee§<t>,0,0,9.8,0,0,0,<a>,<g> | knee | hip"
            })
    void severalDevicesAreNamedAndOneMayBeChosen(String form, String ours, String other) {
        assertThatThrownBy(() -> Written.read(form, false, null))
                .hasMessageContainingAll("'" + ours + "'", "'" + other + "'", "--sensor");
        assertThatThrownBy(() -> Written.read(form, false, "elbow")).hasMessageContainingAll("elbow", ours);
        Written.assertReadsBack(Written.read(form, false, ours));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "`" + SIX + "§<a>,<g>\n<-a>,<-g>` | 2 sensors by turns | --columns",
                "t,ax,ay,az,gx (dps),gy (dps),gz (dps)§<t>,<a>,<g eighth> | --gyro-unit counts:0.125 | --columns",
                "PacketCounter,SampleTimeFine,Quat_W,Quat_X,Quat_Y,Quat_Z,FreeAcc_X,FreeAcc_Y,FreeAcc_Z§<n>,<t 1e6>,1,0,0,0,<a> | no gyro | --columns",
                "zeit,kraft1,kraft2,kraft3,battery,cell,load,dreh1,dreh2,dreh3§<t>,<a>,4.1,3.9,12,<g> | t,ax,ay,az,_,_,_,gx,gy,gz | too little",
                "<t 1000>,<a>,<m>,<g dps>,7 | t,ax,ay,az,_,_,_,gx,gy,gz | too little",
                "<t 1000>,<a>,4139,4140,22,1 | t,ax,ay,az,_,_,_ | gx",
                "`version https://git-lfs.github.com/spec/v1§size 123` | git lfs pull | --columns",
                "t,Accel,Gyro§<t>,\"[<a>]\",\"[<g>]\" | in one cell | --columns",
                "<!DOCTYPE html>§<p>1, 2, 3</p> | web page | --columns",
                "$GPGGA,123519,4807.038,N,01131.000,E,1,08,0.9,545.4,M,46.9,M,,*47 | NMEA | --columns"
            })
    void aRefusalGivesTheTrueCause(String form, String cause, String wrongAdvice) {
        assertThatThrownBy(() -> Written.read(form, true, null))
                .hasMessageContaining(cause)
                .hasMessageNotContaining(wrongAdvice);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "qw,qx,qy,qz | 0.8,0.6,0,0",
                "q0,q1,q2,q3 | 0.8,0.6,0,0",
                "q[0],q[1],q[2],q[3] | 0.8,0.6,0,0",
                "Quat_W,Quat_X,Quat_Y,Quat_Z | 0.8,0.6,0,0",
                "orientation.x,orientation.y,orientation.z,orientation.w | 0.6,0,0,0.8"
            })
    void aQuaternionIsTheLogsOwnAttitude(String names, String values) {
        Captured read = Written.read("t," + SIX + "," + names + "§<t>,<a>,<g>," + values, false, null);
        assertThat(read.attitudes).hasSameSizeAs(read.samples).noneMatch(attitude -> attitude.northEastDown);
        assertThat(read.attitudes.get(25).time()).isEqualTo(1);
        assertThat(read.attitudes.get(25).rotation.w).isCloseTo(0.8, within(1e-9));
        assertThat(read.attitudes.get(25).rotation.x).isCloseTo(0.6, within(1e-9));
    }

    @Test
    void aQuaternionThatIsNeverFilledInIsNoAttitudeAndNoneIsWritten() {
        for (String values : new String[] {"0,0,0,0", "1,0,0,0"}) {
            assertThat(Written.read("t," + SIX + ",qw,qx,qy,qz§<t>,<a>,<g>," + values, false, null).attitudes)
                    .isEmpty();
        }
        assertThat(StandardCharsets.UTF_8
                        .decode(new LogEncoder(Channel.ALL).encode(Written.SAMPLES.get(0)))
                        .toString())
                .contains("pressure,heading\n")
                .doesNotContain("qw");
    }
}
