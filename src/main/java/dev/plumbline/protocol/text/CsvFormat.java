package dev.plumbline.protocol.text;

import dev.plumbline.imu.Mounting;
import dev.plumbline.protocol.Channel;
import dev.plumbline.protocol.Columns;
import dev.plumbline.protocol.Head;
import dev.plumbline.protocol.InputFormat;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.protocol.ReadingPlan;
import dev.plumbline.support.Failure;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The project's own log form: comma-separated rows under a header, or with {@code --columns} in its place. */
public final class CsvFormat implements InputFormat {
    private static final int ROWS_TO_BE_SURE = 3;
    private static final Pattern NUMBERS = Pattern.compile("[-+.,\\deE ]*\\d[-+.,\\deE ]*");

    @Override
    public String name() {
        return "text";
    }

    @Override
    public Optional<ReadingPlan> recognise(Head head, ReadingOptions options) {
        Columns columns = options.columns();
        int rows = 0;
        for (String line : lines(head)) {
            if (columns != null && line.split(",", -1).length >= columns.cells().size()) {
                return Optional.of(plan(columns, options));
            }
            if (columns == null) {
                columns = header(line).orElse(null);
            }
            rows += line.contains(",") && NUMBERS.matcher(line).matches() ? 1 : 0;
        }
        if (rows >= ROWS_TO_BE_SURE && columns != null) {
            throw Failure.of("the rows have fewer cells than the columns " + columns + "; correct them with --columns");
        }
        if (rows >= ROWS_TO_BE_SURE) {
            throw Failure.of("the rows have no header that names gx, gy, gz, ax, ay and az; say what each column is, "
                    + "such as --columns t,gx,gy,gz,ax,ay,az");
        }
        return Optional.empty();
    }

    private static ReadingPlan plan(Columns columns, ReadingOptions options) {
        if (!columns.has(Channel.GX) || !columns.has(Channel.AX)) {
            throw Failure.of("attitude needs a gyro and an accelerometer; name gx,gy,gz and ax,ay,az with --columns");
        }
        if (!columns.has(Channel.T) && options.hertz() == null) {
            throw Failure.of("the rows have no time; name its column t, or give the sample rate with --rate HZ");
        }
        return new ReadingPlan(
                "CSV with columns " + columns,
                Mounting.FLU,
                out -> new LineSplitter(new CsvDecoder(columns, options, out)));
    }

    private static Optional<Columns> header(String line) {
        List<String> known = Channel.ALL.stream().map(Channel::word).toList();
        List<String> names = Stream.of(
                        line.replace("\uFEFF", "").toLowerCase(Locale.ROOT).split(",", -1))
                .map(name -> known.contains(name.strip()) ? name.strip() : "_")
                .toList();
        try {
            return names.contains("gx") ? Optional.of(Columns.parse(String.join(",", names))) : Optional.empty();
        } catch (IllegalArgumentException e) {
            throw Failure.of("in the header, " + e.getMessage() + " (use --columns)");
        }
    }

    private static List<String> lines(Head head) {
        List<String> lines = new ArrayList<>();
        head.feed(new LineSplitter(new LineSplitter.Listener() {
            @Override
            public void onLine(byte[] bytes, int start, int end, long number) {
                lines.add(new String(bytes, start, end - start, StandardCharsets.UTF_8));
            }

            @Override
            public void onTooLong(long number) {}
        }));
        return lines;
    }
}
