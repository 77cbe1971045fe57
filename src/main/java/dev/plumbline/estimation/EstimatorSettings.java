package dev.plumbline.estimation;

import dev.plumbline.imu.Mounting;
import dev.plumbline.imu.SensorModel;
import java.time.LocalDate;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Consumer;

/** How to estimate. Immutable: each {@code with} method returns a changed copy. */
public final class EstimatorSettings {
    private Filter filter = Filter.ADAPTIVE;
    private Motion motion = Motion.AUTO;
    private double cruiseSpeed = Double.NaN;
    private Mounting mounting = Mounting.FLU;
    private SensorModel sensor = SensorModel.UNKNOWN;
    private boolean magnetometer = true;
    private double declination = Double.NaN;
    private boolean noiseless;
    private double latitudeDegrees = Double.NaN;
    private double longitudeDegrees = Double.NaN;
    private Optional<Learned> learned = Optional.empty();
    private Optional<LocalDate> date = Optional.empty();

    private EstimatorSettings() {}

    /** A board lying face up with x forward, using its magnetometer if it has one. */
    public static EstimatorSettings defaults() {
        return new EstimatorSettings();
    }

    public EstimatorSettings withFilter(Filter value) {
        return with(copy -> copy.filter = value);
    }

    public EstimatorSettings withMotion(Motion value) {
        return with(copy -> copy.motion = value);
    }

    /** The vehicle's usual speed in m/s, which is the first guess when it is started under way. */
    public EstimatorSettings withCruiseSpeed(double metresPerSecond) {
        if (!(metresPerSecond > 0 && metresPerSecond <= 400)) {
            throw new IllegalArgumentException("cruise speed must be above 0 and at most 400 m/s");
        }
        return with(copy -> copy.cruiseSpeed = metresPerSecond);
    }

    public EstimatorSettings withMounting(Mounting value) {
        return with(copy -> copy.mounting = value);
    }

    /** What is known of the sensor's errors. Without it they are judged from the readings. */
    public EstimatorSettings withSensor(SensorModel value) {
        return with(copy -> copy.sensor = value);
    }

    /** Whether magnetometer readings are used. */
    public EstimatorSettings withMagnetometer(boolean value) {
        return with(copy -> copy.magnetometer = value);
    }

    /** Makes a magnetic heading true. It is positive where magnetic north lies east of true north. */
    public EstimatorSettings withDeclinationDegrees(double degrees) {
        if (!(Math.abs(degrees) <= 180)) {
            throw new IllegalArgumentException("declination must be between -180 and 180 degrees, not " + degrees);
        }
        return withDeclinationRadians(Math.toRadians(degrees));
    }

    /** As {@link #withDeclinationDegrees}. */
    public EstimatorSettings withDeclinationRadians(double radians) {
        if (!(Math.abs(radians) <= Math.PI)) {
            throw new IllegalArgumentException("this declination is in radians, so between -pi and pi, not " + radians
                    + "; for degrees use withDeclinationDegrees");
        }
        return with(copy -> copy.declination = radians);
    }

    /** What an earlier run {@linkplain Estimator#learned() learned} of the same board, mounting and calibration. */
    public EstimatorSettings withLearned(Learned value) {
        return with(copy -> copy.learned = Optional.of(value));
    }

    /**
     * Where the board is until a fix says so, north and east positive. The World Magnetic Model then gives the declination,
     * and the field that the compass should see.
     */
    public EstimatorSettings withPositionDegrees(double latitude, double longitude) {
        if (!(Math.abs(latitude) <= 90 && Math.abs(longitude) <= 180)) {
            throw new IllegalArgumentException("latitude must be within 90 degrees of zero, and longitude within 180");
        }
        return with(copy -> {
            copy.latitudeDegrees = latitude;
            copy.longitudeDegrees = longitude;
        });
    }

    /** The date for the magnetic model, unless a fix has one. Without either, the middle of the model's five years serves. */
    public EstimatorSettings withDate(LocalDate value) {
        return with(copy -> copy.date = Optional.of(value));
    }

    /** For synthetic data: a reading that repeats exactly is then not a stuck sensor. */
    public EstimatorSettings withNoiseless(boolean value) {
        return with(copy -> copy.noiseless = value);
    }

    public Filter filter() {
        return filter;
    }

    public Motion motion() {
        return motion;
    }

    public OptionalDouble cruiseSpeed() {
        return Double.isNaN(cruiseSpeed) ? OptionalDouble.empty() : OptionalDouble.of(cruiseSpeed);
    }

    public Mounting mounting() {
        return mounting;
    }

    public SensorModel sensor() {
        return sensor;
    }

    public boolean magnetometer() {
        return magnetometer;
    }

    public Optional<Learned> learned() {
        return learned;
    }

    /** In radians. */
    public OptionalDouble declination() {
        return Double.isNaN(declination) ? OptionalDouble.empty() : OptionalDouble.of(declination);
    }

    public OptionalDouble latitudeDegrees() {
        return Double.isNaN(latitudeDegrees) ? OptionalDouble.empty() : OptionalDouble.of(latitudeDegrees);
    }

    public OptionalDouble longitudeDegrees() {
        return Double.isNaN(longitudeDegrees) ? OptionalDouble.empty() : OptionalDouble.of(longitudeDegrees);
    }

    public Optional<LocalDate> date() {
        return date;
    }

    public boolean noiseless() {
        return noiseless;
    }

    private EstimatorSettings with(Consumer<EstimatorSettings> change) {
        EstimatorSettings copy = new EstimatorSettings();
        copy.filter = filter;
        copy.motion = motion;
        copy.cruiseSpeed = cruiseSpeed;
        copy.mounting = mounting;
        copy.sensor = sensor;
        copy.magnetometer = magnetometer;
        copy.declination = declination;
        copy.noiseless = noiseless;
        copy.latitudeDegrees = latitudeDegrees;
        copy.longitudeDegrees = longitudeDegrees;
        copy.date = date;
        copy.learned = learned;
        change.accept(copy);
        return copy;
    }
}
