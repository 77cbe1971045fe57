// The heading tape along the top, with the track mark and the gyro caution.
import { around, middle, widthOf } from "./pen.js";
import { clamp } from "./rotation.js";
import { bearing } from "./units.js";

const SUFFIX = { relative: "REL", track: "TRK", magnetic: "MAG", true: "TRUE" };
/** Below this ground speed, in m/s, a receiver's track is noise. */
const UNDER_WAY = 0.5;

/** A heading whose sigma is more than this, in degrees, is shown as having no north. */
const SHOWN_SIGMA = 10;

/** Whether there is a north, but too doubtful to show. */
export const isNorthUncertain = (state) => ["magnetic", "true"].includes(state.heading_reference) && state.heading_sigma > SHOWN_SIGMA;

/** What the heading is shown as being measured from. */
export const referenceOf = (state) => (isNorthUncertain(state) ? "relative" : state.heading_reference);

/** The heading in degrees and the state to draw it with: from magnetic north if that is wanted and can be had. */
export function fromNorth(north, heading, state) {
  const turn = north === "magnetic" && state.heading_reference === "true" && state.declination !== null;
  return turn ? [heading - state.declination, { ...state, heading_reference: "magnetic" }] : [heading, state];
}

/** Degrees true, or null. */
export const trackOf = (state) => (state.ground_speed !== null && state.ground_speed < UNDER_WAY ? null : state.track);

/** The track as measured from the heading's own north, or null when that north cannot be related to true north. */
function trackOnTape(state) {
  const turn = { true: 0, track: 0, magnetic: state.declination, relative: null }[referenceOf(state)];
  return trackOf(state) === null || turn === null ? null : trackOf(state) - turn;
}

/** Whether something that held the heading to north has failed: a compass, or where there is none, the receiver. */
function hasLostNorth({ reasons, mag }) {
  return ["mag_disturbed", "mag_lost", "heading_lost"].some((reason) => reasons.includes(reason)) || (!mag && reasons.includes("gnss_lost"));
}

export function drawHeading(pen, layout, heading, state) {
  const { heading: band, small, frame } = layout;
  const { ink } = pen;
  const named = referenceOf(state) !== "relative";
  const perDegree = 0.42 * small;
  const tick = 0.6 * small;
  const row = { top: band.top + frame, bottom: band.bottom - tick };
  const reading = { ...row, left: -4.1 * small, right: 4.1 * small };
  const flag = { ...row, left: reading.right + 3, right: reading.right + 3 + widthOf("GYRO", small) + small };
  const lost = hasLostNorth(state);
  const y = middle(reading)[1] + 1;
  pen.box(band, ink.glass);
  pen.reserve(reading);
  if (lost || !named) pen.reserve(flag);

  // Ticks are placed by their distance from the heading, so north passes like any other.
  const span = band.right / perDegree;
  const bounds = { ...band, left: band.left + frame, right: band.right - frame };
  for (let degrees = Math.ceil((heading - span) / 5) * 5; degrees < heading + span; degrees += 5) {
    const x = (degrees - heading) * perDegree;
    pen.path([x, band.bottom], [x, band.bottom - (degrees % 10 === 0 ? tick : tick / 2)]).stroke(ink.white, 1);
    if (named && degrees % 90 === 0) pen.label("NESW"[Number(bearing(degrees)) / 90], x, y, small * 1.3, bounds, ink.cyan);
    else if (degrees % 10 === 0) pen.label(bearing(degrees), x, y, small, bounds, named ? ink.white : ink.faint);
  }

  const { left, right, top, bottom } = reading;
  const colour = lost ? ink.amber : named ? ink.white : ink.faint;
  pen.path([left, top], [right, top], [right, bottom], [tick, bottom], [0, band.bottom], [-tick, bottom], [left, bottom]).fill(ink.black, colour);
  pen.text(`${bearing(heading)}°`, -1.7 * small, y, small * 1.45, colour);
  pen.text(SUFFIX[referenceOf(state)], 2.3 * small, y, small, ink.cyan);
  // A heading that never had a north is on the gyro too, but that is no news, so it is not amber.
  if (lost || !named) {
    pen.box(flag, lost ? ink.amber : ink.plate, 3);
    pen.text("GYRO", middle(flag)[0], y, small, lost ? ink.black : ink.faint);
  }

  const track = trackOnTape(state);
  if (track !== null) {
    const off = ((((track - heading) % 360) + 540) % 360) - 180;
    trackMark(pen, around(off * perDegree, band.bottom - tick / 4, 1.6 * tick, 1.5 * tick), bounds.right - tick);
  }
}

/** A diamond, which waits hollow at the end of the tape when the track lies beyond. */
function trackMark(pen, box, reach) {
  const [wanted, y] = middle(box);
  const x = clamp(wanted, -reach, reach);
  const half = box.right - wanted;
  pen.path([x - half, y], [x, box.top], [x + half, y], [x, box.bottom]);
  if (x === wanted) pen.fill(pen.ink.magenta);
  else pen.fill(pen.ink.black, pen.ink.magenta);
}
