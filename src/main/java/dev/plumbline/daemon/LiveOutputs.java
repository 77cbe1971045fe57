package dev.plumbline.daemon;

import dev.plumbline.daemon.web.AttitudeStream;
import dev.plumbline.daemon.web.WebServer;
import dev.plumbline.input.Tally;
import dev.plumbline.output.AttitudeSink;
import dev.plumbline.output.Broadcaster;
import dev.plumbline.output.LatestAttitude;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Everything that shows attitude as it happens: the UDP targets and the web server. */
public final class LiveOutputs implements AutoCloseable {

    private final Tally tally = new Tally();
    private final LatestAttitude latest;
    private final Broadcaster broadcaster;
    private final Controls controls;
    private final @Nullable WebServer server;
    private final List<Part> parts = new CopyOnWriteArrayList<>();
    private final PeriodicTasks tasks = new PeriodicTasks("tasks");

    /** The samples' time runs {@code speed} times as fast as the clock. */
    public LiveOutputs(Instance instance, OutputSettings settings, double speed, Notices notices) {
        latest = new LatestAttitude(speed);
        broadcaster = new Broadcaster(settings.targets(), settings.discovery(), settings.reporting(), latest, notices);
        controls = new Controls(instance, latest, notices);
        server = serve(instance, settings, notices);
        settings.targets().forEach(target -> notices.say("sending to " + target));
        broadcaster.start();
    }

    private @Nullable WebServer serve(Instance instance, OutputSettings settings, Notices notices) {
        Endpoint endpoint = settings.http().endpoint();
        if (endpoint == null) {
            return null;
        }
        try {
            AttitudeStream stream = new AttitudeStream(latest);
            Routes routes = new Routes(
                    instance,
                    tally,
                    latest,
                    broadcaster,
                    instance.adjustable() ? controls : null,
                    stream,
                    parts,
                    settings.reporting());
            WebServer started = new WebServer(
                    endpoint,
                    settings.http().token(),
                    settings.http().names(),
                    routes.pages(),
                    routes.actions(),
                    routes.resources());
            tasks.add(stream::dropStalled);
            notices.say("the instrument is at " + started.address());
            return started;
        } catch (Failure failure) {
            if (settings.http().asked()) {
                throw failure;
            }
            notices.say(failure.reason() + "; carrying on without it");
            return null;
        }
    }

    long slackNanos() {
        return broadcaster.slackNanos();
    }

    /** Shows it in the status, on the page and in the metrics. */
    void watch(Part part) {
        parts.add(part);
    }

    void unwatch(String key) {
        parts.removeIf(part -> part.key().equals(key));
    }

    PeriodicTasks tasks() {
        return tasks;
    }

    /** Tells every display that the attitude has ended. */
    void sayFarewell() {
        broadcaster.close();
    }

    Controls controls() {
        return controls;
    }

    public AttitudeSink sink() {
        return broadcaster;
    }

    /** The tally that the metrics show. */
    public Tally tally() {
        return tally;
    }

    public LatestAttitude latest() {
        return latest;
    }

    @Override
    public void close() {
        broadcaster.close();
        tasks.close();
        if (server != null) {
            server.close();
        }
    }
}
