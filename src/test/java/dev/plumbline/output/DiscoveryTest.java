package dev.plumbline.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.output.display.ForeFlightAnnouncement;
import dev.plumbline.support.Notices;
import dev.plumbline.testing.Display;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class DiscoveryTest {
    private static OptionalInt port(String json) {
        return ForeFlightAnnouncement.port(json.getBytes(StandardCharsets.UTF_8), json.length());
    }

    @Test
    void onlyAWellFormedAnnouncementCounts() {
        assertThat(port("{ \"GDL90\": {\"x\": [1], \"port\": 4000}, \"App\": \"ForeFlight\" }"))
                .hasValue(4000);
        assertThat(port("{\"App\":\"Other\",\"GDL90\":{\"port\":4000}}")).isEmpty();
        assertThat(port("{\"App\":\"ForeFlight\",\"GDL90\":{\"port\":99999999999999999999}}"))
                .isEmpty();
        assertThat(port("{\"App\":\"ForeFlight\",\"port\":4000")).isEmpty();
    }

    @Test
    void onlyAttachedNetworksCount() {
        byte[] own = {10, 1, 16, 1};
        assertThat(Discovery.isOnNetwork(new byte[] {10, 1, 31, 9}, own, 20)).isTrue();
        assertThat(Discovery.isOnNetwork(new byte[] {10, 1, 32, 9}, own, 20)).isFalse();
        assertThat(Discovery.isOnNetwork(new byte[16], own, 20)).isFalse();
    }

    @Test
    void guestsAreCappedAndExpire() throws IOException {
        Guests guests = new Guests(Reporting.AVIATION, Notices.NONE);
        try (Display tablet = new Display()) {
            for (int i = 1; i <= 20; i++) {
                guests.heard(InetAddress.getByAddress(new byte[] {127, 0, 0, (byte) i}), tablet.port(), 0);
            }
            assertThat(guests.targets()).hasSize(Guests.MOST);
            guests.heard(InetAddress.getByAddress(new byte[] {127, 0, 0, 2}), tablet.port(), Guests.EXPIRY.toNanos());
            guests.expire(Guests.EXPIRY.toNanos() + 1);
            assertThat(guests.targets()).hasSize(1);
            tablet.awaitLast("\177\377\177\377");
            guests.expire(3 * Guests.EXPIRY.toNanos());
            assertThat(guests.targets()).isEmpty();
        }
    }
}
