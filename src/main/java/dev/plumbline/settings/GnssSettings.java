package dev.plumbline.settings;

import org.jspecify.annotations.Nullable;

/**
 * Where a GNSS receiver's sentences come from.
 *
 * @param listen for UDP; null for a serial port
 */
public record GnssSettings(String name, @Nullable Endpoint listen) {
    private static final String UDP = "udp://";
    private static final int USUAL_PORT = 10_110;

    /** Reads a port's name, or {@code udp://[HOST][:PORT]}, the address to listen on. */
    public static GnssSettings parse(String text) {
        if (!text.startsWith(UDP)) {
            return new GnssSettings(text, null);
        }
        String address = text.substring(UDP.length());
        return new GnssSettings(
                text,
                Endpoint.parse(
                        address.isEmpty() || address.startsWith(":") ? "0.0.0.0" + address : address, USUAL_PORT));
    }
}
