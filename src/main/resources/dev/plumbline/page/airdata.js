// Speed, altitude and climb. Each is drawn only while it is known, under the name of what was really measured.
import { trackOf } from "./heading.js";
import { middle } from "./pen.js";
import { clamp } from "./rotation.js";
import { drawNotes, drawTape, drawTitle } from "./tape.js";
import { bearing, rounded, signed } from "./units.js";

/** Fields of the stream with their titles, in the order that they are preferred. */
export const ALTITUDE_SOURCES = {
  GPS: [["altitude", "GPS"], ["indicated_altitude", "QNH"], ["pressure_altitude", "PRESS"]],
  pressure: [["indicated_altitude", "QNH"], ["pressure_altitude", "PRESS"], ["altitude", "GPS"]],
};

/** True airspeed, or without it ground speed. Returns whether anything was drawn. */
export function drawSpeed(pen, layout, state, { speed: unit }) {
  const { airspeed, ground_speed: groundSpeed } = state;
  const notes = [];
  if (airspeed !== null && groundSpeed !== null) notes.push([`GS ${rounded(groundSpeed * unit.factor, 1)}`, pen.ink.magenta]);
  if (trackOf(state) !== null) notes.push([`TK ${bearing(state.track)}°T`, pen.ink.magenta]);
  const room = drawNotes(pen, layout, layout.leftTape, notes);
  if ((airspeed ?? groundSpeed) === null) return notes.length > 0;
  const value = (airspeed ?? groundSpeed) * unit.factor;
  const box = drawTitle(pen, layout, room, `${airspeed === null ? "GS" : "TAS"} ${unit.name}`);
  drawTape(pen, layout, box, { value, reading: rounded(value, 1), step: unit.step, least: 0 });
  return true;
}

/** Altitude, with climb beside it. Returns whether anything was drawn. */
export function drawAltitude(pen, layout, state, { altitude: unit, climb: climbUnit, altitudeSources }) {
  const [field, title] = altitudeSources.find(([name]) => Number.isFinite(state[name])) ?? [];
  const climb = state.vertical_speed === null ? null : state.vertical_speed * climbUnit.factor;
  if (!field && climb === null) return false;
  const notes = climb === null ? [] : [[`${signed(climb, climbUnit.grain)} ${climbUnit.name}`, pen.ink.white]];
  const room = drawTitle(pen, layout, drawNotes(pen, layout, layout.rightTape, notes), field ? `${title} ${unit.name}` : "CLIMB");
  const divide = climb === null ? room.right : room.right - 1.6 * layout.small;
  if (climb !== null) drawClimb(pen, layout, { ...room, left: divide + 1 }, climb, climbUnit);
  if (field) {
    const value = state[field] * unit.factor;
    drawTape(pen, layout, { ...room, right: divide }, { value, reading: rounded(value, unit.grain), step: unit.step });
  }
  return true;
}

/** A bar that grows from the middle of a fixed scale. */
function drawClimb(pen, { small }, box, climb, { step, marks }) {
  const perStep = Math.max(0, Math.min(-box.top, box.bottom) - 0.7 * small) / 2;
  const y = -clamp(climb / step, -2.1, 2.1) * perStep;
  const bar = 0.45 * small;
  pen.box(box, pen.ink.glass);
  pen.box({ left: box.left, right: box.left + bar, top: Math.min(0, y), bottom: Math.max(0, y) }, pen.ink.cyan);
  for (let mark = -2; mark <= 2; mark += 0.5) {
    pen.path([box.left, mark * perStep], [mark === 0 ? box.right : box.left + bar, mark * perStep]).stroke(pen.ink.white, 1);
    const name = marks[Math.abs(mark) - 1];
    if (name && perStep > small) pen.label(name, middle(box)[0] + bar / 2, mark * perStep, small, box, pen.ink.faint);
  }
}
