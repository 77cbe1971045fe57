// The aircraft face's bottom row: load factor, turn and slip, and the angles in figures.
import { around, middle } from "./pen.js";
import { RADIANS, clamp } from "./rotation.js";
import { sided } from "./units.js";

/** A full circle in two minutes, in degrees a second. */
const STANDARD_RATE = 3;

/** The three plates of the bottom row, from left to right. */
export function plates({ gauges: row, small, gap }) {
  const wide = 6.6 * small;
  const half = Math.min(8.5 * small, row.right - wide - gap);
  return [{ ...row, right: row.left + wide }, { ...row, left: -half, right: half }, { ...row, left: row.right - wide }];
}

/** Two figures, each given as [name, words]. */
export function drawFigures(pen, { small }, box, figures) {
  const [x] = middle(box);
  const pitch = (box.bottom - box.top) / figures.length;
  pen.box(box, pen.ink.plate, 4);
  figures.forEach(([name, words], i) => {
    const y = box.top + (i + 0.5) * pitch;
    pen.text(name, x, y - 0.52 * small, small, pen.ink.faint);
    pen.text(words, x, y + 0.62 * small, small * 1.15, pen.ink.white, box.right - box.left);
  });
}

/** `loads` has the least and the most load factor since the page was opened. */
export function drawGauges(pen, layout, state, { pitch, roll }, loads) {
  if (!layout.gauges) {
    const { small, centre } = layout;
    slipBall(pen, around(0, centre.bottom - 0.6 * small, Math.min(9 * small, 2 * centre.right), 1.2 * small), state.slip);
    return;
  }
  const [left, centre, right] = plates(layout);
  gMeter(pen, layout, left, state.load_factor, loads);
  turnAndSlip(pen, layout, centre, state);
  drawFigures(pen, layout, right, [
    ["PITCH", sided(pitch / RADIANS, "°", "UP", "DN")],
    ["BANK", sided(roll / RADIANS, "°", "R", "L")],
  ]);
}

/** The bar reaches a long mark at the standard rate. */
function turnAndSlip(pen, { small }, box, { turn_rate: rate, slip }) {
  const reach = box.right - 0.6 * small;
  const standard = reach / 2.2;
  const y = box.top + 2.3 * small;
  pen.box(box, pen.ink.plate, 4);
  slipBall(pen, around(0, box.bottom - small, 2 * reach, 1.3 * small), slip);
  if (rate === null) return;
  pen.text(`TURN ${Math.abs(rate).toFixed(1)}°/s`, 0, box.top + 0.95 * small, small, pen.ink.faint);
  const end = clamp((rate / STANDARD_RATE) * standard, -reach, reach);
  pen.box({ left: Math.min(0, end), right: Math.max(0, end), top: y - 0.25 * small, bottom: y + 0.25 * small }, pen.ink.magenta);
  for (const mark of [-2, -1, -0.5, 0, 0.5, 1, 2]) {
    const half = (Math.abs(mark) === 1 || mark === 0 ? 0.55 : 0.28) * small;
    pen.path([mark * standard, y - half], [mark * standard, y + half]).stroke(pen.ink.white, 1);
  }
}

function slipBall(pen, tube, slip) {
  if (slip === null) return;
  const [, y] = middle(tube);
  const ball = 0.42 * (tube.bottom - tube.top);
  pen.box(tube, "#232c38", 20);
  pen.circle(clamp(slip * 0.6 * ball, tube.left + ball, tube.right - ball), y, ball).fill(pen.ink.white);
  for (const x of [-1.3 * ball, 1.3 * ball]) pen.path([x, tube.top], [x, tube.bottom]).stroke(pen.ink.white, 1);
}

/** An arc from -2 to 4 g, with 1 g at the top and a mark at each extreme. */
function gMeter(pen, { small }, box, load, loads) {
  if (load === null) return;
  const { g, ink } = pen;
  const [x] = middle(box);
  const y = box.top + 3 * small;
  const radius = 2.5 * small;
  const at = (value) => (-90 + 30 * (clamp(value, -2, 4) - 1)) * RADIANS;
  const ray = (value, from, to) => pen.path(...[from, to].map((r) => [x + r * radius * Math.cos(at(value)), y + r * radius * Math.sin(at(value))]));
  pen.box(box, ink.plate, 4);
  g.beginPath();
  g.arc(x, y, radius, at(-2), at(4));
  pen.stroke(ink.faint, 1);
  for (let value = -2; value <= 4; value++) ray(value, value === 1 ? 0.72 : 0.85, 1).stroke(ink.white, 1);
  for (const value of [loads.least, loads.most]) ray(value, 0.85, 1.1).stroke(ink.cyan, 2);
  ray(load, 0, 0.9).stroke(ink.yellow, 2);
  pen.text(`${load.toFixed(1)} g`, x, box.bottom - 0.85 * small, small * 1.15);
}
