package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.event.GnssFix;
import java.util.function.Consumer;

/** A GPX 1.1 track, with a new segment after each loss of the position. What is not known is left out. */
public final class GpxEncoder implements FileEncoder {
    private final Waypoints waypoints = new Waypoints();
    private final String name;
    private final String creator;
    private final Xml xml;

    public GpxEncoder(String name, String creator, Consumer<String> out) {
        this.name = name;
        this.creator = creator;
        xml = new Xml(out);
    }

    @Override
    public void accept(Estimate e) {
        boolean first = waypoints.isEmpty();
        if (!waypoints.take(e)) {
            return;
        }
        if (first) {
            xml.declaration()
                    .open("gpx", "version", "1.1", "creator", creator, "xmlns", "http://www.topografix.com/GPX/1/1")
                    .line();
            xml.open("trk").element("name", name).line().open("trkseg").line();
        } else if (waypoints.beginsSegment()) {
            xml.close().line().open("trkseg").line();
        }
        GnssFix fix = e.instruments.fix;
        double unix = waypoints.unix(waypoints.time());
        xml.open("trkpt", "lat", Xml.degrees(fix.latitude()), "lon", Xml.degrees(fix.longitude()));
        if (fix.hasAltitude()) {
            xml.element("ele", Xml.number(fix.altitude(), 2));
        }
        if (!Double.isNaN(unix)) {
            xml.element("time", Xml.time(unix));
        }
        if (fix.satellites() >= 0) {
            xml.element("sat", Xml.number(fix.satellites(), 0));
        }
        xml.close().line();
    }

    @Override
    public void finish() {
        waypoints.refuseIfEmpty("GPX");
        xml.close().line().close().line().close().line();
    }
}
