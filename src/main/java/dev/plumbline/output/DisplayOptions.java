package dev.plumbline.output;

import java.util.Set;
import java.util.function.LongSupplier;

/**
 * What one target's encoder is told.
 *
 * @param rateGiven whether the user chose the rate, which then applies to all of a format's attitude messages
 * @param switches those of the format's switches that are on
 * @param unixMillis the time of day, for formats that carry it
 */
public record DisplayOptions(
        Reporting reporting, double hertz, boolean rateGiven, Set<String> switches, LongSupplier unixMillis) {}
