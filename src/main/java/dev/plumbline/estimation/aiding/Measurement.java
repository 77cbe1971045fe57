package dev.plumbline.estimation.aiding;

import dev.plumbline.estimation.filter.Dynamics;
import dev.plumbline.estimation.filter.Innovations;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.strapdown.Epoch;

/** Something that every filter of the bank is held against, once an epoch. */
public interface Measurement {
    /**
     * Fuses this epoch's readings, if there are any, and adds them to the fit. Every filter must be scored on the same
     * readings, whatever it makes of them, or their likelihoods could not be compared.
     */
    void fuse(NavigationFilter filter, Epoch epoch, Dynamics dynamics, Innovations fit);
}
