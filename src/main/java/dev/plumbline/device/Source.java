package dev.plumbline.device;

import dev.plumbline.support.Failure;
import dev.plumbline.support.Notices;

/** Somewhere that live bytes come from. Making one opens nothing. */
public interface Source {
    /** Throws a {@link Failure} that names the cause and the cure. It is called again after each loss. */
    Link open(Notices notices);

    /** Whether it is normal for it to be missing at the start, as a board that is still booting is. */
    boolean mayComeLater();

    /** Whether opening it again may reach another device, which is worth trying when this one makes no sense. */
    default boolean hasOthers() {
        return false;
    }
}
