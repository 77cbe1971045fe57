package dev.plumbline.output.file;

import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.support.Notices;
import dev.plumbline.support.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * A KML {@code gx:MultiTrack} with the attitude at each point.
 *
 * <p>A {@code gx:Track} lists all its times, then all its places, then all its angles. So the path is written in
 * pieces, which bounds the memory, and lets a piece go without angles where the attitude is not usable.
 */
public final class KmlEncoder implements FileEncoder {
    private static final int POINTS_IN_PIECE = 3000;

    /** Slower than this, in m/s, a receiver's track is noise. */
    private static final double LEAST_SPEED_FOR_TRACK = 1;

    /** {@code angles} is empty where the attitude is not usable, and {@code unix} NaN until the date is known. */
    private record Point(double time, double unix, String place, boolean hasAltitude, String angles) {
        boolean isLike(Point other) {
            return hasAltitude == other.hasAltitude && angles.isEmpty() == other.angles.isEmpty();
        }
    }

    private final Waypoints waypoints = new Waypoints();
    private final List<Point> piece = new ArrayList<>();
    private final String name;
    private final Xml xml;
    private final Notices notices;
    private boolean begun;
    private boolean undated;
    private long byTrack;
    private long northless;

    public KmlEncoder(String name, Consumer<String> out, Notices notices) {
        this.name = name;
        xml = new Xml(out);
        this.notices = notices;
    }

    @Override
    public void accept(Estimate e) {
        if (!waypoints.take(e)) {
            return;
        }
        GnssFix fix = e.instruments.fix;
        String place = Xml.degrees(fix.longitude()) + " " + Xml.degrees(fix.latitude()) + " "
                + Xml.number(fix.hasAltitude() ? fix.altitude() : 0, 2);
        Point point =
                new Point(waypoints.time(), waypoints.unix(waypoints.time()), place, fix.hasAltitude(), angles(e));
        if (!piece.isEmpty() && (waypoints.beginsSegment() || !point.isLike(piece.get(0)))) {
            writePiece();
        } else if (piece.size() == POINTS_IN_PIECE) {
            // The next piece begins where this one ends, so that the line has no hole.
            Point joint = piece.get(piece.size() - 1);
            writePiece();
            piece.add(joint);
        }
        piece.add(point);
    }

    /** KML turns clockwise about east and north, so its tilt is positive nose down and its roll left wing down. */
    private String angles(Estimate e) {
        return e.status().isUsable()
                ? Xml.number(heading(e), 2) + " " + Xml.number(-e.pitchDegrees(), 2) + " "
                        + Xml.number(-e.rollDegrees(), 2)
                : "";
    }

    private double heading(Estimate e) {
        GnssFix fix = e.instruments.fix;
        if (e.headingReference != HeadingReference.RELATIVE) {
            return e.yawDegrees();
        }
        if (fix.groundSpeed() > LEAST_SPEED_FOR_TRACK && !Double.isNaN(fix.track())) {
            byTrack++;
            return Math.toDegrees(fix.track());
        }
        northless++;
        return e.yawDegrees();
    }

    private void writePiece() {
        if (!begun) {
            begun = true;
            xml.declaration()
                    .open(
                            "kml",
                            "xmlns",
                            "http://www.opengis.net/kml/2.2",
                            "xmlns:gx",
                            "http://www.google.com/kml/ext/2.2")
                    .line();
            xml.open("Document").open("Placemark").element("name", name).line();
            xml.open("Style").open("LineStyle").element("color", "ff2f40d6").element("width", "3");
            xml.close().close().line().open("gx:MultiTrack").line();
        }
        Point first = piece.get(0);
        xml.open("gx:Track")
                .element("altitudeMode", first.hasAltitude ? "absolute" : "clampToGround")
                .line();
        piece.forEach(point -> xml.element("when", Xml.time(when(point))).line());
        piece.forEach(point -> xml.element("gx:coord", point.place).line());
        if (!first.angles.isEmpty()) {
            piece.forEach(point -> xml.element("gx:angles", point.angles).line());
        }
        xml.close().line();
        piece.clear();
    }

    /** Every point needs a time, so with no date the log's own seconds count from 1970. */
    private double when(Point point) {
        double unix = Double.isNaN(point.unix) ? waypoints.unix(point.time) : point.unix;
        undated |= Double.isNaN(unix);
        return Double.isNaN(unix) ? point.time : unix;
    }

    @Override
    public void finish() {
        waypoints.refuseIfEmpty("KML");
        writePiece();
        xml.close().line().close().close().line().close().line();
        if (undated) {
            notices.say("where the log gives no date, the KML's times count from 1 January 1970");
        }
        if (byTrack > 0) {
            notices.say("north was not known at " + Words.count(byTrack, "point")
                    + " under way, so the KML's heading there is the track over the ground");
        }
        if (northless > 0) {
            notices.say("neither north nor a track was known at " + Words.count(northless, "point")
                    + ", so the KML's heading there is only relative");
        }
    }
}
