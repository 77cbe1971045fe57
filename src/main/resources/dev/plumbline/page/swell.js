// The last half minute of heel and heave.

export const SWELL_MILLIS = 30_000;

export class Swell {
  /** Oldest first, each { at, roll, heave }; either value may be null. */
  samples = [];

  add({ roll, heave }, at) {
    this.samples.push({ at, roll, heave });
    this.samples.splice(0, this.samples.findIndex((sample) => sample.at > at - SWELL_MILLIS));
  }

  /** The least and the most of "roll" or "heave"; empty if none is known. */
  extremes(name) {
    const known = this.samples.map((sample) => sample[name]).filter((value) => value !== null);
    return known.length > 0 ? [Math.min(...known), Math.max(...known)] : [];
  }
}
