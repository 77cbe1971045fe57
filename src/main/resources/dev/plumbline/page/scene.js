// Sky, ground and vehicle, in true perspective. The context's origin is the middle of the screen.
import { RADIANS, angles, clamp, rotate } from "./rotation.js";
import { VEHICLES } from "./vehicles.js";

const NEAR = 0.02;
const SUN = [0.35, -0.3, -0.89];

/** `below` is the ink of the ground or the sea. The points of the compass are shown if north is `named`. */
export function drawWorld(pen, layout, view, below, named) {
  const { g, ink } = pen;
  const { pitch, roll } = angles(view.pose);
  const reach = Math.hypot(view.width, view.height);
  // A horizon that would leave the picture waits at its edge, dashed, so that some sky and ground are always seen.
  const limit = Math.min((-layout.centre.top - 4 * layout.scale) / Math.abs(Math.cos(roll)), (0.45 * view.width) / Math.abs(Math.sin(roll)));
  const truly = view.focal * Math.tan(pitch);
  const horizon = clamp(truly, -limit, limit);
  g.save();
  g.rotate(-roll);
  for (const [side, near, far] of [
    [-1, ...ink.sky],
    [1, ...below],
  ]) {
    const shade = g.createLinearGradient(0, horizon, 0, horizon + side * view.focal * 0.7);
    shade.addColorStop(0, near);
    shade.addColorStop(1, far);
    g.fillStyle = shade;
    g.fillRect(-reach, horizon, 2 * reach, side * 3 * reach);
  }
  g.restore();
  drawGrid(pen, layout, view, named);

  g.save();
  g.rotate(-roll);
  g.setLineDash(horizon === truly ? [] : [8, 10]);
  g.strokeStyle = ink.white;
  g.lineWidth = 2;
  pen.path([-reach, horizon], [reach, horizon]);
  g.stroke();
  g.restore();
}

/** Lines north and east on the ground below, which show a change of heading and which way is down. */
function drawGrid(pen, layout, view, named) {
  const { g } = pen;
  g.strokeStyle = `rgb(255 255 255 / ${0.06 * pen.ink.light})`;
  g.lineWidth = 1;
  g.beginPath();
  for (let i = -14; i <= 14; i++) {
    line(g, view, view.direction([i, -200, 1.4]), view.direction([i, 200, 1.4]));
    line(g, view, view.direction([-200, i, 1.4]), view.direction([200, i, 1.4]));
  }
  g.stroke();
  if (!named || view.blend === 0) return;
  g.globalAlpha = view.blend;
  [..."NESW"].forEach((name, i) => {
    const way = view.direction([Math.cos(i * 90 * RADIANS), Math.sin(i * 90 * RADIANS), -0.025]);
    if (way[0] > 0.2) pen.label(name, ...view.project(way), 1.2 * layout.small, layout.centre);
  });
  g.globalAlpha = 1;
}

function line(g, view, a, b) {
  if (a[0] < NEAR && b[0] < NEAR) return;
  const cut = (p, other) => (p[0] >= NEAR ? p : p.map((part, i) => part + ((other[i] - part) * (NEAR - p[0])) / (other[0] - p[0])));
  g.moveTo(...view.project(cut(a, b)));
  g.lineTo(...view.project(cut(b, a)));
}

/** Flat-shaded faces, the farthest first. */
export function drawVehicle({ g, ink }, view, q, motion) {
  const faces = (VEHICLES[motion] ?? VEHICLES.aircraft)
    .map(({ colour, corners }) => {
      const world = corners.map((corner) => rotate(q, corner));
      const seen = world.map(view.point);
      return { colour, world, seen, depth: seen.reduce((sum, p) => sum + Math.hypot(...p), 0) / seen.length };
    })
    .filter(({ seen }) => seen.every((p) => p[0] > 0.5))
    .sort((a, b) => b.depth - a.depth);
  g.globalAlpha = clamp(2.5 * view.blend - 1, 0, 1);
  g.lineJoin = "round";
  g.lineWidth = 1;
  for (const { colour, world, seen } of faces) {
    const light = 0.55 + 0.45 * Math.abs(normal(world).reduce((sum, part, i) => sum + part * SUN[i], 0));
    g.fillStyle = g.strokeStyle = `rgb(${colour.map((part) => Math.round(part * light * ink.light))})`;
    g.beginPath();
    seen.forEach((p) => g.lineTo(...view.project(p)));
    g.closePath();
    g.fill();
    g.stroke();
  }
  g.globalAlpha = 1;
}

function normal([a, b, c]) {
  const u = b.map((part, i) => part - a[i]);
  const v = c.map((part, i) => part - a[i]);
  const n = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return n.map((part) => part / (Math.hypot(...n) || 1));
}
