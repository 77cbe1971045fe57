package dev.plumbline.output;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.support.Endpoint;
import dev.plumbline.support.Notices;
import java.net.InetAddress;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The tablets that have asked for attitude: a few at most, each only for as long as it keeps asking. */
public final class Guests {
    public static final int MOST = 8;

    /** ForeFlight asks every five seconds, and iOS loses some broadcasts. */
    public static final Duration EXPIRY = Duration.ofSeconds(30);

    private record Guest(Target target, long heardNanos) {}

    private final Reporting reporting;
    private final Notices notices;
    private final Map<InetAddress, Guest> guests = new LinkedHashMap<>();
    private volatile List<Target> targets = List.of();
    private boolean saidFull;

    public Guests(Reporting reporting, Notices notices) {
        this.reporting = reporting;
        this.notices = notices;
    }

    public List<Target> targets() {
        return targets;
    }

    /** One host is one guest, whatever ports it names, so that it cannot take every place. */
    synchronized void heard(InetAddress host, int port, long nowNanos) {
        Guest known = guests.get(host);
        if (known != null) {
            if (known.target.settings().endpoint().port() == port) {
                guests.put(host, new Guest(known.target, nowNanos));
            }
        } else if (guests.size() < MOST) {
            TargetSettings settings = TargetSettings.parse("gdl90://" + new Endpoint(host.getHostAddress(), port));
            Target target = new Target(settings, reporting, notices);
            target.sender().awaitAddress();
            guests.put(host, new Guest(target, nowNanos));
            notices.say("found ForeFlight; sending to " + settings);
            publish();
        } else if (!saidFull) {
            saidFull = true;
            notices.say("more than " + MOST + " tablets ask for attitude; name the others with --udp");
        }
    }

    synchronized void expire(long nowNanos) {
        List<Guest> gone = guests.values().stream()
                .filter(guest -> nowNanos - guest.heardNanos > EXPIRY.toNanos())
                .toList();
        guests.values().removeAll(gone);
        publish();
        for (Guest guest : gone) {
            // It may still be listening, and must not be left with a frozen horizon.
            guest.target.send(new Estimate());
            guest.target.close();
            notices.say(guest.target.settings() + " has stopped asking; no longer sending to it");
        }
    }

    private void publish() {
        targets = guests.values().stream().map(Guest::target).toList();
    }
}
