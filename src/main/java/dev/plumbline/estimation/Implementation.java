package dev.plumbline.estimation;

import java.util.ServiceLoader;

/** Finds the one {@link Estimator.Factory}, which is in this same jar. */
final class Implementation {
    static final Estimator.Factory FACTORY = ServiceLoader.load(
                    Estimator.Factory.class, Estimator.class.getClassLoader())
            .findFirst()
            .orElseThrow(() -> new IllegalStateException(
                    "Plumbline's META-INF/services is missing; keep that folder when you repackage its jar"));

    private Implementation() {}
}
