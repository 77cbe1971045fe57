package dev.plumbline.input;

import dev.plumbline.input.text.LineSplitter;
import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Keeps the first bytes of a stream until a format knows them, and then plays them back as they came. */
public final class Recogniser {
    /** Takes bytes with the time at which they came. */
    public interface Taker {
        void accept(byte[] bytes, int offset, int length, double arrival);
    }

    private record Chunk(int offset, int length, double arrival) {}

    /** A log that is not recognisable by here is not a log. */
    private static final int LONGEST_LOG_HEAD = 3 << 20;

    private static final int LONGEST_LIVE_HEAD = 1 << 15;
    private static final double LIVE_RETRY_SECONDS = 0.05;

    private final Origin origin;
    private final Notices notices;
    private final List<Chunk> chunks = new ArrayList<>();
    private final Set<String> complaints = new HashSet<>();
    private ReadingOptions options;
    private byte[] head = new byte[0];
    private int length;
    private int triedLength;
    private double triedAt = Double.NEGATIVE_INFINITY;

    public Recogniser(ReadingOptions options, Origin origin, Notices notices) {
        this.options = options;
        this.origin = origin;
        this.notices = notices;
    }

    /** Adds bytes, and returns the plan if they settle it. */
    public Optional<ReadingPlan> add(byte[] bytes, int offset, int count, double arrival) {
        head = length + count > head.length ? Arrays.copyOf(head, 2 * (length + count)) : head;
        System.arraycopy(bytes, offset, head, length, count);
        chunks.add(new Chunk(length, count, arrival));
        length += count;
        boolean full = length >= (origin.isLive() ? LONGEST_LIVE_HEAD : LONGEST_LOG_HEAD);
        // Trying at every chunk would take time by the square of the head's length.
        boolean due = origin.isLive()
                ? length > 1.3 * triedLength || arrival - triedAt > LIVE_RETRY_SECONDS + length / 5e4
                : length >= 2 * triedLength;
        if (!full && !due) {
            return Optional.empty();
        }
        triedLength = length;
        triedAt = arrival;
        if (!origin.isLive()) {
            return recognise(full ? Head.Extent.LIMIT : Head.Extent.MORE);
        }
        try {
            Optional<ReadingPlan> plan = recognise(Head.Extent.LIVE);
            if (plan.isPresent() || !full) {
                return plan;
            }
            complain("the bytes are in no known format; check --baud, or name the columns with --columns");
        } catch (Failure failure) {
            // A few rows may show too little, so it is mentioned only once there are plenty.
            if (arrival - chunks.get(0).arrival > 1 || full) {
                complain(failure.reason());
            }
        }
        if (full) {
            clear();
        }
        return Optional.empty();
    }

    /** See {@link LogReceiver#sensorChosen}. */
    public void forgetSensor() {
        options = options.withoutSensor();
    }

    /** The stream has ended unrecognised. */
    public Optional<ReadingPlan> finish() {
        return origin.isLive() ? Optional.empty() : recognise(Head.Extent.WHOLE);
    }

    /** The bytes are kept until {@link #clear}, so that a recording can open with them. */
    public void playBack(Taker taker) {
        chunks.forEach(chunk -> taker.accept(head, chunk.offset, chunk.length, chunk.arrival));
    }

    public void clear() {
        chunks.clear();
        head = new byte[0];
        length = triedLength = 0;
        triedAt = Double.NEGATIVE_INFINITY;
    }

    private Optional<ReadingPlan> recognise(Head.Extent extent) {
        Head start = new Head(head, length, extent);
        Optional<ReadingPlan> found = InputFormats.recognise(start, options);
        if (found.isEmpty() && start.isLast()) {
            throw Failure.of(
                    length == 0
                            ? "it is empty; check how it was recorded"
                            : "found no samples in any known format; it needs rows of gyro and accelerometer "
                                    + "numbers in lines under " + LineSplitter.LONGEST_LINE
                                    + " bytes, or a capture of a board's frames");
        }
        return found.map(this::checked);
    }

    /** Refuses a plan that cannot give an attitude, unless the stream is only being examined. */
    public ReadingPlan checked(ReadingPlan plan) {
        List<Problem> problems = new ArrayList<>(plan.problems());
        if (plan.clock() == ReadingPlan.Clock.NONE
                && options.hertz() == null
                && !origin.isLive()
                && !plan.lacks(Problem.Lack.TIMES)) {
            problems.add(new Problem(Set.of(Problem.Lack.TIMES), "the samples have no times; add --rate HZ"));
        }
        // A port gets a couple of seconds to show more before a guess is settled for.
        boolean early = origin.isLive() && triedAt - chunks.get(0).arrival < 2;
        if (!problems.isEmpty() && (!origin.isInspection() || early)) {
            throw Failure.of(problems.stream().map(Problem::words).collect(Collectors.joining(". Also, ")));
        }
        return plan.with(plan.traits(), problems)
                .withMagAxes(Objects.requireNonNullElse(options.magAxes(), plan.magAxes()));
    }

    /** A complaint that begins as an earlier one did is not news, whatever its figures and guesses. */
    private void complain(String words) {
        if (complaints.add(words.replaceAll("[\\d.]+|;.*", ""))) {
            notices.say(words);
        }
    }
}
