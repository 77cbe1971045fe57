package dev.plumbline.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Objects;

/** Text files inside the jar. */
public final class Resources {
    private static final String UPLOT = "/META-INF/resources/webjars/uplot/1.6.30/dist/";

    public static final String UPLOT_SCRIPT = UPLOT + "uPlot.iife.min.js";
    public static final String UPLOT_STYLE = UPLOT + "uPlot.min.css";

    public static final String UPLOT_LICENCE = UPLOT.replace("dist/", "LICENSE");

    private Resources() {}

    public static String text(String path) {
        try (InputStream in = Objects.requireNonNull(Resources.class.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
