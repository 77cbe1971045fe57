// Shares out the instrument, so that no part lies on another. Boxes are in pixels from its middle.
import { SMALLEST_TEXT } from "./pen.js";
import { clamp } from "./rotation.js";

/** Left free all round for the amber frame. */
const FRAME = 6;
/** A smaller instrument gives up its bottom row of gauges. */
const ROOM_FOR_GAUGES = { width: 290, height: 250 };

export function layOut(width, height) {
  const scale = clamp(Math.min(width / 430, height / 400), 0.8, 2.2);
  const small = Math.max(SMALLEST_TEXT, Math.round(11.5 * scale));
  const line = Math.round(small * 1.45);
  const gap = Math.round(5 * scale);
  // On a very wide screen the tapes stay within a glance of the horizon.
  const side = Math.min(width / 2 - FRAME, 330 * scale);
  const foot = height / 2 - FRAME;

  const heading = { left: -width / 2, right: width / 2, top: -height / 2, bottom: -height / 2 + FRAME + 2.4 * small };
  const roomy = width >= ROOM_FOR_GAUGES.width && height >= ROOM_FOR_GAUGES.height;
  const gauges = roomy ? { left: -side, right: side, top: foot - 4.9 * small, bottom: foot } : null;
  const top = heading.bottom + gap;
  const bottom = gauges ? gauges.top - gap : foot;
  const column = { top: Math.max(top, -190 * scale), bottom: Math.min(bottom, 190 * scale + line) };
  const leftTape = { ...column, left: -side, right: -side + 5.8 * small };
  const rightTape = { ...column, left: side - 6.6 * small, right: side };
  const centre = { left: -rightTape.left + 2, right: rightTape.left - 2, top, bottom };
  // The bank scale, with its marks, must clear the heading above it and the tapes beside it.
  const radius = Math.max(1, Math.min(-top - 11 * scale, centre.right / 0.9 - 12 * scale, 150 * scale));

  return { width, height, scale, small, large: Math.round(small * 1.55), line, gap, frame: FRAME, heading, leftTape, rightTape, gauges, centre, radius };
}
