package dev.plumbline.imu.event;

import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;

/** The newest event of each kind, and of a fix the newest of each part, kept until the next sample. It copies them, and allocates nothing. */
public final class PendingEvents implements EventSink, Stateful {
    private final Event[] events =
            Event.Kind.ALL.stream().map(Event.Kind::create).toArray(Event[]::new);

    /** A bit for each kind that is waiting. */
    private int waiting;

    private boolean has(int kind) {
        return (waiting >> kind & 1) != 0;
    }

    @Override
    public void accept(Event event) {
        int kind = event.kind().ordinal();
        if (has(kind)) {
            events[kind].updateFrom(event);
        } else {
            events[kind].copyFrom(event);
        }
        waiting |= 1 << kind;
    }

    /** Keeps it with that time in place of its own. */
    public void acceptAt(Event event, double time) {
        accept(event);
        events[event.kind().ordinal()].time(time);
    }

    public void dropBefore(double time) {
        for (int kind = 0; waiting >> kind != 0; kind++) {
            waiting &= events[kind].time() < time ? ~(1 << kind) : ~0;
        }
    }

    /** For when the times that the events came with are not on the clock that the samples will have. */
    public void forgetTimes() {
        for (int kind = 0; waiting >> kind != 0; kind++) {
            events[kind].time(Double.NaN);
        }
    }

    /**
     * Times the events for delivery between two samples. An event keeps its own time if that lies after the previous
     * sample's and not after the next one's. Otherwise, or if it has none, it gets the next one's.
     */
    public void timeBetween(double previous, double next) {
        for (int kind = 0; waiting >> kind != 0; kind++) {
            double own = events[kind].time();
            events[kind].time(own > previous && own <= next ? own : next);
        }
    }

    /** Hands the events over, the earliest first, and forgets them. */
    public void deliver(EventSink sink) {
        while (waiting != 0) {
            int first = Integer.numberOfTrailingZeros(waiting);
            for (int kind = first + 1; waiting >> kind != 0; kind++) {
                first = has(kind) && events[kind].time() < events[first].time() ? kind : first;
            }
            waiting &= ~(1 << first);
            sink.accept(events[first]);
        }
    }

    public void clear() {
        waiting = 0;
    }

    public PendingEvents copyFrom(PendingEvents other) {
        waiting = other.waiting;
        for (int kind = 0; waiting >> kind != 0; kind++) {
            events[kind].copyFrom(other.events[kind]);
        }
        return this;
    }

    @Override
    public void transfer(StateTransfer state) {
        for (int kind = 0; kind < events.length; kind++) {
            String label = events[kind].kind().label;
            state.part(label, events[kind]);
            waiting = state.value("has " + label, has(kind)) ? waiting | 1 << kind : waiting & ~(1 << kind);
        }
    }
}
