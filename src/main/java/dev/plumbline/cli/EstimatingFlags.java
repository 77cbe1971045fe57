package dev.plumbline.cli;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.imu.Mounting;
import dev.plumbline.protocol.ReadingOptions;
import dev.plumbline.settings.PipelineSettings;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** How to estimate. */
final class EstimatingFlags {
    @Option(
            names = "--mount",
            paramLabel = "XYZ",
            description = "Where the sensor's x, y and z point: three of f, b, l, r, u, d. Default: flu.")
    private @Nullable Mounting mounting;

    @Option(names = "--filter", paramLabel = "NAME", description = "classic.")
    private Filter filter = EstimatorSettings.defaults().filter();

    @Option(names = "--no-mag", description = "Ignore the magnetometer.")
    private boolean noMag;

    @Option(names = "--declination", paramLabel = "DEG", description = "East positive; makes a magnetic heading true.")
    private @Nullable String declination;

    @Option(names = "--noiseless", description = "The data is synthetic, so a repeated reading is not a stuck sensor.")
    private boolean noiseless;

    PipelineSettings settings(ReadingOptions reading) {
        EstimatorSettings estimator = EstimatorSettings.defaults()
                .withFilter(filter)
                .withMagnetometer(!noMag)
                .withNoiseless(noiseless);
        if (declination != null) {
            estimator =
                    estimator.withDeclination(Math.toRadians(Parse.number("--declination", declination, -180, 180, 0)));
        }
        return new PipelineSettings(reading, estimator, mounting);
    }
}
