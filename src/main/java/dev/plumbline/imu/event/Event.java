package dev.plumbline.imu.event;

import dev.plumbline.support.Stateful;
import java.util.List;
import java.util.function.Supplier;

/** Something that is measured beside the board's own samples. Each is mutable, so that one instance can serve a stream. */
public sealed interface Event extends Stateful permits GnssFix, LoggedAttitude, ScalarEvent {
    /** Events of one moment are delivered in this order. Recordings keep the label, so it never changes. */
    enum Kind {
        ATTITUDE("attitude", LoggedAttitude::new),
        PRESSURE("pressure", Pressure::new),
        FIX("fix", GnssFix::new),
        AIR("air", AirData::new),
        HEADING("heading", TrueHeading::new);

        public static final List<Kind> ALL = List.of(values());

        public final String label;

        @SuppressWarnings("ImmutableEnumChecker") // A constructor has no state.
        private final Supplier<Event> constructor;

        Kind(String label, Supplier<Event> constructor) {
            this.label = label;
            this.constructor = constructor;
        }

        public Event create() {
            return constructor.get();
        }
    }

    Kind kind();

    /** In seconds on the samples' clock; NaN if it has none yet. */
    double time();

    /** Changes the time alone. */
    Event time(double seconds);

    /** The other must be of the same kind. */
    Event copyFrom(Event other);

    /** Takes what a newer event of the same kind has to say. */
    default Event updateFrom(Event newer) {
        return copyFrom(newer);
    }
}
