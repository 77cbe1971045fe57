package dev.plumbline.input.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.input.binary.ReadLog;
import dev.plumbline.input.file.Workbooks.Sheet;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class WorkbookTest {
    private static byte[] book(Sheet... sheets) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Workbooks.write(out, sheets);
        return out.toByteArray();
    }

    @Test
    void theSheetWithReadingsIsFoundAndItsDatesAreTimes() throws IOException {
        Sheet notes = new Sheet("Notes", 20, row -> Workbooks.words("a walk"));
        ReadLog read = ReadLog.of(book(notes, Workbooks.rocking("Walk", 300, true)));
        assertThat(read.said).contains("sheet 'Walk'");
        assertThat(read.samples).hasSize(300);
        assertThat(read.samples.get(299).time() - read.samples.get(0).time()).isCloseTo(2.99, within(0.002));
    }

    @Test
    void ofSeveralSheetsOneMustBeNamed() throws IOException {
        byte[] bytes = book(Workbooks.rocking("Left", 100, false), Workbooks.rocking("Right", 150, false));
        assertThatThrownBy(() -> ReadLog.of(bytes)).hasMessageContainingAll("'Left', 'Right'", "--sensor");
        assertThat(ReadLog.of(bytes, "right").samples).hasSize(150);
    }

    @Test
    void whatWouldFillTheMemoryIsRefused() throws IOException {
        byte[] wide = book(new Sheet("S", 1, row -> "<c r = 'ZZZZZZ1'><v>1</v></c>"));
        byte[] number = book(new Sheet("S", 1, row -> "<c><v>" + "9".repeat(1 << 20) + "</v></c>"));
        byte[] row = book(new Sheet("S", 1, index -> "<c/>".repeat(1 << 20)));
        assertThatThrownBy(() -> ReadLog.of(wide)).hasMessageContaining("beyond Excel's last column");
        assertThatThrownBy(() -> ReadLog.of(number)).hasMessageContaining("longer than Excel allows");
        assertThatThrownBy(() -> ReadLog.of(row)).hasMessageContaining("in one row");
    }
}
