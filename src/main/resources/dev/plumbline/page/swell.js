// The last half minute of heel and heave.

export const SWELL_MILLIS = 30_000;

export class Swell {
  /** Oldest first, each { at, roll, heave }; either value may be null. */
  samples = [];
  #whole = false;

  add({ roll, heave }, at) {
    this.samples.push({ at, roll, heave });
    // After a long silence it starts again.
    const before = this.samples.at(-2)?.at ?? -Infinity;
    this.#whole = at - before < SWELL_MILLIS / 2 && (this.#whole || this.samples[0].at <= at - SWELL_MILLIS);
    this.samples.splice(0, this.samples.findIndex((sample) => sample.at > at - SWELL_MILLIS));
  }

  /** Whether it has seen a whole half minute. Until then, as after a reload, its extremes would understate the sea. */
  get isWhole() {
    return this.#whole;
  }

  /** The least and the most of "roll" or "heave"; empty if none is known. */
  extremes(name) {
    const known = this.samples.map((sample) => sample[name]).filter((value) => value !== null);
    return known.length > 0 ? [Math.min(...known), Math.max(...known)] : [];
  }
}
