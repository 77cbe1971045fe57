package dev.plumbline.estimation.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.plumbline.estimation.EstimatorSettings;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.aiding.Aids;
import dev.plumbline.estimation.filter.Journal;
import dev.plumbline.estimation.filter.Kalman;
import dev.plumbline.estimation.filter.NavigationFilter;
import dev.plumbline.estimation.filter.SensorGrade;
import dev.plumbline.estimation.strapdown.Epoch;
import dev.plumbline.estimation.strapdown.Reading;
import dev.plumbline.estimation.strapdown.Strapdown;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.imu.SensorModel;
import dev.plumbline.imu.event.AirData;
import dev.plumbline.testing.Poses;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The bank's bookkeeping, on members whose scores are set by hand. */
class WeighingTest {
    private final Aids aids = new Aids(Motion.AUTO);
    private final Kalman.Workspace work = NavigationFilter.workspace();
    private final Families families = new Families(this::blank);

    private Member blank() {
        return new Member(new NavigationFilter(SensorModel.UNKNOWN, work, Journal.NONE), aids);
    }

    /** An established member with that roll in degrees, which it is sure of to about one. */
    private Member member(double roll, double score) {
        Member member = blank();
        member.filter.resetSensor(SensorGrade.GOOD);
        member.filter.resetMotion(Quat.of(Poses.degrees(0, 0, roll)), new Vec3());
        member.filter.addTurnNoise(1.5e-4, 0);
        member.active = true;
        member.score = score;
        member.biasAge = 100;
        member.unseen.found(false);
        member.rest.stood = true;
        return member;
    }

    /** A second of a level board that turns at that rate, in rad/s. */
    private static Epoch turning(double rate) {
        Strapdown strapdown = new Strapdown();
        Reading reading = new Reading(EstimatorSettings.defaults());
        reading.set(new ImuSample().at(0).gyro(0, 0, rate).accel(0, 0, ImuSample.GRAVITY), 0.1);
        while (!strapdown.closeEpoch(1, 1)) {
            strapdown.add(reading);
            strapdown.finishStep();
        }
        return strapdown.epoch;
    }

    private static Mixture blend(Member leader, Member other) {
        Mixture mixture = new Mixture(2);
        mixture.add(leader);
        mixture.add(other);
        mixture.blend(leader);
        return mixture;
    }

    private static double roll(Mixture mixture) {
        return Poses.tiltError(mixture.attitude.toQuaternion(), Quaternion.IDENTITY);
    }

    private long alive() {
        return Stream.of(families.all).filter(Family::isActive).count();
    }

    @Test
    void equalsMeetHalfWayAndTheirSpreadIsInTheSigma() {
        Mixture mixture = blend(member(0, 0), member(20, 0));
        assertThat(roll(mixture)).isCloseTo(10, within(1e-6));
        assertThat(Math.toDegrees(Math.sqrt(mixture.tiltVariance))).isBetween(10.0, 14.0);
    }

    @Test
    void aRivalWidensTheSigmaLongBeforeItMovesTheMean() {
        double alone = blend(member(0, 0), member(30, -1000)).tiltVariance;
        Mixture mixture = blend(member(0, 0), member(30, -12));
        assertThat(roll(mixture)).isLessThan(1.5);
        assertThat(Math.toDegrees(Math.sqrt(mixture.tiltVariance))).isGreaterThan(4);
        assertThat(Math.toDegrees(Math.sqrt(alone))).isLessThan(2);
    }

    @Test
    void aMemberIsReseededOnlyOnceItIsFurtherBehindThanItsCost() {
        Family family = new Family(this::blank);
        family.found(member(0, 0));
        Member near = family.members[Regime.SPEEDING.ordinal()].copyFrom(member(5, 0), Regime.SPEEDING.cost - 0.1);
        Member far = family.members[Regime.DRIFT.ordinal()].copyFrom(member(5, 0), Regime.DRIFT.cost + 0.1);
        near.regime = Regime.SPEEDING;
        family.reseed(turning(0.5), aids(false));
        assertThat(near.filter.attitude.x).isGreaterThan(0.04);
        assertThat(far.filter.attitude.x).isZero();
        assertThat(far.regime).isEqualTo(Regime.DRIFT);
        assertThat(far.score).isEqualTo(-Regime.DRIFT.cost);
    }

    @ParameterizedTest
    @CsvSource({"0, false, true", "0.5, false, false", "0, true, false"})
    void restIsTriedOnlyWhereItIsPossible(double rate, boolean hasSpeed, boolean tried) {
        Family family = new Family(this::blank);
        family.found(member(0, 0));
        family.reseed(turning(rate), aids(hasSpeed));
        assertThat(family.members[Regime.REST.ordinal()].active).isEqualTo(tried);
    }

    @Test
    void aProvisionalLeadIsNotInherited() {
        Member resting = member(0, 40);
        resting.regime = Regime.REST;
        resting.rest.provisional = 40;
        Family family = new Family(this::blank);
        family.found(resting);
        family.reseed(turning(0), aids(false));
        assertThat(family.members[Regime.CRUISE.ordinal()].score).isEqualTo(-Regime.CRUISE.cost);
    }

    @Test
    void twinsAndTheHopelessAreDropped() {
        Stream.of(member(0, 0), member(0.01, -1), member(10, -5), member(20, -100))
                .forEach(families::add);
        families.elect();
        assertThat(alive()).isEqualTo(4);
        families.advance(turning(0.5), aids);
        assertThat(alive()).isEqualTo(2);
    }

    @Test
    void whenEveryPlaceIsTakenTheWorstGivesWay() {
        IntStream.range(0, families.all.length).forEach(i -> families.add(member(i, -i)));
        families.add(member(0, -1000));
        families.add(member(0, 5));
        families.elect();
        assertThat(families.leader().score).isEqualTo(5);
        assertThat(Stream.of(families.all)
                        .mapToDouble(family -> family.best().score)
                        .min())
                .hasValue(2.0 - families.all.length);
    }

    @Test
    void aChallengerThatCatchesUpFoundsAFamilyBesideTheOldOne() {
        families.add(member(0, 0));
        families.elect();
        Challengers challengers = new Challengers(Fault.GLITCH, this::blank);
        Epoch jolt = turning(0.5);
        jolt.jumpSquared = 1;
        challengers.advance(jolt, families.leader(), false);
        challengers.advance(turning(0.5), families.leader(), false);
        challengers.best().score = -50;
        challengers.promote(families);
        assertThat(alive()).isEqualTo(1);
        challengers.best().score = 0;
        challengers.promote(families);
        assertThat(alive()).isEqualTo(2);
    }

    private static Aids aids(boolean hasSpeed) {
        Aids aids = new Aids(Motion.AUTO);
        if (hasSpeed) {
            aids.accept(new AirData().set(0, 40));
        }
        return aids;
    }
}
