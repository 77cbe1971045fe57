// Relates the daemon's clock to ours by round trips, so that the age of an event is measured and never assumed.

/** Two clocks are allowed to run apart by this much, in milliseconds a millisecond. */
const DRIFT = 0.0005;
/** Both clocks are rounded, so an age may come out a little below zero. */
const ROUNDING_MILLIS = 20;

/**
 * The daemon reads its clock after we ask and before we hear. Supposing that it did so the moment we asked makes every
 * event seem at least as old as it is, however the delay is shared between the two directions.
 */
export class DaemonClock {
  /** Of the latest question, in milliseconds. */
  roundTrip = Infinity;
  #offset = -Infinity;
  #measuredAt = 0;

  async measure(signal) {
    const asked = performance.now();
    const response = await fetch("api/clock", { cache: "no-store", signal });
    const { millis } = await response.json();
    const heard = performance.now();
    // The promptest round trip gives the tightest bound, and is kept unless this one contradicts it.
    const kept = this.#offsetAt(heard);
    this.#offset = Math.max(asked - millis, kept > heard - millis + ROUNDING_MILLIS ? -Infinity : kept);
    this.#measuredAt = heard;
    this.roundTrip = heard - asked;
  }

  /** The most that an event with that stamp can have aged, in milliseconds; Infinity until it has been measured. */
  age(stamp, now) {
    // An event from the future means that our clock stood still, as it does while a tablet sleeps.
    if (now - stamp - this.#offsetAt(now) < -ROUNDING_MILLIS) this.#offset = -Infinity;
    return Math.max(0, now - stamp - this.#offsetAt(now));
  }

  #offsetAt(now) {
    return this.#offset - DRIFT * (now - this.#measuredAt);
  }
}
