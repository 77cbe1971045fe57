package dev.plumbline.device.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FindingTest {
    private static final PortInfo UART = new PortInfo("/made-up/ttyS0", -1, -1, "On-board", "", "/made-up/ttyS0");
    private static final PortInfo GPS = new PortInfo("/made-up/ttyACM0", 0x1546, 0x01A8, "u-blox", "", "1-1");
    private static final PortInfo FTDI = new PortInfo("/made-up/ttyUSB0", 0x0403, 0x6001, "FT232R", "A1", "1-2");
    private static final PortInfo UNO = new PortInfo("/made-up/ttyACM1", 0x2341, 0x0043, "Arduino Uno", "75", "1-3");

    @Test
    void aReceiverIsNeverLookedForOnTheBoardsPort() {
        Set<String> boards = new HashSet<>();
        PortLocator locator =
                new PortLocator(PortLocator.Wanted.RECEIVER, "auto", boards, () -> List.of(UART, UNO, FTDI, GPS));
        assertThat(List.of(locator.next(), locator.next(), locator.next()))
                .containsExactly(GPS.path(), FTDI.path(), GPS.path());
        boards.add(FTDI.path());
        assertThat(List.of(locator.next(), locator.next())).containsOnly(GPS.path());
        assertThatThrownBy(new PortLocator(PortLocator.Wanted.RECEIVER, "auto", boards, () -> List.of(UNO, FTDI))::next)
                .hasMessageContaining("a receiver");
    }

    @Test
    void autoTriesTheLikeliestUsbPortsInTurn() {
        PortLocator locator =
                new PortLocator(PortLocator.Wanted.BOARD, "auto", Set.of(), () -> List.of(UART, GPS, FTDI, UNO));
        assertThat(List.of(locator.next(), locator.next(), locator.next()))
                .containsExactly(UNO.path(), FTDI.path(), UNO.path());
        assertThat(new PortLocator(PortLocator.Wanted.BOARD, "auto", Set.of(UNO.path()), () -> List.of(FTDI, UNO))
                        .next())
                .isEqualTo(FTDI.path());
        assertThatThrownBy(new PortLocator(PortLocator.Wanted.BOARD, "auto", Set.of(), () -> List.of(UART, GPS))::next)
                .hasMessageContaining("plumbline ports");
    }

    @Test
    void aBoardIsFoundAgainUnderAnotherName() {
        List<PortInfo> ports = new ArrayList<>(List.of(FTDI, UNO));
        PortLocator locator = new PortLocator(PortLocator.Wanted.BOARD, UNO.path(), Set.of(), () -> ports);
        locator.confirm(UNO);
        ports.set(1, new PortInfo("/made-up/ttyACM7", 0x2341, 0x0043, "Arduino Uno", "75", "1-4"));
        assertThat(locator.next()).isEqualTo("/made-up/ttyACM7");
    }

    private static PortInfo ch340(int number, String socket) {
        return new PortInfo("/made-up/ttyUSB" + number, 0x1A86, 0x7523, "USB Serial", "", socket);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTwinThatWasThereBesideTheBoardIsNeverTaken(boolean fromTheStart) {
        PortInfo board = ch340(0, "1-1");
        List<PortInfo> ports = new ArrayList<>(fromTheStart ? List.of(board, ch340(1, "1-2")) : List.of(board));
        PortLocator named = new PortLocator(PortLocator.Wanted.BOARD, board.path(), Set.of(), () -> ports);
        PortLocator auto = new PortLocator(PortLocator.Wanted.BOARD, "auto", Set.of(), () -> ports);
        List.of(named, auto).forEach(locator -> locator.confirm(board));
        ports.clear();
        ports.add(ch340(1, "1-2"));
        List.of(named, auto).forEach(PortLocator::noteNeighbours);
        assertThat(named.next()).isEqualTo(board.path());
        assertThatThrownBy(auto::next).hasMessageContaining("plug the board in");

        // The hub restarts, and the twin comes back first, under the board's name.
        ports.set(0, ch340(0, "1-2"));
        assertThatThrownBy(named::next).hasMessageContaining("another device");
        ports.add(ch340(1, "1-1"));
        assertThat(List.of(named.next(), auto.next())).containsOnly("/made-up/ttyUSB1");
    }

    /** A driver with BRKINT set drops what a board over five times slower than the port sends. */
    @Test
    void everyRateIsFoundThoughASlowBoardSoundsLikeSilence() {
        byte[] garbage = HexFormat.of().parseHex("00f88000fe1e8678e0009800");
        for (int rate : BaudSearch.FOR_BOARDS) {
            for (double starts : new double[] {0, 2, 4.5, 60}) {
                BaudSearch search = new BaudSearch(BaudSearch.FOR_BOARDS);
                double now = 0;
                for (; (now < starts || search.baud() != rate) && now < starts + 21; now += 0.1) {
                    search.moveOn(garbage, now < starts || search.baud() > 5 * rate ? 0 : garbage.length, now);
                }
                assertThat(search.baud()).as("from %s s", starts).isEqualTo(rate);
                if (rate == 115_200) {
                    assertThat(now - starts).isLessThan(starts < 4 ? 0.2 : 1.7);
                }
            }
        }
    }

    @Test
    void cleanTextHoldsTheBaudRate() {
        BaudSearch search = new BaudSearch(BaudSearch.FOR_BOARDS);
        byte[] text = "Initializing I2C devices...\r\n".getBytes(StandardCharsets.UTF_8);
        byte[] garbage = HexFormat.of().parseHex("00f88000fe1e8678e0009800");
        assertThat(search.moveOn(text, 0, 5)
                        || search.moveOn(text, text.length, 6)
                        || search.moveOn(text, text.length, 8))
                .isFalse();
        assertThat(search.moveOn(garbage, garbage.length, 9) || search.moveOn(garbage, garbage.length, 11))
                .isTrue();
        assertThat(search.baud()).isEqualTo(9600);
    }
}
