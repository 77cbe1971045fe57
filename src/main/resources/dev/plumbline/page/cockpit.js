// The attitude symbols of the aircraft face: pitch ladder, bank scale and the aircraft itself.
import { drawBankScale } from "./bank.js";
import { RADIANS, clamp } from "./rotation.js";

export function drawCockpit(pen, layout, focal, { pitch, roll }) {
  ladder(pen, layout, focal, pitch, roll);
  drawBankScale(pen, layout, roll, [10, 20, 30, 45, 60], (degrees) => degrees % 30 === 0);
  aircraftSymbol(pen, Math.max(layout.radius, Math.min(50, layout.centre.right)));
}

/** The rungs go on past the vertical, upside down, as they would be seen over the top of a loop. */
function ladder(pen, { radius, small, scale, centre }, focal, pitch, roll) {
  const { g, ink } = pen;
  const alpha = g.globalAlpha;
  const reach = radius - 14 * scale;
  const step = [2.5, 5].find((degrees) => focal * degrees * RADIANS > 11 * scale) ?? 10;
  // On an upright phone the ladder is too short to hold the 10° rungs either side of the horizon.
  const numbered = step <= 5 && focal * Math.tan(10 * RADIANS) > reach - 8 * scale ? 5 : 10;
  const turned = (x, y) => [x * Math.cos(roll) + y * Math.sin(roll), y * Math.cos(roll) - x * Math.sin(roll)];
  // The bank pointer hangs here.
  pen.reserve({ left: -8 * scale, right: 8 * scale, top: -radius, bottom: -reach });
  for (let degrees = -180; degrees <= 180; degrees += 2.5) {
    const off = pitch - degrees * RADIANS;
    const y = focal * Math.tan(off);
    const size = Math.abs(degrees);
    if (Math.abs(off) > 1 || Math.abs(y) > reach || size % 180 === 0 || (size > 20 && size % 5 !== 0)) continue;
    g.globalAlpha = alpha * clamp((reach - Math.abs(y)) / (8 * scale), 0, 1);
    const wide = radius * (size % 10 === 0 ? 0.28 : size % 5 === 0 ? 0.14 : 0.06);
    if (size % step === 0) pen.path(turned(-wide, y), turned(wide, y)).stroke(ink.white);
    if (size % numbered === 0) {
      for (const side of [-1, 1]) pen.label(String(Math.min(size, 180 - size)), ...turned(side * (wide + 1.2 * small), y), small * 1.1, centre, ink.white, -roll);
    }
    if (size >= 40 && size <= 140 && size % 10 === 5) {
      // Chevrons point the shortest way back to the horizon.
      const way = 0.07 * radius * Math.sign(degrees) * (size < 90 ? 1 : -1);
      pen.path(turned(-0.2 * radius, y - way), turned(0, y + way), turned(0.2 * radius, y - way)).stroke(ink.red, 3.5);
    }
  }
  g.globalAlpha = alpha;
}

function aircraftSymbol(pen, size) {
  const thick = Math.max(2, 0.022 * size);
  for (const side of [-size, size]) {
    pen.path([0, 0], [0.32 * side, 0.13 * size], [0.16 * side, 0.13 * size]).fill(pen.ink.yellow);
    pen.path([0.62 * side, 0], [0.66 * side, -thick], [0.9 * side, -thick], [0.9 * side, thick], [0.66 * side, thick]).fill(pen.ink.yellow);
  }
}
