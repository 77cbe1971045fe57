package dev.plumbline.calibration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.sensor.Affine;
import dev.plumbline.imu.sensor.Calibration;
import dev.plumbline.imu.sensor.Chip;
import dev.plumbline.simulation.Ramps;
import dev.plumbline.simulation.SimulatedBoard;
import dev.plumbline.simulation.SimulatedChip;
import dev.plumbline.simulation.Trajectory;
import dev.plumbline.testing.Poses;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Circles that are driven, taxied or sailed, where the force leans towards the centre. From seed 4 on, the gyro and the
 * accelerometer are as bought: their axes may be over a degree from the compass's, which the field's dip more than doubles. */
class CirclesUnderWayTest {
    private static final Vector3 IRON = new Vector3(8, -6, 0);

    private static Vector3 field(ImuSample s) {
        return new Vector3(s.mx(), s.my(), s.mz());
    }

    @ParameterizedTest
    @CsvSource({"car, 5, 20, 0", "taxiing aircraft, 3, 12, 0", "heeling boat, 3, 6, -8"})
    void headingIsRightAfterwards(String vehicle, double speed, double degreesASecond, double heel) {
        Ramps going = Ramps.from(0).then(5, 5, 1);
        Trajectory circles = new Trajectory() {
            @Override
            public Quaternion attitude(double t) {
                return Poses.degrees(degreesASecond * going.integral(t), 0, heel * going.at(t));
            }

            @Override
            public Vector3 velocity(double t) {
                return attitude(t).rotate(Vector3.X).times(speed * going.at(t));
            }
        };
        for (int seed = 1; seed <= 12; seed++) {
            SimulatedChip good = SimulatedChip.calibrated(Chip.ICM_20948, seed);
            SimulatedChip others = seed <= 3 ? good : SimulatedChip.stock(Chip.ICM_20948, seed);
            SimulatedChip chip = new SimulatedChip(good.chip(), others.gyro(), others.accel(), good.mag());
            SimulatedBoard board = new SimulatedBoard(circles, chip, 50, seed);
            Readings readings = new Readings();
            while (readings.seconds() < 10 + 720 / degreesASecond) {
                ImuSample s = board.next();
                readings.add(s.mag(s.mx() + IRON.x(), s.my() + IRON.y(), s.mz() + IRON.z()));
            }
            Affine found = MagFit.fit(readings, Calibration.NONE).calibration().mag();
            for (int heading = 0; heading < 360; heading += 45) {
                Quaternion pose = Poses.degrees(heading, 0, 0);
                SimulatedBoard level = new SimulatedBoard(t -> pose, SimulatedChip.perfect(Chip.ICM_20948), 50, 1);
                Vector3 truth = Vector3.ZERO;
                for (int i = 0; i < 200; i++) {
                    truth = truth.plus(field(level.next()).times(1.0 / 200));
                }
                Vector3 shown = found.apply(truth.plus(IRON));
                double error =
                        Angle.differenceRadians(Math.atan2(truth.y(), truth.x()), Math.atan2(shown.y(), shown.x()));
                assertThat(Math.abs(Math.toDegrees(error)))
                        .as("%s, seed %d, heading %d", vehicle, seed, heading)
                        .isLessThan(seed <= 3 ? 3 : 5);
            }
        }
    }
}
