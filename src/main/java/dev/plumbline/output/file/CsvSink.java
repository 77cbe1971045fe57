package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Ascii;

/** Writes each estimate as a row of attitude CSV. */
public final class CsvSink implements AttitudeSink {
    private final AttitudeCsv csv;
    private final Output output;
    private final Ascii text = new Ascii(1024);

    public CsvSink(Reporting reporting, boolean dcm, Output output) {
        this.csv = new AttitudeCsv(reporting, dcm);
        this.output = output;
        // The header goes out with the first row, so that a log which is refused writes nothing.
        csv.header(text);
    }

    @Override
    public void accept(Estimate estimate) {
        csv.row(estimate, text);
        output.write(text);
        text.clear();
    }
}
