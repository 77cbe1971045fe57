package dev.plumbline.testing;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.Event;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.LoggedAttitude;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.input.Origin;
import dev.plumbline.input.ReadingOptions;
import dev.plumbline.input.ReadingPlan;
import dev.plumbline.input.Tally;
import dev.plumbline.pipeline.Intake;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Everything that the intake makes of some bytes. Each sample also carries the speeds of the events just before it. */
public final class Captured implements Intake.Listener {
    public final List<ImuSample> samples = new ArrayList<>();
    public final List<GnssFix> fixes = new ArrayList<>();
    public final List<AirData> airData = new ArrayList<>();
    public final List<Double> pressures = new ArrayList<>();
    public final List<LoggedAttitude> attitudes = new ArrayList<>();
    public final List<String> notices = new ArrayList<>();
    public final Tally tally = new Tally();
    public ReadingPlan plan;
    private final GnssFix freshFix = new GnssFix();
    private final AirData freshAir = new AirData();

    public static Captured of(byte[] bytes) {
        return of(bytes, ReadingOptions.NONE, 1 << 16);
    }

    public static Captured of(String text) {
        return of(text.getBytes(StandardCharsets.UTF_8));
    }

    public static Captured of(byte[] bytes, ReadingOptions options, int chunk) {
        Captured captured = new Captured();
        Intake intake = new Intake(options, Origin.LOG, captured.tally, captured.notices::add, captured);
        for (int at = 0; at < bytes.length; at += chunk) {
            intake.accept(bytes, at, Math.min(chunk, bytes.length - at), 0);
        }
        intake.finish();
        return captured;
    }

    @Override
    public void onPlan(ReadingPlan chosen) {
        plan = chosen;
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix fix) {
            fixes.add(new GnssFix().copyFrom(fix));
            freshFix.copyFrom(fix);
        } else if (event instanceof AirData air) {
            airData.add((AirData) new AirData().copyFrom(air));
            freshAir.copyFrom(air);
        } else if (event instanceof Pressure pressure) {
            pressures.add(pressure.pascals());
        } else if (event instanceof LoggedAttitude attitude) {
            attitudes.add(new LoggedAttitude().copyFrom(attitude));
        }
    }

    @Override
    public void onSample(ImuSample sample) {
        samples.add(new ImuSample()
                .copyFrom(sample)
                .airspeed(freshAir.airspeed())
                .groundSpeed(freshFix.groundSpeed())
                .track(freshFix.track()));
        freshFix.at(Double.NaN);
        freshAir.clear();
    }

    public List<Double> times() {
        return samples.stream().map(ImuSample::time).toList();
    }
}
