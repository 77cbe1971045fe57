package dev.plumbline.protocol;

import java.util.function.Function;

/**
 * One way in which displays take attitude over UDP.
 *
 * @param name the scheme of its {@code --udp} address
 * @param defaultHertz or {@link #EVERY_SAMPLE}
 */
public record DisplayFormat(
        String name, int defaultPort, double defaultHertz, Function<Reporting, DisplayEncoder> encoder) {
    public static final double EVERY_SAMPLE = Double.POSITIVE_INFINITY;
}
