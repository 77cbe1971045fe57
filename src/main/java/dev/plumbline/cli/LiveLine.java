package dev.plumbline.cli;

import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.mutable.FrameView;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.output.Reporting;
import dev.plumbline.support.Words;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;

/** On a terminal, keeps one line of angles, status and rate up to date. */
final class LiveLine implements AutoCloseable {
    private static final long REDRAW_NANOS = TimeUnit.MILLISECONDS.toNanos(125);

    private final Terminal terminal;
    private final LatestAttitude latest;
    private final FrameView view;
    private final Estimate estimate = new Estimate();
    private boolean closed;

    LiveLine(Terminal terminal, LatestAttitude latest, Reporting reporting) {
        this.terminal = terminal;
        this.latest = latest;
        this.view = reporting.view();
        if (terminal.isInteractive()) {
            Thread thread = new Thread(
                    () -> {
                        while (draw()) {
                            LockSupport.parkNanos(REDRAW_NANOS);
                        }
                    },
                    "live line");
            thread.setDaemon(true);
            thread.start();
        }
    }

    private synchronized boolean draw() {
        if (closed) {
            return false;
        }
        view.show(latest.read(estimate).nedFromBody);
        String angles = estimate.status().isUsable()
                ? Words.format(
                        "yaw %5.1f  pitch %+5.1f  roll %+6.1f",
                        Angle.roundedSteps(view.yawDegrees, 10) / 10.0, view.pitchDegrees, view.rollDegrees)
                : "yaw   ---  pitch   ---  roll    ---";
        String reasons = estimate.reasons().stream().map(Reason::word).collect(Collectors.joining(" "));
        terminal.show(
                Words.format("%s  %-8s %4.0f Hz  %s", angles, estimate.status().word(), latest.hertz(), reasons));
        return true;
    }

    @Override
    public synchronized void close() {
        closed = true;
        terminal.clear();
    }
}
