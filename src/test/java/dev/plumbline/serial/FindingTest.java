package dev.plumbline.serial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class FindingTest {
    private static final PortInfo UART = new PortInfo("/made-up/ttyS0", -1, -1, "On-board", "");
    private static final PortInfo GPS = new PortInfo("/made-up/ttyACM0", 0x1546, 0x01A8, "u-blox", "");
    private static final PortInfo FTDI = new PortInfo("/made-up/ttyUSB0", 0x0403, 0x6001, "FT232R", "A1");
    private static final PortInfo UNO = new PortInfo("/made-up/ttyACM1", 0x2341, 0x0043, "Arduino Uno", "75");

    @Test
    void autoTriesTheLikeliestUsbPortsInTurn() {
        PortLocator locator = new PortLocator("auto", Set.of(), () -> List.of(UART, GPS, FTDI, UNO));
        assertThat(List.of(locator.next(), locator.next(), locator.next()))
                .containsExactly(UNO.path(), FTDI.path(), UNO.path());
        assertThat(new PortLocator("auto", Set.of(UNO.path()), () -> List.of(FTDI, UNO)).next())
                .isEqualTo(FTDI.path());
        assertThatThrownBy(new PortLocator("auto", Set.of(), () -> List.of(UART, GPS))::next)
                .hasMessageContaining("plumbline ports");
    }

    @Test
    void aBoardIsFoundAgainUnderAnotherName() {
        PortLocator locator = new PortLocator(
                UNO.path(),
                Set.of(),
                () -> List.of(FTDI, new PortInfo("/made-up/ttyACM7", 0x2341, 0x0043, "Arduino Uno", "75")));
        locator.confirm(UNO);
        assertThat(locator.next()).isEqualTo("/made-up/ttyACM7");
    }

    @Test
    void onlyGarbageMovesTheBaudRateOn() {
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
