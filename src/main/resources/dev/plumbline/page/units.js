// The units on offer, the default first. `factor` converts from SI, and `step` lies between two numbers on a scale.

const FEET = 1 / 0.3048;
const KNOTS = 3600 / 1852;

const byName = (...units) => Object.fromEntries(units.map((unit) => [unit.name, unit]));

export const SPEEDS = byName(
  { name: "kt", factor: KNOTS, step: 10 },
  { name: "km/h", factor: 3.6, step: 20 },
  { name: "mph", factor: 3600 / 1609.344, step: 10 },
  { name: "m/s", factor: 1, step: 5 },
);

/** A reading is rounded to `grain`. */
export const ALTITUDES = byName({ name: "ft", factor: FEET, step: 100, grain: 10 }, { name: "m", factor: 1, step: 50, grain: 1 });

/** The scale is two steps each way, marked as `marks` say. */
export const CLIMBS = byName(
  { name: "fpm", factor: 60 * FEET, step: 1000, grain: 10, marks: ["1", "2"] },
  { name: "m/s", factor: 1, step: 4, grain: 0.1, marks: ["4", "8"] },
  { name: "kt", factor: KNOTS, step: 4, grain: 0.1, marks: ["4", "8"] },
);

export const HEAVES = byName({ name: "m", factor: 1, step: 0.5 }, { name: "ft", factor: FEET, step: 2 });

/** Rounded to a grain of 0.1 or a whole number, and never "-0". */
export function rounded(value, grain) {
  return (Math.round(value / grain) * grain + 0).toFixed(grain < 1 ? 1 : 0);
}

export const signed = (value, grain) => (Number(rounded(value, grain)) > 0 ? "+" : "") + rounded(value, grain);

/** Three digits, from 000 to 359. */
export const bearing = (degrees) => String(((Math.round(degrees) % 360) + 360) % 360).padStart(3, "0");

/** A size with a word for its sign, such as "12° R". */
export function sided(value, unit, positive, negative) {
  const whole = Math.round(value);
  return `${Math.abs(whole)}${unit} ${whole > 0 ? positive : whole < 0 ? negative : ""}`.trim();
}
