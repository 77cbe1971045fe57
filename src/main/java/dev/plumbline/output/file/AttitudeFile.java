package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.input.file.Log;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a replay writes, in the format that the file's name asks for. Closed without a commit, it leaves no file. */
public final class AttitudeFile implements AttitudeSink, AutoCloseable {
    public enum Format {
        CSV,
        GPX,
        KML,
        MCAP;

        /** By the name's ending, before any {@code .gz}. Any other name, and standard output, is CSV. */
        public static Format of(@Nullable Path file) {
            String name = String.valueOf(file).toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
            return Stream.of(values())
                    .filter(format -> name.endsWith("." + Words.of(format)))
                    .findFirst()
                    .orElse(CSV);
        }
    }

    /** What every file of one call has in common. {@code creator} is the program's name and version. */
    public record Style(Reporting reporting, boolean dcm, String creator) {}

    private final String logName;
    private final Output output;
    private final FileEncoder encoder;

    /** A null file is standard output. */
    public AttitudeFile(@Nullable Path file, Log log, Style style, Notices notices) {
        logName = log.name();
        Output out = Output.open(file);
        output = out;
        encoder = switch (Format.of(file)) {
            case CSV -> new CsvSink(style.reporting, style.dcm, out)::accept;
            case GPX -> new GpxEncoder(log.stem(), style.creator, out::write);
            case KML -> new KmlEncoder(log.stem(), out::write, notices.about(logName));
            case MCAP -> new FoxgloveEncoder(log.stem(), style.creator, style.reporting, out::write);
        };
    }

    @Override
    public void accept(Estimate estimate) {
        encoder.accept(estimate);
    }

    /** See {@link Output#flush}. */
    public void flush() {
        output.flush();
    }

    public void commit() {
        try {
            encoder.finish();
        } catch (Failure failure) {
            throw Failure.of(logName + ": " + failure.reason());
        }
        output.commit();
    }

    @Override
    public void close() {
        output.close();
    }
}
