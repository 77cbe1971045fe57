package dev.plumbline.estimation.result;

import dev.plumbline.estimation.Aid;
import dev.plumbline.estimation.Attitude;
import dev.plumbline.estimation.HeadingReference;
import dev.plumbline.estimation.Learned;
import dev.plumbline.estimation.Motion;
import dev.plumbline.estimation.Outcome;
import dev.plumbline.estimation.Reason;
import dev.plumbline.estimation.Status;
import dev.plumbline.estimation.constants.Policy;
import dev.plumbline.geometry.Angle;
import dev.plumbline.geometry.Quaternion;
import dev.plumbline.geometry.Vector3;
import dev.plumbline.geometry.mutable.EulerSolver;
import dev.plumbline.geometry.mutable.Quat;
import dev.plumbline.geometry.mutable.Vec3;
import dev.plumbline.imu.ImuSample;
import dev.plumbline.support.StateTransfer;
import dev.plumbline.support.Stateful;
import dev.plumbline.support.Words;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The one implementation of {@link Attitude}, open to the product's own per-sample code. */
public final class Estimate implements Attitude, Stateful {
    /** In the order of their bits in {@link #reasonBits}. */
    public static final List<Reason> REASONS = List.of(Reason.values());

    private static final List<Outcome> OUTCOMES = List.of(Outcome.values());
    private static final int TILT_BITS = bit(Reason.TILT_UNCERTAIN) | bit(Reason.TILT_UNKNOWN);
    private static final int INVALID_BITS = bitsAllowing(Status.INVALID);
    private static final int DEGRADED_BITS = bitsAllowing(Status.DEGRADED);

    public double time = Double.NaN;
    /** True seconds for each of {@link #time}'s. */
    public double clockScale = 1;

    public final Quat nedFromBody = new Quat();
    public boolean aligned;
    public int reasonBits = bit(Reason.NO_DATA);
    public HeadingReference headingReference = HeadingReference.RELATIVE;
    public double tiltSigma = Math.PI;
    public double headingSigma = Math.PI;

    /** True less magnetic heading, radians; NaN when unknown. */
    public double declination = Double.NaN;

    /** The sensors, corrected and in body axes. */
    public final Vec3 rate = new Vec3();

    public final Vec3 force = new Vec3();
    public final Vec3 field = new Vec3().set(Double.NaN, Double.NaN, Double.NaN);
    public final Vec3 bias = new Vec3();

    /** As far as it has lasted, and its standard deviation on each axis, µT. */
    public final Vec3 hardIron = new Vec3();

    public final Vec3 hardIronSigma = new Vec3();

    /** Of the gyro's bias about the vertical, rad/s; infinite while it is only a guess. */
    public double biasSigma = Double.POSITIVE_INFINITY;

    /** See {@link Learned#confirmed}. */
    public boolean biasConfirmed;

    /** Whether it goes so fast that a fresh start could take a turn for level flight. */
    public boolean travelling;

    public double temperature = Double.NaN;

    /** What the motion seems to be; {@link Motion#AUTO} while nothing has shown it. */
    public Motion motion = Motion.AUTO;

    /** Rate and force, damped for the needles. */
    public final Vec3 dampedRate = new Vec3();

    public final Vec3 dampedForce = new Vec3();
    public double vibrationSquared;

    /** The noise floor of each sensor's noisiest axis, squared; NaN if it is not measured. Only people read them. */
    public double gyroFloorSquared = Double.NaN;

    public double accelFloorSquared = Double.NaN;

    /** Two bits for each {@link Aid}: the ordinal of its {@link Outcome}. */
    public int outcomeBits;

    public final Instruments instruments = new Instruments();

    /** The only scratch, and used under this estimate's lock, so that several threads may read a snapshot. */
    private final EulerSolver euler = new EulerSolver(2, 1, 0, true);

    public static int bit(Reason reason) {
        return 1 << reason.ordinal();
    }

    private static int bitsAllowing(Status status) {
        return REASONS.stream()
                .filter(r -> r.allows() == status)
                .mapToInt(Estimate::bit)
                .sum();
    }

    public void flag(Reason reason, boolean holds) {
        if (holds) {
            reasonBits |= bit(reason);
        }
    }

    /** Sets the reasons that follow from the uncertainty of tilt. */
    public void judgeTilt() {
        reasonBits &= ~TILT_BITS;
        if (tiltSigma > Policy.UNCERTAIN_TILT && aligned) {
            reasonBits |= bit(tiltSigma > Policy.UNKNOWN_TILT ? Reason.TILT_UNKNOWN : Reason.TILT_UNCERTAIN);
        }
    }

    /** In Unix seconds, by the receiver's clock carried on to this sample; NaN without a fresh fix that gives it. */
    public double utc() {
        double since = time - instruments.fix.time();
        return instruments.fix.utc() + (Double.isNaN(since) ? 0 : since);
    }

    public void report(Aid aid, Outcome outcome) {
        outcomeBits = (outcomeBits & ~(3 << (2 * aid.ordinal()))) | (outcome.ordinal() << (2 * aid.ordinal()));
    }

    @Override
    public Outcome outcome(Aid aid) {
        return OUTCOMES.get((outcomeBits >> (2 * aid.ordinal())) & 3);
    }

    public Estimate copyFrom(Estimate e) {
        outcomeBits = e.outcomeBits;
        time = e.time;
        clockScale = e.clockScale;
        nedFromBody.set(e.nedFromBody);
        aligned = e.aligned;
        reasonBits = e.reasonBits;
        headingReference = e.headingReference;
        tiltSigma = e.tiltSigma;
        headingSigma = e.headingSigma;
        declination = e.declination;
        rate.set(e.rate);
        force.set(e.force);
        field.set(e.field);
        bias.set(e.bias);
        hardIron.set(e.hardIron);
        hardIronSigma.set(e.hardIronSigma);
        biasSigma = e.biasSigma;
        biasConfirmed = e.biasConfirmed;
        travelling = e.travelling;
        temperature = e.temperature;
        motion = e.motion;
        dampedRate.set(e.dampedRate);
        dampedForce.set(e.dampedForce);
        vibrationSquared = e.vibrationSquared;
        gyroFloorSquared = e.gyroFloorSquared;
        accelFloorSquared = e.accelFloorSquared;
        instruments.copyFrom(e.instruments);
        return this;
    }

    @Override
    public double time() {
        return time;
    }

    @Override
    public Status status() {
        if ((reasonBits & INVALID_BITS) != 0) {
            return Status.INVALID;
        }
        if (!aligned) {
            return Status.ALIGNING;
        }
        return (reasonBits & DEGRADED_BITS) != 0 ? Status.DEGRADED : Status.OK;
    }

    @Override
    public boolean has(Reason reason) {
        return (reasonBits & bit(reason)) != 0;
    }

    @Override
    public List<Reason> reasons() {
        return Collections.unmodifiableList(REASONS.stream().filter(this::has).collect(Collectors.toList()));
    }

    @Override
    public Quaternion quaternion() {
        return nedFromBody.toQuaternion();
    }

    @Override
    public synchronized double yawDegrees() {
        return Angle.normalizeDegrees(Math.toDegrees(angles().first));
    }

    @Override
    public synchronized double pitchDegrees() {
        return Math.toDegrees(angles().second);
    }

    @Override
    public synchronized double rollDegrees() {
        return Math.toDegrees(angles().third);
    }

    private EulerSolver angles() {
        return euler.solve(nedFromBody.w, nedFromBody.x, nedFromBody.y, nedFromBody.z);
    }

    /** The reference for a display, which cannot show {@link #headingSigma}: a doubtful north is none. */
    public HeadingReference shownReference() {
        return headingSigma <= Policy.SHOWN_HEADING || headingReference == HeadingReference.TRACK
                ? headingReference
                : HeadingReference.RELATIVE;
    }

    @Override
    public HeadingReference headingReference() {
        return headingReference;
    }

    @Override
    public double tiltSigma() {
        return tiltSigma;
    }

    @Override
    public double headingSigma() {
        return headingSigma;
    }

    @Override
    public Vector3 bodyRate() {
        return rate.toVector();
    }

    @Override
    public Vector3 gyroBias() {
        return bias.toVector();
    }

    @Override
    public Vector3 linearAcceleration() {
        return linearAcceleration(new Vec3()).toVector();
    }

    /** Writes it into {@code out}. */
    public Vec3 linearAcceleration(Vec3 out) {
        return out.set(0, 0, ImuSample.GRAVITY).rotateBack(nedFromBody).add(force);
    }

    @Override
    public double turnRate() {
        Quat q = nedFromBody;
        return 2 * (q.x * q.z - q.w * q.y) * dampedRate.x
                + 2 * (q.y * q.z + q.w * q.x) * dampedRate.y
                + (1 - 2 * (q.x * q.x + q.y * q.y)) * dampedRate.z;
    }

    @Override
    public double slip() {
        return Math.atan2(-dampedForce.y, -dampedForce.z);
    }

    @Override
    public double loadFactor() {
        return -dampedForce.z / ImuSample.GRAVITY;
    }

    @Override
    public double vibration() {
        return Math.sqrt(vibrationSquared);
    }

    @Override
    public double climb() {
        return instruments.climb;
    }

    @Override
    public double heave() {
        return instruments.heave;
    }

    @Override
    public double pressureAltitude() {
        return instruments.pressureAltitude;
    }

    /** Empty unless the estimate is sound. */
    public Optional<Learned> learned() {
        return status() == Status.OK && biasSigma < Policy.KNOWN_BIAS
                ? Optional.of(new Learned(
                        bias.toVector(), biasSigma, biasConfirmed, hardIron.toVector(), hardIronSigma.toVector()))
                : Optional.empty();
    }

    @Override
    public String toString() {
        String state = Words.format(
                "t=%.3f s %s%s",
                time,
                status().word(),
                reasons().stream().map(r -> " " + r.word()).collect(Collectors.joining()));
        return !status().isUsable()
                ? state
                : state
                        + Words.format(
                                ": yaw %.1f (%s), pitch %.1f, roll %.1f, tilt sigma %.1f degrees",
                                Angle.roundedSteps(yawDegrees(), 10) / 10.0,
                                headingReference.word(),
                                pitchDegrees(),
                                rollDegrees(),
                                Math.toDegrees(tiltSigma));
    }

    @Override
    public Attitude snapshot() {
        return new Estimate().copyFrom(this);
    }

    @Override
    public void transfer(StateTransfer state) {
        state.part("ned from body", nedFromBody);
        state.part("rate", rate);
        state.part("force", force);
        state.part("field", field);
        state.part("bias", bias);
        state.part("hard iron", hardIron);
        state.part("hard iron sigma", hardIronSigma);
        state.part("damped rate", dampedRate);
        state.part("damped force", dampedForce);
        state.part("instruments", instruments);
        time = state.value("time", time);
        clockScale = state.value("clock scale", clockScale);
        aligned = state.value("aligned", aligned);
        reasonBits = state.value("reason bits", reasonBits);
        headingReference = state.value("heading reference", headingReference);
        tiltSigma = state.value("tilt sigma", tiltSigma);
        headingSigma = state.value("heading sigma", headingSigma);
        declination = state.value("declination", declination);
        biasSigma = state.value("bias sigma", biasSigma);
        biasConfirmed = state.value("bias confirmed", biasConfirmed);
        travelling = state.value("travelling", travelling);
        temperature = state.value("temperature", temperature);
        motion = state.value("motion", motion);
        vibrationSquared = state.value("vibration squared", vibrationSquared);
        outcomeBits = state.value("outcome bits", outcomeBits);
    }

    /** Measures a true heading from magnetic north instead, if the declination is known. */
    public Estimate turnToMagnetic(Quat scratch) {
        if (headingReference == HeadingReference.TRUE && !Double.isNaN(declination)) {
            nedFromBody.premultiply(scratch.setRotationVector(0, 0, -declination));
            headingReference = HeadingReference.MAGNETIC;
        }
        return this;
    }
}
