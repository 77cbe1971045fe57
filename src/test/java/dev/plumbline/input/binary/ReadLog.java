package dev.plumbline.input.binary;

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
import dev.plumbline.input.file.Log;
import dev.plumbline.input.file.LogInput;
import dev.plumbline.input.file.LogReader;
import dev.plumbline.pipeline.Intake;
import dev.plumbline.support.Notices;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;

/** All that came of reading some bytes as a log, whatever their format. */
public final class ReadLog implements SampleSink {
    public final List<ImuSample> samples = new ArrayList<>();
    final List<GnssFix> fixes = new ArrayList<>();
    final List<AirData> airData = new ArrayList<>();
    final List<Pressure> pressures = new ArrayList<>();
    final List<LoggedAttitude> attitudes = new ArrayList<>();
    final Tally tally = new Tally();
    ReadingPlan plan;
    public String said = "";

    /** The one way in for a fuzzer: whatever the bytes, it returns or throws a {@link Failure}. */
    public static ReadLog of(byte[] bytes) {
        return of(bytes, null);
    }

    public static ReadLog of(byte[] bytes, String sensor) {
        ReadLog read = new ReadLog();
        Notices notices = line -> read.said += line + "\n";
        ReadingOptions options = new ReadingOptions(null, null, null, null, null, null, null, null, null, sensor);
        LogReader.feed(log(bytes), new Intake(options, Origin.LOG, read.tally, notices, read), notices, done -> true);
        return read;
    }

    static Log log(byte[] bytes) {
        return new Log(
                "FILE",
                "FILE",
                List.of(),
                () -> LogInput.of("FILE", bytes.length, () -> new ByteArrayInputStream(bytes)));
    }

    @Override
    public void onPlan(ReadingPlan chosen) {
        plan = chosen;
    }

    @Override
    public void onSample(ImuSample sample) {
        samples.add(new ImuSample().copyFrom(sample));
    }

    @Override
    public void accept(Event event) {
        if (event instanceof GnssFix fix) {
            fixes.add(new GnssFix().copyFrom(fix));
        } else if (event instanceof AirData air) {
            airData.add((AirData) new AirData().copyFrom(air));
        } else if (event instanceof Pressure pressure) {
            pressures.add((Pressure) new Pressure().copyFrom(pressure));
        } else if (event instanceof LoggedAttitude attitude) {
            attitudes.add(new LoggedAttitude().copyFrom(attitude));
        }
    }
}
