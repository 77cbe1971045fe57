package dev.plumbline.cli;

import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.io.PrintStream;
import java.util.concurrent.TimeUnit;

/** Standard error: lines that stay, and on a terminal one last line that is redrawn in place. */
final class Terminal implements Notices {
    /** Java cannot tell whether standard error alone is a terminal, so the launcher says. */
    static final Terminal STANDARD_ERROR = new Terminal(
            System.err,
            Boolean.parseBoolean(System.getProperty("plumbline.terminal", String.valueOf(ownsStandardOutput()))));

    private static final int WIDTH = 79;
    private static final int BAR_WIDTH = 30;
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final PrintStream out;
    private final boolean interactive;
    private int shown;
    private long drawnAt = System.nanoTime() - REDRAW_NANOS;

    private Terminal(PrintStream out, boolean interactive) {
        this.out = out;
        this.interactive = interactive;
    }

    /** Whether standard output is a terminal too. Java 22 to 24 claim a console even for a pipe, so there it is not. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean ownsStandardOutput() {
        int java = Runtime.version().feature();
        return (java < 22 || java > 24) && System.console() != null;
    }

    boolean isInteractive() {
        return interactive;
    }

    @Override
    public synchronized void say(String line) {
        clear();
        out.println("plumbline: " + line);
    }

    synchronized void show(String line) {
        if (interactive) {
            String cut = line.substring(0, Math.min(WIDTH, line.length()));
            out.print("\r" + cut + " ".repeat(Math.max(0, shown - cut.length())));
            out.flush();
            shown = cut.length();
        }
    }

    /** Draws a bar, or only the count when the share done is NaN. */
    synchronized void progress(double done, long samples) {
        if (interactive && System.nanoTime() - drawnAt >= REDRAW_NANOS) {
            drawnAt = System.nanoTime();
            int filled = (int) (done * BAR_WIDTH);
            String bar =
                    Words.format("[%s%s] %3.0f%%  ", "#".repeat(filled), "-".repeat(BAR_WIDTH - filled), 100 * done);
            show((Double.isNaN(done) ? "" : bar) + Words.count(samples, "sample"));
        }
    }

    synchronized void clear() {
        if (shown > 0) {
            out.print("\r" + " ".repeat(shown) + "\r");
            out.flush();
            shown = 0;
        }
    }
}
