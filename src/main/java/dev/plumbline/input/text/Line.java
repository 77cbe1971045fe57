package dev.plumbline.input.text;

import dev.plumbline.input.Head;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** One line of a stream's head, without any serial monitor's prefix. */
final class Line {
    final byte[] bytes;
    final String text;

    /** From the prefix; NaN without one. */
    final double monitorTime;

    private Line(byte[] bytes, double monitorTime) {
        this.bytes = bytes;
        this.monitorTime = monitorTime;
        text = new String(bytes, StandardCharsets.UTF_8);
    }

    /** The lines that are not blank, up to a limit. */
    static List<Line> of(Head head, int most) {
        List<Line> lines = new ArrayList<>();
        Prefix prefix = new Prefix();
        head.feed(new LineSplitter(new LineSplitter.Listener() {
            @Override
            public void onLine(byte[] bytes, int start, int end, long number) {
                int from = prefix.skip(bytes, start, end);
                if (from < end && lines.size() < most) {
                    lines.add(new Line(Arrays.copyOfRange(bytes, from, end), prefix.time()));
                }
            }

            @Override
            public void onTooLong(long number) {}
        }));
        return lines;
    }
}
