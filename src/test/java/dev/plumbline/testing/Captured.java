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
import dev.plumbline.input.SampleSink;
import dev.plumbline.input.Tally;
import dev.plumbline.pipeline.Intake;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Everything that the intake makes of some bytes. */
public final class Captured implements SampleSink {
    public final List<ImuSample> samples = new ArrayList<>();
    public final List<Aided> aided = new ArrayList<>();
    public final List<GnssFix> fixes = new ArrayList<>();
    public final List<AirData> airData = new ArrayList<>();
    public final List<Double> pressures = new ArrayList<>();
    public final List<LoggedAttitude> attitudes = new ArrayList<>();
    public final List<String> notices = new ArrayList<>();
    public final Tally tally = new Tally();
    public ReadingPlan plan;
    private Aided next = new Aided();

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
        next.accept(event);
        if (event instanceof GnssFix fix) {
            fixes.add(new GnssFix().copyFrom(fix));

        } else if (event instanceof AirData air) {
            airData.add((AirData) new AirData().copyFrom(air));

        } else if (event instanceof Pressure pressure) {
            pressures.add(pressure.pascals());
        } else if (event instanceof LoggedAttitude attitude) {
            attitudes.add(new LoggedAttitude().copyFrom(attitude));
        }
    }

    @Override
    public void onSample(ImuSample sample) {
        samples.add(next.sample.copyFrom(sample));
        aided.add(next);
        next = new Aided();
    }

    public List<Double> times() {
        return samples.stream().map(ImuSample::time).toList();
    }
}
