package dev.plumbline.input.binary;

import dev.plumbline.input.DecoderOutput;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.io.InputStream;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** An autopilot's or a robot's log being read, in one pass and in constant memory. */
public final class BinaryLog {
    private static final int RECORDS_AT_A_TIME = 1024;

    private final Damage damage = new Damage();
    private final Sequencer sequencer;
    private final RecordReader reader;

    /**
     * @param storedBytes how much of the file has been read as it is stored, before any unpacking
     * @param begin is called once, before the first sample, and says where the samples and events go
     */
    public BinaryLog(
            BinaryFormat format,
            InputStream in,
            LongSupplier storedBytes,
            ReadingOptions options,
            Notices notices,
            Function<ReadingPlan, DecoderOutput> begin) {
        if (options.columns() != null || options.timeUnit() != null) {
            throw Failure.wrongCall("this log names its own fields and times; leave out --columns and --time-unit");
        }
        sequencer = new Sequencer(options, notices, this::facts, begin);
        reader = format.reader(new ByteSource(in), storedBytes, sequencer, damage);
    }

    private LogFacts facts() {
        return reader.facts();
    }

    /** Reads a little further. Returns false once the log has ended and all of it has been delivered. */
    public boolean advance() {
        for (int i = 0; i < RECORDS_AT_A_TIME; i++) {
            if (!reader.next()) {
                sequencer.finish(damage);
                return false;
            }
        }
        return true;
    }
}
