package dev.plumbline.estimation.heading;

import dev.plumbline.support.Resources;
import java.util.stream.Stream;

/**
 * The World Magnetic Model 2025, by NOAA's National Centers for Environmental Information and the British Geological
 * Survey, whose coefficients are in the public domain. It is a sum of spherical harmonics that change steadily with time.
 * One thread owns an instance, and evaluating it allocates nothing.
 */
public final class MagneticModel {
    /** The years for which it is made. */
    public static final int FIRST_YEAR = 2025;

    public static final int LAST_YEAR = 2029;

    /** Beyond them its rates of change still help for about this many years. */
    private static final int SPARE_YEARS = 5;

    private static final int DEGREE = 12;

    /** The model's sphere and WGS 84's ellipsoid, m. */
    private static final double RADIUS = 6_371_200;

    private static final double EQUATOR = 6_378_137;
    private static final double FLATTENING = 1 / 298.257223563;

    /** Associated Legendre functions of the sine of latitude, Schmidt semi-normalised, and their slopes with latitude. */
    private final double[][] legendre = new double[DEGREE + 1][DEGREE + 1];

    private final double[][] slope = new double[DEGREE + 1][DEGREE + 1];

    /** Read when first needed. Each row is a degree, an order, g and h in nT, and their changes in a year. */
    private static final class Coefficients {
        static final double[][] ROWS = Stream.of(Resources.text("/dev/plumbline/geomagnetism/WMM2025.COF")
                        .split("\\R"))
                .map(line -> line.trim().split(" +", -1))
                .filter(cells -> cells.length == 6)
                .map(cells -> Stream.of(cells).mapToDouble(Double::parseDouble).toArray())
                .toArray(double[][]::new);
    }

    public static boolean covers(double year) {
        return year >= FIRST_YEAR && year < LAST_YEAR + 1;
    }

    /** Geodetic latitude and longitude in radians, height in metres. */
    public void evaluate(double latitude, double longitude, double height, double year, EarthField out) {
        double eccentricitySquared = FLATTENING * (2 - FLATTENING);
        double sinLatitude = StrictMath.sin(latitude);
        double curvature = EQUATOR / Math.sqrt(1 - eccentricitySquared * sinLatitude * sinLatitude);
        double fromAxis = (curvature + height) * StrictMath.cos(latitude);
        double fromEquator = (curvature * (1 - eccentricitySquared) + height) * sinLatitude;
        double distance = Math.sqrt(fromAxis * fromAxis + fromEquator * fromEquator);
        double cos = fromAxis / distance;
        fillLegendre(fromEquator / distance, cos);

        double years = Math.max(-SPARE_YEARS, Math.min(LAST_YEAR + 1 + SPARE_YEARS - FIRST_YEAR, year - FIRST_YEAR));
        double north = 0;
        double east = 0;
        double down = 0;
        for (double[] row : Coefficients.ROWS) {
            int n = (int) row[0];
            int m = (int) row[1];
            double g = row[2] + years * row[4];
            double h = row[3] + years * row[5];
            double fall = 1;
            for (int i = 0; i < n + 2; i++) {
                fall *= RADIUS / distance;
            }
            double c = StrictMath.cos(m * longitude);
            double s = StrictMath.sin(m * longitude);
            north -= fall * (g * c + h * s) * slope[n][m];
            east += fall * m * (g * s - h * c) * legendre[n][m] / cos;
            down -= fall * (n + 1) * (g * c + h * s) * legendre[n][m];
        }
        // From the sphere's vertical to the ellipsoid's.
        double tilt = StrictMath.atan2(fromEquator, fromAxis) - latitude;
        double levelNorth = north * StrictMath.cos(tilt) - down * StrictMath.sin(tilt);
        out.down = (north * StrictMath.sin(tilt) + down * StrictMath.cos(tilt)) / 1000;
        out.level = Math.sqrt(levelNorth * levelNorth + east * east) / 1000;
        out.declination = StrictMath.atan2(east, levelNorth);
        out.year = year;
    }

    private void fillLegendre(double sin, double cos) {
        legendre[0][0] = 1;
        for (int n = 1; n <= DEGREE; n++) {
            double diagonal = n == 1 ? 1 : Math.sqrt(1 - 0.5 / n);
            legendre[n][n] = diagonal * cos * legendre[n - 1][n - 1];
            slope[n][n] = diagonal * (cos * slope[n - 1][n - 1] - sin * legendre[n - 1][n - 1]);
            for (int m = 0; m < n; m++) {
                double last = (2 * n - 1) / Math.sqrt(n * n - m * m);
                double before = Math.sqrt(((n - 1) * (n - 1) - m * m) / (double) (n * n - m * m));
                int row = Math.max(0, n - 2);
                legendre[n][m] = last * sin * legendre[n - 1][m] - before * legendre[row][m];
                slope[n][m] = last * (sin * slope[n - 1][m] + cos * legendre[n - 1][m]) - before * slope[row][m];
            }
        }
    }
}
