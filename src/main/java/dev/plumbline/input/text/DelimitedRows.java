package dev.plumbline.input.text;

import dev.plumbline.input.Channel;
import dev.plumbline.input.Columns;
import dev.plumbline.support.Failure;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Words;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table. Titles, comments and repeated headers are not faults; a damaged row of data is. */
final class DelimitedRows implements RowParser {
    private final Cells cells;
    private final int width;
    private final int[] places;
    private final int[] channels;
    private final double[] signs;
    private final int lastUsed;
    private final List<String> header;
    private final int fractionPlace;
    private final double fractionFactor;
    private final int devicePlace;
    private final byte[] device;
    private final List<byte[]> devices;
    private int shortestLastCell = Integer.MAX_VALUE;
    private int lastCell;
    private boolean started;

    /** A later header that differs from {@code header}, unless that is empty, is refused. With a {@code tag}, only its device's rows are read. */
    DelimitedRows(
            Dialect dialect,
            Columns columns,
            List<String> header,
            Optional<ClockChoice> clock,
            Optional<Devices.Tag> tag) {
        this.header = header;
        fractionPlace = clock.map(ClockChoice::fractionPlace).orElse(-1);
        fractionFactor = clock.map(ClockChoice::fractionFactor).orElse(0.0);
        devicePlace = tag.map(Devices.Tag::place).orElse(-1);
        device = tag.map(Devices.Tag::device).orElse("").getBytes(StandardCharsets.UTF_8);
        devices = tag.map(Devices.Tag::all).orElse(List.of()).stream()
                .map(name -> name.getBytes(StandardCharsets.UTF_8))
                .toList();
        cells = new Cells(dialect);
        width = dialect.width();
        List<Columns.Column> all = columns.cells();
        places = IntStream.range(0, all.size())
                .filter(i -> all.get(i).channel() != null)
                .toArray();
        channels = IntStream.of(places)
                .map(i -> Objects.requireNonNull(all.get(i).channel()).ordinal())
                .toArray();
        signs = IntStream.of(places)
                .mapToDouble(i -> all.get(i).flipped() ? -1 : 1)
                .toArray();
        lastUsed = IntStream.of(places)
                .filter(i -> Objects.requireNonNull(all.get(i).channel()).ordinal() <= Channel.AZ.ordinal())
                .max()
                .orElse(0);
    }

    @Override
    public Result parse(byte[] bytes, int start, int end, double[] values) {
        if (bytes[start] == '#' || bytes[start] == '%' || bytes[start] == '/') {
            return Result.OTHER;
        }
        cells.split(bytes, start, end);
        boolean good = hasItsWidth();
        for (int k = 0; k < places.length && good; k++) {
            double value = channels[k] == 0 ? cells.time(places[k]) : cells.number(places[k]);
            // Optional readings may say NaN or the like for "none".
            good = Double.isFinite(value)
                    || (channels[k] > 0 && (cells.length(places[k]) == 0 || channels[k] > Channel.AZ.ordinal()));
            values[channels[k]] = signs[k] * value;
        }
        if (good && devicePlace >= 0 && cells.length(devicePlace) > 0 && !cells.is(devicePlace, device)) {
            Arrays.fill(values, Double.NaN);
            return isOfKnownDevice() ? Result.OTHER : Result.STRANGER;
        }
        if (good && cells.countFilled() > 0) {
            values[0] += fractionPlace < 0 ? 0 : fractionFactor * cells.number(fractionPlace);
            started = true;
            shortestLastCell = lastCell == 0 ? shortestLastCell : Math.min(shortestLastCell, lastCell);
            lastCell = cells.length(width - 1);
            return Result.ROW;
        }
        int numbers = cells.countNumbers();
        if (numbers == 0 && started && !header.isEmpty() && cells.countFilled() >= places.length) {
            refuseAnotherHeader();
        }
        return (numbers == 0 && (cells.countFilled() != 1 || !started))
                        || (!started && 2 * numbers < width && cells.count() != width)
                ? Result.OTHER
                : Result.MALFORMED;
    }

    private boolean isOfKnownDevice() {
        for (int i = 0; i < devices.size(); i++) {
            if (cells.is(devicePlace, devices.get(i))) {
                return true;
            }
        }
        return false;
    }

    /** Spreadsheets and loggers add or drop empty cells at the end. In the project's own form, so may optional ones. */
    private boolean hasItsWidth() {
        for (int i = width; i < cells.count(); i++) {
            if (cells.length(i) > 0) {
                return false;
            }
        }
        return cells.count() >= width
                || (cells.count() > lastUsed && cells.count() == width - 1 && lastUsed < width - 1);
    }

    private void refuseAnotherHeader() {
        List<String> names = cells.texts();
        List<@Nullable Channel> now = names.stream()
                .<@Nullable Channel>map(name -> ColumnNames.meaning(name).channel())
                .toList();
        if (now.stream().filter(Objects::nonNull).count() >= 3 && !names.equals(header)) {
            throw Failure.of("a later header, " + Words.quote(String.join(",", names))
                    + ", differs from the first; split the file there");
        }
    }

    @Override
    public boolean looksCut() {
        return places[places.length - 1] == width - 1
                && lastCell > 0
                && lastCell < shortestLastCell
                && shortestLastCell != Integer.MAX_VALUE;
    }

    @Override
    public void transfer(StateTransfer state) {
        shortestLastCell = state.value("shortest last cell", shortestLastCell);
        lastCell = state.value("last cell", lastCell);
        started = state.value("started", started);
    }
}
