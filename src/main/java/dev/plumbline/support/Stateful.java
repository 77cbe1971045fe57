package dev.plumbline.support;

/** Something whose changing state can be saved, and restored into another object that was built in the same way. */
public interface Stateful {
    /** Passes every value that changes after construction through {@code state}, always in the same order. */
    void transfer(StateTransfer state);
}
