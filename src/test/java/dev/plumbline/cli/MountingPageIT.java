package dev.plumbline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.testing.Await;
import dev.plumbline.testing.Bridge;
import dev.plumbline.testing.Browser;
import dev.plumbline.testing.Poses;
import dev.plumbline.testing.Product;
import dev.plumbline.testing.Sender;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

/** Finding the mounting by doing what the page asks, with a board that is fixed in sideways and upside down. */
class MountingPageIT extends ApplianceRig {
    /** A second's smooth change of pose, in degrees, from that time on. */
    private record Move(double start, double pitch, double roll) {
        double share(double t) {
            return (1 - Math.cos(Math.PI * Math.max(0, Math.min(1, t - start)))) / 2;
        }
    }

    private final List<Move> moves = new CopyOnWriteArrayList<>();

    private Quaternion pose(double t) {
        return Poses.degrees(
                        0,
                        moves.stream()
                                .mapToDouble(move -> move.pitch * move.share(t))
                                .sum(),
                        moves.stream()
                                .mapToDouble(move -> move.roll * move.share(t))
                                .sum())
                .times(Poses.degrees(90, 0, 180));
    }

    /** A button is refused until the board has been still for a moment, so a user presses it again. */
    private static void pressUntil(Browser browser, String words) {
        Await.until(() -> words + " but: " + browser.find("#answer").getText(), () -> (Boolean) browser.script(
                "return (async () => { const said = () => document.querySelector('#mounting-words').textContent.includes('"
                        + words + "'); if (!said()) await document.querySelector('#find-mounting').onclick();"
                        + " return said(); })()"));
    }

    @Test
    void theNoseIsRaisedAndTheGroundCheckConfirmsIt() throws Exception {
        try (Bridge bridge = new Bridge(0);
                Sender board = new Sender(this::pose, 2, bridge::send);
                Product daemon = run(List.of(), bridge);
                Browser browser = new Browser()) {
            browser.open(daemon.address() + "/#token=" + TOKEN, 1200, 800);
            browser.awaitText("#health", "Tilt");
            browser.find("#setup summary").click();
            browser.awaitText("#setup-form", "the default");
            pressUntil(browser, "Hold the vehicle level");
            pressUntil(browser, "Now raise the nose");
            moves.add(new Move(board.seconds() + 0.2, 12, 0));
            pressUntil(browser, "The mounting is rbd");

            moves.add(new Move(board.seconds() + 0.2, -12, 0));
            Await.until(
                    daemon::err,
                    () -> call(daemon, "GET", "attitude", "").body().matches("(?s)(?=.*\"ok\").*\"pitch\":-?0[.,].*"));
            browser.awaitText("#status", "ok");
            browser.find("#ground-check").click();
            moves.add(new Move(board.seconds() + 0.5, 0, 8));
            browser.awaitText("#mounting-words", "Right wing down is right");
            moves.add(new Move(board.seconds() + 0.2, 8, -8));
            browser.awaitText("#mounting-words", "The ground check is done");
            assertThat(call(daemon, "GET", "settings", "").body()).contains("\"rbd\",\"from\":\"page\"");
        }
    }
}
