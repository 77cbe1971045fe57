package dev.plumbline.daemon;

import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/**
 * Something beside the board that the daemon was asked to run, and whose failure does not stop the attitude.
 *
 * @param name as {@code status} and the page head it
 * @param key in the metrics
 */
record Part(String name, String key, BooleanSupplier working, Supplier<String> words) {}
