package dev.plumbline.estimation.smoothing;

import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.Estimator;
import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Filter;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.SmoothingEstimator;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.estimation.tracking.Tracker;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.SensorModel;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.imu.sensor.Corrector;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A {@link Tracker} behind the public interface, with a calibration in front of it. */
public class LibraryEstimator implements Estimator, EventSink {
    private final Tracker tracker;
    private final Function<ImuSample, Estimate> step;
    private final @Nullable Corrector corrector;
    private final ImuSample corrected = new ImuSample();
    private final GnssFix fix = new GnssFix();
    private final AirData air = new AirData();
    private final TrueHeading heading = new TrueHeading();
    private final Pressure pressure = new Pressure();

    private LibraryEstimator(
            Tracker tracker, Function<ImuSample, Estimate> step, EstimatorSettings settings, Calibration calibration) {
        this.tracker = tracker;
        this.step = step;
        corrector = calibration.equals(Calibration.NONE) ? null : new Corrector(calibration);
        if (calibration.mag() != null) {
            tracker.trustCompass();
        }
        settings.learned().ifPresent(tracker::recall);
    }

    public static Estimator plain(EstimatorSettings settings, Calibration calibration) {
        Tracker tracker = new Tracker(calibrated(settings, calibration));
        return new LibraryEstimator(tracker, tracker::update, settings, calibration);
    }

    public static SmoothingEstimator smoothing(
            EstimatorSettings settings, Calibration calibration, Consumer<Attitude> out) {
        if (settings.filter() != Filter.ADAPTIVE) {
            throw new IllegalArgumentException("only Filter.ADAPTIVE can be smoothed");
        }
        return new Smoothing(new Smoother(calibrated(settings, calibration), out::accept), settings, calibration);
    }

    private static EstimatorSettings calibrated(EstimatorSettings settings, Calibration calibration) {
        boolean modelGiven = !settings.sensor().equals(SensorModel.UNKNOWN);
        return settings.withMounting(calibration.mounting(settings.mounting()))
                .withSensor(modelGiven ? settings.sensor() : calibration.model(Chip.find(calibration.chip())));
    }

    @Override
    public Attitude update(ImuSample sample) {
        if (corrector == null) {
            return step.apply(sample);
        }
        corrector.correct(corrected.copyFrom(sample));
        return step.apply(corrected);
    }

    @Override
    public void accept(Event event) {
        tracker.accept(event);
    }

    @Override
    public void velocity(double time, double groundSpeed, double trackDegrees, double climb) {
        accept(fix.at(time)
                .groundSpeed(groundSpeed)
                .track(Math.toRadians(trackDegrees))
                .verticalSpeed(climb));
    }

    @Override
    public void position(double time, double latitudeDegrees, double longitudeDegrees, double altitude) {
        accept(fix.at(time)
                .position(Math.toRadians(latitudeDegrees), Math.toRadians(longitudeDegrees))
                .altitude(altitude));
    }

    @Override
    public void heading(double time, double trueDegrees) {
        accept(heading.set(time, Math.toRadians(trueDegrees)));
    }

    @Override
    public void airspeed(double time, double metresPerSecond) {
        accept(air.set(time, metresPerSecond));
    }

    @Override
    public void pressure(double time, double pascals) {
        accept(pressure.set(time, pascals));
    }

    @Override
    public void reset() {
        tracker.realign();
    }

    @Override
    public void setHeadingDegrees(double degrees) {
        if (!Double.isFinite(degrees)) {
            throw new IllegalArgumentException("a heading must be a number of degrees, not " + degrees);
        }
        tracker.setHeading(Math.toRadians(degrees));
    }

    @Override
    public Optional<Learned> learned() {
        return tracker.learned();
    }

    private static final class Smoothing extends LibraryEstimator implements SmoothingEstimator {
        private final Smoother smoother;

        Smoothing(Smoother smoother, EstimatorSettings settings, Calibration calibration) {
            super(smoother.tracker(), smoother::accept, settings, calibration);
            this.smoother = smoother;
        }

        /** The backward pass works in the estimator's own axes, and would undo it. */
        @Override
        public void setHeadingDegrees(double degrees) {
            throw new UnsupportedOperationException("a smoothed heading cannot be set; add your offset to the results");
        }

        @Override
        public void finish() {
            smoother.finish();
        }
    }
}
