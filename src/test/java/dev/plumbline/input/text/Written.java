package dev.plumbline.input.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.geometry.Quaternion;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.support.Words;
import dev.plumbline.testing.Captured;
import dev.plumbline.testing.Poses;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One motion, written as any program might write it. In a row's form, {@code <ax>} is a reading in SI units, {@code
 * <ax g>} is one in a named unit, {@code <ax 2048>} is in counts per g (or per deg/s), and {@code <a g>} is all three
 * axes with commas between. {@code <n>} counts the rows, and {@code <t 1000>} is the time in ticks of that rate.
 */
final class Written {
    static final int HERTZ = 25;
    static final List<ImuSample> SAMPLES = samples();

    private static final Pattern VALUE =
            Pattern.compile("<(-?)([agm][xyz]?|t|n|iso|secs|nsecs|late|noise)(?: ([\\w.]+))?>");

    private Written() {}

    private static List<ImuSample> samples() {
        Ramps move = Ramps.from(0).then(1.5, 3, 1);
        Quaternion end = Poses.degrees(70, 30, 40);
        SimulatedBoard board = new SimulatedBoard(
                t -> Quaternion.IDENTITY.slerp(end, move.at(t)), SimulatedChip.perfect(Chip.ICM_20948), HERTZ, 1);
        return Stream.generate(() -> new ImuSample().copyFrom(board.next()))
                .limit(6 * HERTZ)
                .toList();
    }

    /** A form is the head, a {@code §}, and a row; or a row alone. */
    static String text(String form) {
        String head = form.contains("§") ? form.substring(0, form.indexOf('§')) + "\n" : "";
        String row = form.substring(form.indexOf('§') + 1) + "\n";
        return head
                + IntStream.range(0, SAMPLES.size())
                        .mapToObj(n -> VALUE.matcher(row)
                                .replaceAll(m ->
                                        value(m.group(2), m.group(3), m.group(1).isEmpty() ? 1 : -1, n)))
                        .collect(Collectors.joining());
    }

    private static String value(String name, @Nullable String unit, int sign, int n) {
        ImuSample s = SAMPLES.get(n);
        double t = (double) n / HERTZ;
        return switch (name) {
            case "n" -> String.valueOf(n);
            case "t" ->
                unit == null ? Words.format("%.3f", t) : String.valueOf(Math.round(t * Double.parseDouble(unit)));
            case "late" -> Words.format("%.4f", 1.7e9 + 1.8 * t + 0.01 * Math.sin(7 * n));
            case "iso" -> Words.format("2024-03-05T10:00:%06.3f", t);
            case "secs" -> String.valueOf(1_700_000_000 + n / HERTZ);
            case "nsecs" -> String.valueOf(n % HERTZ * (1_000_000_000 / HERTZ));
            case "noise" -> Words.format("%.3f", 0.05 * Math.sin(n * n));
            case "a", "g", "m" ->
                Stream.of("x", "y", "z")
                        .map(axis -> value(name + axis, unit, sign, n))
                        .collect(Collectors.joining(","));
            default -> {
                double[] all = {s.ax(), s.ay(), s.az(), s.gx(), s.gy(), s.gz(), s.mx(), s.my(), s.mz()};
                double si = sign * all[3 * "agm".indexOf(name.charAt(0)) + name.charAt(1) - 'x'];
                double usual = name.charAt(0) == 'a' ? si / ImuSample.GRAVITY : Math.toDegrees(si);
                yield unit == null
                        ? Words.format("%.4f", si)
                        : unit.matches("g|dps")
                                ? Words.format("%.4f", usual)
                                : unit.equals("eighth")
                                        ? Words.format("%.4f", usual / 8)
                                        : String.valueOf(Math.round(usual * Double.parseDouble(unit)));
            }
        };
    }

    static Captured read(String form, boolean atRate, @Nullable String sensor) {
        ReadingOptions options = new ReadingOptions(
                null, null, atRate ? (Double) (double) HERTZ : null, null, null, null, null, null, null, sensor);
        return Captured.of(text(form).getBytes(StandardCharsets.UTF_8), options, 1 << 16);
    }

    static void assertReadsBack(Captured read) {
        assertThat(read.tally.summary()).as(read.plan.description()).isEqualTo(SAMPLES.size() + " samples");
        double flip = read.plan.mounting().equals(Mounting.FRD) ? -1 : 1;
        for (int i = 0; i < SAMPLES.size(); i++) {
            ImuSample s = read.samples.get(i);
            ImuSample t = SAMPLES.get(i);
            assertThat(new double[] {
                        s.time() - read.times().get(0),
                        s.gx(),
                        flip * s.gy(),
                        flip * s.gz(),
                        s.ax(),
                        flip * s.ay(),
                        flip * s.az()
                    })
                    .as("sample %d of %s", i, read.plan.description())
                    .containsExactly(
                            new double[] {t.time(), t.gx(), t.gy(), t.gz(), t.ax(), t.ay(), t.az()}, within(0.006));
        }
    }
}
