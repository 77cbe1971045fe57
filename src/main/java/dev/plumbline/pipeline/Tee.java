package dev.plumbline.pipeline;

import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.imu.event.GnssFix;
import dev.plumbline.imu.event.LoggedAttitude;
import dev.plumbline.imu.event.Pressure;
import dev.plumbline.protocol.Board;
import dev.plumbline.protocol.ReadingPlan;

/** Lets two listeners share a pipeline's one tap. */
public record Tee(Intake.Listener first, Intake.Listener second) implements Intake.Listener {
    @Override
    public void onPlan(ReadingPlan plan) {
        first.onPlan(plan);
        second.onPlan(plan);
    }

    @Override
    public void onBoard(Board board) {
        first.onBoard(board);
        second.onBoard(board);
    }

    @Override
    public void onUntrimmed() {
        first.onUntrimmed();
        second.onUntrimmed();
    }

    @Override
    public void onFix(GnssFix fix) {
        first.onFix(fix);
        second.onFix(fix);
    }

    @Override
    public void onAirData(AirData air) {
        first.onAirData(air);
        second.onAirData(air);
    }

    @Override
    public void onPressure(Pressure pressure) {
        first.onPressure(pressure);
        second.onPressure(pressure);
    }

    @Override
    public void onAttitude(LoggedAttitude attitude) {
        first.onAttitude(attitude);
        second.onAttitude(attitude);
    }

    @Override
    public void onSample(ImuSample sample) {
        first.onSample(sample);
        second.onSample(sample);
    }
}
