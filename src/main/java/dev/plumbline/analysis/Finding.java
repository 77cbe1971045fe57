package dev.plumbline.analysis;

/**
 * Something wrong with a log.
 *
 * @param kind a word for scripts
 * @param words the cause and the cure
 */
public record Finding(String kind, String words) {}
