package dev.plumbline.output.file;

import dev.plumbline.estimation.result.Estimate;
import dev.plumbline.imu.event.GnssFix;
import java.util.function.Consumer;

/** A GPX 1.1 track, with a new segment after each loss of the position. What is not known is left out. */
public final class GpxEncoder implements FileEncoder {
    private final Waypoints waypoints = new Waypoints();
    private final String name;
    private final String creator;
    private final Consumer<String> out;

    public GpxEncoder(String name, String creator, Consumer<String> out) {
        this.name = name;
        this.creator = creator;
        this.out = out;
    }

    @Override
    public void accept(Estimate e) {
        boolean first = waypoints.isEmpty();
        if (!waypoints.take(e)) {
            return;
        }
        if (first) {
            out.accept(Xml.DECLARATION + "<gpx version=\"1.1\" creator=\"" + Xml.text(creator)
                    + "\" xmlns=\"http://www.topografix.com/GPX/1/1\">\n<trk><name>" + Xml.text(name)
                    + "</name>\n<trkseg>\n");
        } else if (waypoints.beginsSegment()) {
            out.accept("</trkseg>\n<trkseg>\n");
        }
        GnssFix fix = e.instruments.fix;
        double unix = waypoints.unix(waypoints.time());
        out.accept("<trkpt lat=\"" + Xml.degrees(fix.latitude()) + "\" lon=\"" + Xml.degrees(fix.longitude()) + "\">"
                + (fix.hasAltitude() ? "<ele>" + Xml.number(fix.altitude(), 2) + "</ele>" : "")
                + (Double.isNaN(unix) ? "" : "<time>" + Xml.time(unix) + "</time>")
                + (fix.satellites() >= 0 ? "<sat>" + Xml.number(fix.satellites(), 0) + "</sat>" : "")
                + "</trkpt>\n");
    }

    @Override
    public void finish() {
        waypoints.refuseIfEmpty("GPX");
        out.accept("</trkseg>\n</trk>\n</gpx>\n");
    }
}
