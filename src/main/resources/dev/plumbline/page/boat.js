// The boat face: heel, heave, trim, and speed and course over the ground.
import { drawBankScale, onScale } from "./bank.js";
import { drawFigures, plates } from "./gauges.js";
import { trackOf } from "./heading.js";
import { around, middle } from "./pen.js";
import { RADIANS } from "./rotation.js";
import { SWELL_MILLIS } from "./swell.js";
import { drawNotes, drawTape, drawTitle } from "./tape.js";
import { bearing, rounded, sided, signed } from "./units.js";

/** The trace is broken where samples are further apart than this. */
const GAP_MILLIS = 1000;

/** The boat from astern, whose mast points at the heel. Dots mark the furthest that it has lately rolled each way. */
export function drawHeel(pen, layout, { roll }, swell) {
  const { radius, small, scale, centre } = layout;
  const { ink } = pen;
  const heel = roll / RADIANS;
  drawBankScale(pen, layout, roll, [5, 10, 15, 20, 25, 30, 35, 40, 45], (degrees) => degrees % 10 === 0);
  for (const extreme of swell.extremes("roll")) pen.circle(...onScale(extreme - heel, radius), 3 * scale).fill(ink.cyan);
  pen.reserve(around(0, -radius / 2, 14 * scale, radius));
  for (const degrees of radius > 8 * small ? [-40, -20, 20, 40] : []) {
    pen.label(String(Math.abs(degrees)), ...onScale(degrees - heel, radius - 1.2 * small), small, centre, ink.white, (degrees - heel) * RADIANS);
  }
  const hull = [[0.36, -0.1], [0.33, 0.02], [0.22, 0.11], [0.03, 0.16], [0.02, 0.3]];
  const side = (sign) => hull.map(([x, y]) => [sign * x * radius, y * radius]);
  pen.path([0, -0.1 * radius], [0, -radius + Math.min(13 * scale, radius / 2)]).stroke(ink.yellow, 2.2);
  pen.path(...side(1), ...side(-1).reverse()).fill(ink.yellow);
}

export function drawBoatGauges(pen, layout, state, { pitch, roll }, swell, now) {
  const { small, centre, radius } = layout;
  const size = Math.min(2.4 * small, centre.right / 3.2);
  const height = size + 1.9 * small;
  const box = around(0, Math.min(0.55 * radius + height / 2, centre.bottom - height / 2), Math.min(2 * centre.right, 6.6 * size), height);
  pen.box(box, pen.ink.plate, 4);
  pen.text("HEEL", 0, box.top + 0.85 * small, small, pen.ink.faint);
  pen.text(sided(roll / RADIANS, "°", "STBD", "PORT"), 0, box.bottom - 0.2 * small - size / 2, size, pen.ink.white, 2 * box.right);
  if (!layout.gauges) return;

  const [left, trace, right] = plates(layout);
  const [port = 0, starboard = 0] = swell.extremes("roll");
  drawFigures(pen, layout, left, [
    ["MAX PORT", `${atLeast(swell)}${rounded(Math.max(0, -port), 1)}°`],
    ["MAX STBD", `${atLeast(swell)}${rounded(Math.max(0, starboard), 1)}°`],
  ]);
  drawFigures(pen, layout, right, [
    ["TRIM", sided(pitch / RADIANS, "°", "UP", "DN")],
    ["ROT °/min", sided(60 * state.turn_rate, "", "S", "P")],
  ]);
  if (state.heave !== null) heaveTrace(pen, layout, trace, swell, now);
}

function heaveTrace(pen, { small }, box, swell, now) {
  const { g, ink } = pen;
  const plot = { left: box.left + 4, right: box.right - 4, top: box.top + 1.7 * small, bottom: box.bottom - 4 };
  const [, y] = middle(plot);
  const perMetre = (plot.bottom - y) / Math.max(0.25, ...swell.extremes("heave").map(Math.abs));
  pen.box(box, ink.plate, 4);
  pen.text("HEAVE, 30 s", 0, box.top + 0.9 * small, small, ink.faint);
  pen.path([plot.left, y], [plot.right, y]).stroke("#ffffff40", 0.7);
  g.beginPath();
  let joinUntil = -Infinity;
  for (const { at, heave } of swell.samples) {
    const point = [plot.right - Math.min(1, (now - at) / SWELL_MILLIS) * (plot.right - plot.left), y - heave * perMetre];
    if (heave !== null) g[at < joinUntil ? "lineTo" : "moveTo"](...point);
    joinUntil = heave === null ? -Infinity : at + GAP_MILLIS;
  }
  pen.stroke(ink.cyan);
}

/** Returns whether anything was drawn. */
export function drawGroundSpeed(pen, layout, state, { speed: unit }) {
  const notes = trackOf(state) === null ? [] : [["COG", pen.ink.faint], [`${bearing(state.track)}°T`, pen.ink.magenta]];
  const room = drawNotes(pen, layout, layout.leftTape, notes);
  if (state.ground_speed === null) return notes.length > 0;
  const value = state.ground_speed * unit.factor;
  const box = drawTitle(pen, layout, room, `SOG ${unit.name}`);
  drawTape(pen, layout, box, { value, reading: rounded(value, 0.1), step: unit.step / 5, least: 0 });
  return true;
}

const atLeast = (swell) => (swell.isWhole ? "" : "≥");

/** Returns whether anything was drawn. */
export function drawHeave(pen, layout, state, { heave: unit }, swell) {
  if (state.heave === null) return false;
  const [trough, crest] = swell.extremes("heave");
  const notes = [["RANGE", pen.ink.faint], [`${atLeast(swell)}${rounded((crest - trough) * unit.factor, 0.1)} ${unit.name}`, pen.ink.white]];
  const box = drawTitle(pen, layout, drawNotes(pen, layout, layout.rightTape, notes), `HEAVE ${unit.name}`);
  const value = state.heave * unit.factor;
  drawTape(pen, layout, box, { value, reading: signed(value, 0.1), step: unit.step });
  return true;
}
