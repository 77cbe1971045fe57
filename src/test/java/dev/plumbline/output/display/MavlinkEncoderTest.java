package dev.plumbline.output.display;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.DisplayEncoder;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Sent;
import io.dronefleet.mavlink.MavlinkConnection;
import io.dronefleet.mavlink.common.AttitudeQuaternion;
import io.dronefleet.mavlink.common.CommandAck;
import io.dronefleet.mavlink.common.CommandLong;
import io.dronefleet.mavlink.common.GlobalPositionInt;
import io.dronefleet.mavlink.common.GpsRawInt;
import io.dronefleet.mavlink.common.MavCmd;
import io.dronefleet.mavlink.common.MavMissionType;
import io.dronefleet.mavlink.common.MavResult;
import io.dronefleet.mavlink.common.MissionCount;
import io.dronefleet.mavlink.common.MissionRequestList;
import io.dronefleet.mavlink.common.ParamRequestList;
import io.dronefleet.mavlink.common.ParamSet;
import io.dronefleet.mavlink.common.ParamValue;
import io.dronefleet.mavlink.common.Statustext;
import io.dronefleet.mavlink.common.VfrHud;
import io.dronefleet.mavlink.minimal.Heartbeat;
import io.dronefleet.mavlink.minimal.MavState;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Read and questioned by dronefleet's library. */
class MavlinkEncoderTest {
    private final DisplayEncoder encoder = Sent.encoder("mavlink://h?rate=50");
    private final Sent sent = new Sent();

    private Object decoded(int index) throws IOException {
        return MavlinkConnection.create(new ByteArrayInputStream(sent.datagrams.get(index)), null)
                .next()
                .getPayload();
    }

    private void ask(Object request, boolean version2) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        MavlinkConnection station = MavlinkConnection.create(InputStream.nullInputStream(), bytes);
        if (version2) {
            station.send2(255, 190, request);
        } else {
            station.send1(255, 190, request);
        }
        encoder.answer(bytes.toByteArray(), bytes.size(), sent);
    }

    private <T> List<T> all(Class<T> kind) throws IOException {
        List<Object> messages = new ArrayList<>();
        for (int i = 0; i < sent.datagrams.size(); i++) {
            messages.add(decoded(i));
        }
        return messages.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    @Test
    void positionAndSpeedsGoOutAndThenTheirLoss() throws IOException {
        Estimate estimate = Poses.flying();
        encoder.attitude(estimate, sent);
        estimate.instruments.clear();
        IntStream.range(0, 10).forEach(i -> encoder.attitude(estimate, sent));
        assertThat(all(GpsRawInt.class))
                .extracting(m -> List.of(
                        m.fixType().value(),
                        m.lat(),
                        m.lon(),
                        m.alt(),
                        m.eph(),
                        m.vel(),
                        m.cog(),
                        m.satellitesVisible()))
                .containsExactly(
                        List.of(4, 475_000_000, -1_222_500_000, 304_800, 90, 2500, 27_000, 10),
                        List.of(1, 0, 0, 0, 65_535, 65_535, 65_535, 255));
        assertThat(all(GlobalPositionInt.class))
                .extracting(m -> List.of(m.lat(), m.lon(), m.alt(), m.vx(), m.vy(), m.vz(), m.hdg()))
                .containsExactly(List.of(475_000_000, -1_222_500_000, 304_800, 0, -2500, 254, 27_000));
        assertThat(all(VfrHud.class))
                .extracting(m -> Words.format(
                        "%.1f %.1f %.1f %.2f %d", m.airspeed(), m.groundspeed(), m.alt(), m.climb(), m.heading()))
                .containsExactly("49.2 25.0 304.8 -2.54 270", "NaN NaN NaN NaN 270");
    }

    @Test
    void aFailureIsCriticalAndRepeats() throws IOException {
        Estimate estimate = new Estimate();
        encoder.attitude(estimate, sent);
        IntStream.range(0, 10).forEach(i -> encoder.heartbeat(estimate, sent));
        assertThat(all(Statustext.class))
                .hasSize(3)
                .allMatch(m -> m.severity().value() == 2 && m.text().contains("do not use the horizon"));
    }

    @Test
    void goldenFrames() {
        Estimate estimate =
                Poses.estimate(Math.toDegrees(-1.5), Math.toDegrees(-0.25), Math.toDegrees(0.5), HeadingReference.TRUE);
        estimate.rate.set(0.125, -0.0625, 0.03125);
        encoder.heartbeat(estimate, sent);
        encoder.attitude(estimate, sent);
        Estimate zero = Poses.estimate(0, 0, 0, HeadingReference.TRUE);
        zero.time = 0;
        encoder.attitude(zero, sent);
        assertThat(sent.hex())
                .containsExactly(
                        "FD 09 00 00 00 01 01 00 00 00 00 00 00 00 01 00 00 04 03 FB C6",
                        "FD 1C 00 00 01 01 01 1E 00 00 E8 03 00 00 00 00 00 3F 00 00 80 BE 00 00 C0 BF 00 00 00 3E 00 00 "
                                + "80 BD 00 00 00 3D 75 47",
                        "FD 01 00 00 02 01 01 1E 00 00 00 6E B5");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void answersWhatGroundStationsAsk(boolean version2) throws IOException {
        ask(ParamRequestList.builder().targetSystem(1).build(), version2);
        ask(ParamSet.builder().targetSystem(1).paramId("RATE_HZ").paramValue(1).build(), version2);
        ask(
                CommandLong.builder()
                        .targetSystem(1)
                        .command(MavCmd.MAV_CMD_REQUEST_MESSAGE)
                        .param1(148)
                        .build(),
                version2);
        ask(
                MissionRequestList.builder()
                        .targetSystem(1)
                        .missionType(MavMissionType.MAV_MISSION_TYPE_FENCE)
                        .build(),
                true);
        ask(ParamRequestList.builder().targetSystem(7).build(), version2);

        assertThat(sent.datagrams).hasSize(4);
        ParamValue value = (ParamValue) decoded(0);
        assertThat(List.<Object>of(value.paramId(), value.paramValue(), value.paramCount()))
                .containsExactly("RATE_HZ", 50f, 1);
        assertThat(decoded(1)).isEqualTo(value);
        assertThat(((CommandAck) decoded(2)).result().entry()).isEqualTo(MavResult.MAV_RESULT_UNSUPPORTED);
        assertThat(((CommandAck) decoded(2)).targetComponent()).isEqualTo(190);
        assertThat(((MissionCount) decoded(3)).missionType().entry()).isEqualTo(MavMissionType.MAV_MISSION_TYPE_FENCE);
    }

    @Test
    void sendsTheQuaternionOnRequest() throws IOException {
        ask(
                CommandLong.builder()
                        .targetSystem(1)
                        .command(MavCmd.MAV_CMD_SET_MESSAGE_INTERVAL)
                        .param1(31)
                        .build(),
                true);
        encoder.attitude(Poses.estimate(90, 0, 90, HeadingReference.TRUE), sent);
        AttitudeQuaternion q = (AttitudeQuaternion) decoded(2);
        assertThat(new float[] {q.q1(), q.q2(), q.q3(), q.q4()}).containsExactly(0.5f, 0.5f, 0.5f, 0.5f);
    }

    @Test
    void aFailureIsAnnouncedAndThenSilent() throws IOException {
        encoder.attitude(new Estimate(), sent);
        encoder.attitude(new Estimate(), sent);
        assertThat(sent.datagrams).hasSize(2);
        assertThat(((Heartbeat) decoded(0)).systemStatus().entry()).isEqualTo(MavState.MAV_STATE_CRITICAL);
        assertThat(((Statustext) decoded(1)).text()).contains("invalid");
    }
}
