package dev.plumbline.cli;

import dev.plumbline.daemon.Instance;
import dev.plumbline.daemon.Lifetime;
import dev.plumbline.daemon.LiveOutputs;
import dev.plumbline.daemon.OutputSettings;

/** What {@code run}, {@code demo} and a replay in real time have in common. */
final class LiveSession {
    /** Feeds the outputs until its source ends or it is time to stop. */
    @FunctionalInterface
    interface Job {
        void run(LiveOutputs outputs, Lifetime lifetime);
    }

    private LiveSession() {}

    static void run(Instance instance, OutputSettings settings, double speed, Job job) {
        Terminal terminal = Terminal.STANDARD_ERROR;
        try (Lifetime lifetime = new Lifetime();
                LiveOutputs outputs = new LiveOutputs(instance, settings, speed, terminal);
                LiveLine line = new LiveLine(terminal, outputs.latest(), settings.reporting())) {
            job.run(outputs, lifetime);
        }
    }
}
