package dev.plumbline.input.gnss;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.plumbline.imu.event.EventSink;
import dev.plumbline.imu.event.FixQuality;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.TrueHeading;
import dev.plumbline.input.FixClock;
import java.io.IOException;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Fixes from gpsd's TPV reports, and true headings from its ATT. Of several receivers, it keeps to the first while that one has a fix. */
public final class GpsdDecoder implements FixDecoder {
    private static final JsonFactory JSON = new JsonFactory();

    /** By how many seconds of its own time another receiver must be ahead to take over. */
    private static final double DEVICE_SECONDS = 3;

    /** The values of "status" that are no measurement: dead reckoning, and a surveyed place for timing. */
    private static final Set<Double> NOT_MEASURED = Set.of(5.0, 7.0);

    private final EventSink listener;
    private final GnssFix fix = new GnssFix();

    /** The parts of the newest moment that have been passed on. */
    private final GnssFix sent = new GnssFix();

    private final TrueHeading heading = new TrueHeading();
    private final FixClock clock = new FixClock();
    private String device = "";
    private double satellites = Double.NaN;
    private double hdop = Double.NaN;
    private long reports;

    /** Each event is overwritten by the next, and has no time on the samples' clock. */
    public GpsdDecoder(EventSink listener) {
        this.listener = listener;
    }

    @Override
    public long messages() {
        return reports;
    }

    @Override
    public void onLine(byte[] bytes, int start, int end, long number) {
        Map<String, String> report = members(bytes, start, end);
        String kind = report.getOrDefault("class", "");
        if (kind.equals("TPV")) {
            reports++;
            readFix(report);
        } else if (kind.equals("ATT") && Math.abs(number(report, "heading")) <= 360) {
            reports++;
            listener.accept(heading.set(Double.NaN, Math.toRadians(number(report, "heading"))));
        } else if (kind.equals("SKY") && (device.isEmpty() || device.equals(report.get("device")))) {
            satellites = report.containsKey("uSat") ? number(report, "uSat") : satellites;
            hdop = number(report, "hdop");
        }
    }

    private void readFix(Map<String, String> report) {
        double mode = number(report, "mode");
        double utc = utc(report.getOrDefault("time", ""));
        String from = report.getOrDefault("device", "");
        if (!device.isEmpty() && !device.equals(from) && !(utc - fix.utc() > DEVICE_SECONDS)) {
            return;
        }
        if (!(mode >= 2) || NOT_MEASURED.contains(number(report, "status"))) {
            device = "";
            return;
        }
        device = from;
        // gpsd may report one moment several times, with more in it each time. Each part is passed on once.
        boolean again = utc == sent.utc();
        if (!clock.advances(utc) && !again) {
            return;
        }
        if (!again) {
            sent.at(Double.NaN).utc(utc);
        }
        boolean solid = mode >= 3;
        double speed = number(report, "speed");
        double track = Math.toRadians(number(report, "track"));
        double climb = solid ? number(report, "climb") : Double.NaN;
        double altitude = solid ? number(report, report.containsKey("altMSL") ? "altMSL" : "alt") : Double.NaN;
        boolean addsVelocity = isNews(speed, sent.groundSpeed()) || isNews(track, sent.track());
        boolean addsHeight = isNews(altitude, sent.altitude()) || isNews(climb, sent.verticalSpeed());
        if (again && !addsVelocity && !addsHeight) {
            return;
        }
        fix.at(Double.NaN)
                .groundSpeed(addsVelocity ? speed : Double.NaN)
                .track(addsVelocity ? track : Double.NaN)
                .verticalSpeed(addsHeight ? climb : Double.NaN)
                .position(Math.toRadians(number(report, "lat")), Math.toRadians(number(report, "lon")))
                .altitude(altitude)
                .geoid(number(report, "geoidSep"))
                .utc(utc)
                .quality(quality(solid, (int) number(report, "status")))
                .satellites(satellites)
                .hdop(hdop);
        if (addsVelocity) {
            sent.groundSpeed(speed).track(track);
        }
        if (addsHeight) {
            sent.altitude(altitude).verticalSpeed(climb);
        }
        listener.accept(fix);
    }

    private static boolean isNews(double value, double before) {
        return !Double.isNaN(value) && Double.isNaN(before);
    }

    private static FixQuality quality(boolean solid, int status) {
        return switch (solid ? status : -1) {
            case -1 -> FixQuality.FIX_2D;
            case 2 -> FixQuality.DIFFERENTIAL;
            case 3 -> FixQuality.RTK_FIXED;
            case 4 -> FixQuality.RTK_FLOAT;
            default -> FixQuality.FIX_3D;
        };
    }

    /** The plain members of one object; none if the line is not one. */
    private static Map<String, String> members(byte[] bytes, int start, int end) {
        Map<String, String> members = new HashMap<>();
        try (JsonParser parser = JSON.createParser(bytes, start, end - start)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                return Map.of();
            }
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                if (parser.nextToken().isScalarValue()) {
                    members.put(name, parser.getText());
                }
                parser.skipChildren();
            }
            return members;
        } catch (IOException e) {
            return Map.of();
        }
    }

    private static double number(Map<String, String> report, String name) {
        try {
            return Double.parseDouble(report.getOrDefault(name, "NaN"));
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    private static double utc(String text) {
        try {
            Instant instant = Instant.parse(text);
            return instant.getEpochSecond() + instant.getNano() / 1e9;
        } catch (DateTimeParseException e) {
            return Double.NaN;
        }
    }
}
