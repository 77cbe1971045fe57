// The symbols of the cockpit view. Sizes are in hundredths of the instrument's shorter side.
import { RADIANS, angles, clamp } from "./rotation.js";

const YELLOW = "#ffe11a";
const MAGENTA = "#ff5cf0";
const GLASS = "#05090fb8";
const STANDARD_RATE = 3;
const SUFFIX = { relative: "REL", track: "TRK", magnetic: "MAG", true: "TRUE" };

export function drawCockpit(g, view, state, loads) {
  const unit = Math.min(view.height, view.width * 1.05) / 100;
  const half = { width: view.width / 2 / unit, height: view.height / 2 / unit };
  const { yaw, pitch, roll } = angles(state.q);
  g.save();
  g.scale(unit, unit);
  g.textAlign = "center";
  g.textBaseline = "middle";
  g.lineJoin = "round";
  g.globalAlpha = clamp(1 - 3 * view.blend, 0, 1);
  ladder(g, view.focal / unit, pitch, roll);
  bankScale(g, roll);
  aircraftSymbol(g);
  g.globalAlpha = 1;
  headingTape(g, half, yaw / RADIANS, state.heading_reference);
  turnAndSlip(g, half, state.turn_rate, state.slip);
  gMeter(g, half, state.load_factor, loads);
  readout(g, half, pitch / RADIANS, roll / RADIANS);
  g.restore();
}

function path(g, ...points) {
  g.beginPath();
  points.forEach((point) => g.lineTo(...point));
}

/** Everything has a dark edge, so that it can be read against sky and ground in sunlight. */
function stroke(g, colour, width) {
  for (const [style, extra] of [["#0007", 0.3], [colour, 0]]) {
    g.strokeStyle = style;
    g.lineWidth = width + extra;
    g.stroke();
  }
}

function fill(g, colour) {
  g.closePath();
  g.strokeStyle = "#000";
  g.lineWidth = 0.55;
  g.stroke();
  g.fillStyle = colour;
  g.fill();
}

function text(g, words, x, y, size, colour = "#fff") {
  g.save();
  g.translate(x, y);
  // Browsers lay out very small fonts badly, however much they are then enlarged.
  g.scale(size / 40, size / 40);
  g.font = "600 40px system-ui, sans-serif";
  g.strokeStyle = "#0008";
  g.lineWidth = 5;
  g.strokeText(words, 0, 0);
  g.fillStyle = colour;
  g.fillText(words, 0, 0);
  g.restore();
}

function box(g, x, y, width, height, colour = GLASS) {
  g.beginPath();
  g.roundRect ? g.roundRect(x, y, width, height, 1.2) : g.rect(x, y, width, height);
  g.fillStyle = colour;
  g.fill();
}

/** The rungs go on past the vertical, upside down, as they would be seen over the top of a loop. */
function ladder(g, focal, pitch, roll) {
  const alpha = g.globalAlpha;
  const step = focal > 70 ? 2.5 : 5;
  g.save();
  g.rotate(-roll);
  for (let degrees = -180; degrees <= 180; degrees += step) {
    const off = pitch - degrees * RADIANS;
    const y = focal * Math.tan(off);
    const size = Math.abs(degrees);
    if (Math.abs(off) > 1 || Math.abs(y) > 30 || size % 180 === 0 || (size > 20 && size % 5 !== 0)) continue;
    g.globalAlpha = alpha * clamp((30 - Math.abs(y)) / 4, 0, 1);
    const wide = size % 10 === 0 ? 10 : size % 5 === 0 ? 5 : 2.2;
    path(g, [-wide, y], [wide, y]);
    stroke(g, "#fff", 0.32);
    if (size % 10 === 0) {
      for (const x of [-14, 14]) text(g, String(Math.min(size, 180 - size)), x, y, 3.4);
    }
    if (size >= 40 && size <= 140 && size % 10 === 5) {
      // Chevrons point the shortest way back to the horizon.
      const way = Math.sign(degrees) * (size < 90 ? 1 : -1);
      path(g, [-7, y - 2.5 * way], [0, y + 2.5 * way], [7, y - 2.5 * way]);
      stroke(g, "#ff4040", 0.9);
    }
  }
  g.restore();
}

/** The scale turns with the horizon, under a pointer that is fixed to the aircraft. */
function bankScale(g, roll) {
  const radius = 34;
  g.save();
  g.rotate(-roll);
  g.beginPath();
  g.arc(0, 0, radius, -150 * RADIANS, -30 * RADIANS);
  for (const degrees of [-60, -45, -30, -20, -10, 10, 20, 30, 45, 60]) {
    const [x, y] = [Math.sin(degrees * RADIANS), -Math.cos(degrees * RADIANS)];
    const outer = radius + (degrees % 30 === 0 ? 3.6 : 2);
    g.moveTo(x * radius, y * radius);
    g.lineTo(x * outer, y * outer);
  }
  stroke(g, "#fff", 0.38);
  path(g, [0, -radius], [-1.9, -radius - 3.2], [1.9, -radius - 3.2]);
  fill(g, "#fff");
  g.restore();
  path(g, [0, -radius + 0.5], [-2, -radius + 4], [2, -radius + 4]);
  fill(g, YELLOW);
}

function aircraftSymbol(g) {
  for (const side of [-1, 1]) {
    path(g, [0, 0], [side * 15, 5.2], [side * 8, 5.2]);
    fill(g, YELLOW);
    path(g, [side * 19, 0], [side * 20.5, -0.8], [side * 30, -0.8], [side * 30, 0.8], [side * 20.5, 0.8]);
    fill(g, YELLOW);
  }
}

/** Ticks are placed by their distance from the heading, so north passes like any other. */
function headingTape(g, half, heading, reference) {
  const top = -half.height;
  const perDegree = 1.1;
  const wrap = (degrees) => ((Math.round(degrees) % 360) + 360) % 360;
  const colour = reference === "relative" ? "#aab4c0" : "#fff";
  g.fillStyle = GLASS;
  g.fillRect(-half.width, top, 2 * half.width, 8.5);
  const span = half.width / perDegree + 5;
  for (let degrees = Math.ceil((heading - span) / 5) * 5; degrees < heading + span; degrees += 5) {
    const x = (degrees - heading) * perDegree;
    path(g, [x, top + 8.5], [x, top + (degrees % 10 === 0 ? 6.2 : 7.2)]);
    stroke(g, colour, 0.28);
    const cardinal = reference !== "relative" && degrees % 90 === 0;
    if (cardinal) text(g, "NESW"[wrap(degrees) / 90], x, top + 3.4, 4.2, "#5fd4ff");
    else if (degrees % 10 === 0) text(g, String(wrap(degrees)).padStart(3, "0"), x, top + 3.4, 2.9, colour);
  }
  path(g, [-12, top + 0.5], [12, top + 0.5], [12, top + 6.4], [1.6, top + 6.4], [0, top + 8.5], [-1.6, top + 6.4], [-12, top + 6.4]);
  fill(g, "#000");
  stroke(g, colour, 0.25);
  text(g, `${String(wrap(heading)).padStart(3, "0")}°`, -4.6, top + 3.7, 4.4, colour);
  text(g, SUFFIX[reference], 6.8, top + 3.8, 2.7, "#5fd4ff");
}

/** The bar reaches a long mark at the standard rate, a full circle in two minutes. */
function turnAndSlip(g, half, turnRate, slip) {
  const y = half.height - 5.5;
  const perDegree = 9 / STANDARD_RATE;
  box(g, -23, y - 11, 46, 15);
  text(g, `TURN ${Math.abs(turnRate).toFixed(1)}°/s`, 0, y - 8.7, 2.5);
  g.fillStyle = MAGENTA;
  g.fillRect(0, y - 5.9, clamp(turnRate * perDegree, -21, 21), 1.5);
  for (const mark of [-2, -1, -0.5, 0, 0.5, 1, 2]) {
    const long = Math.abs(mark) === 1 || mark === 0;
    path(g, [mark * 9, y - (long ? 6.8 : 5.9)], [mark * 9, y - 3.6]);
    stroke(g, "#fff", 0.28);
  }
  box(g, -17, y - 2.2, 34, 4.4, "#000");
  g.beginPath();
  g.arc(clamp(slip * 1.1, -14.8, 14.8), y, 1.85, 0, 2 * Math.PI);
  fill(g, "#fff");
  for (const x of [-2.4, 2.4]) {
    path(g, [x, y - 2.2], [x, y + 2.2]);
    stroke(g, "#fff", 0.28);
  }
}

/** A dial from -2 to 4 g, with marks at the least and most since the page was opened. */
function gMeter(g, half, load, loads) {
  const at = (value) => (135 + 45 * (clamp(value, -2, 4) + 2)) * RADIANS;
  const ray = (value, from, to) => path(g, ...[from, to].map((r) => [r * Math.cos(at(value)), r * Math.sin(at(value))]));
  g.save();
  g.translate(-Math.min(half.width - 11.5, 62), half.height - 11.5);
  g.beginPath();
  g.arc(0, 0, 10, 0, 2 * Math.PI);
  g.fillStyle = GLASS;
  g.fill();
  for (let value = -2; value <= 4; value++) {
    ray(value, 8.2, 9.4);
    stroke(g, "#fff", 0.28);
    text(g, String(value), 6.5 * Math.cos(at(value)), 6.5 * Math.sin(at(value)), 2.1);
  }
  for (const value of [loads.least, loads.most]) {
    ray(value, 8, 9.8);
    stroke(g, "#5fd4ff", 0.6);
  }
  ray(load, 0, 8.4);
  stroke(g, YELLOW, 0.6);
  text(g, `${load.toFixed(1)} g`, 0, 7.6, 2.6);
  g.restore();
}

function readout(g, half, pitch, roll) {
  const x = Math.min(half.width - 11.5, 62);
  const y = half.height - 9;
  const worded = (degrees, positive, negative) => {
    const whole = Math.round(degrees);
    return `${Math.abs(whole)}° ${whole > 0 ? positive : whole < 0 ? negative : ""}`.trim();
  };
  box(g, x - 10, y - 7.5, 20, 15);
  text(g, "PITCH", x, y - 5.4, 2, "#aab4c0");
  text(g, worded(pitch, "UP", "DN"), x, y - 2.2, 3.6);
  text(g, "BANK", x, y + 1.7, 2, "#aab4c0");
  text(g, worded(roll, "R", "L"), x, y + 4.9, 3.6);
}
