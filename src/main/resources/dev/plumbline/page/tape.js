// A vertical tape: a title, a scale that slides behind a reading, and notes underneath.
import { middle } from "./pen.js";
import { rounded } from "./units.js";

/** Draws the notes, each [words, colour], at the foot of a column, and returns the room that is left above them. */
export function drawNotes(pen, { line, small }, column, notes) {
  const top = column.bottom - notes.length * line;
  if (notes.length > 0) pen.box({ ...column, top }, pen.ink.plate);
  notes.forEach(([words, colour], i) => pen.text(words, middle(column)[0], top + (i + 0.5) * line + 1, small, colour, column.right - column.left));
  return { ...column, bottom: top };
}

/** Draws the title at the head of a column, and returns the room that is left below it. */
export function drawTitle(pen, { line, small }, column, title) {
  pen.box({ ...column, bottom: column.top + line }, pen.ink.plate);
  pen.text(title, middle(column)[0], column.top + line / 2 + 1, small, pen.ink.cyan);
  return { ...column, top: column.top + line };
}

/** The ticks and the pointer face the middle of the instrument. The scale is numbered every `step`, from `least` up. */
export function drawTape(pen, { small, large }, box, { value, reading, step, least = -Infinity }) {
  const inward = box.left < 0 ? 1 : -1;
  const [inner, outer] = inward > 0 ? [box.right, box.left] : [box.left, box.right];
  const tick = 0.55 * small;
  const half = Math.min(0.75 * large, -box.top, box.bottom);
  const x = middle(box)[0] - (inward * tick) / 2;
  const perUnit = (3.6 * small) / step;
  pen.box(box, pen.ink.glass);
  pen.reserve({ ...box, top: -half, bottom: half });

  const first = Math.ceil((2 * Math.max(least, value - box.bottom / perUnit)) / step);
  const count = Math.min(100, (2 * (value - box.top / perUnit)) / step - first);
  for (let i = 0; i <= count; i++) {
    const mark = ((first + i) * step) / 2;
    const y = (value - mark) * perUnit;
    const numbered = (first + i) % 2 === 0;
    pen.path([inner, y], [inner - inward * (numbered ? tick : tick / 2), y]).stroke(pen.ink.white, 1);
    if (numbered) pen.label(rounded(mark, step < 1 ? 0.1 : 1), x, y, small, box);
  }

  const neck = inner - inward * tick;
  pen.path([outer, -half], [neck, -half], [neck, -tick], [inner, 0], [neck, tick], [neck, half], [outer, half]).fill(pen.ink.black, pen.ink.white);
  pen.text(reading, x, 1, Math.min(large, 1.7 * half), pen.ink.white, Math.abs(neck - outer) - 4);
}
