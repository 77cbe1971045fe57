package dev.plumbline.estimation;

/** What became of an {@link Aid}'s measurements. */
public enum Outcome {
    ABSENT,
    FUSED,
    REJECTED
}
