// The bank scale. It turns with the horizon, under a pointer that is fixed to the vehicle.
import { RADIANS } from "./rotation.js";

/** `marks` are degrees to either side, of which those that `isLong` picks stand out. */
export function drawBankScale(pen, { radius, scale }, roll, marks, isLong) {
  const { g, ink } = pen;
  const size = Math.min(10 * scale, radius / 3);
  const end = Math.max(...marks);
  g.save();
  g.rotate(-roll);
  g.beginPath();
  g.arc(0, 0, radius, (-90 - end) * RADIANS, (end - 90) * RADIANS);
  for (const degrees of marks.flatMap((mark) => [-mark, mark])) {
    g.moveTo(...onScale(degrees, radius));
    g.lineTo(...onScale(degrees, radius + (isLong(Math.abs(degrees)) ? size : size / 2)));
  }
  pen.stroke(ink.white, 1.4);
  pen.path([0, -radius], [-0.6 * size, -radius - size], [0.6 * size, -radius - size]).fill(ink.white);
  g.restore();
  pen.path([0, -radius + 2], [-0.7 * size, -radius + 2 + 1.2 * size], [0.7 * size, -radius + 2 + 1.2 * size]).fill(ink.yellow);
}

/** The point that many degrees clockwise from straight up. */
export const onScale = (degrees, radius) => [radius * Math.sin(degrees * RADIANS), -radius * Math.cos(degrees * RADIANS)];
