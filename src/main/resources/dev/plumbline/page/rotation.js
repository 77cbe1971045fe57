// Quaternions are [w, x, y, z], Hamilton's, from a forward-right-down body to north-east-down.

export const RADIANS = Math.PI / 180;

export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

export const inverse = ([w, x, y, z]) => [w, -x, -y, -z];

export function times([a, b, c, d], [w, x, y, z]) {
  return [
    a * w - b * x - c * y - d * z,
    a * x + b * w + c * z - d * y,
    a * y + c * w + d * x - b * z,
    a * z + d * w + b * y - c * x,
  ];
}

export const rotate = (q, v) => times(times(q, [0, ...v]), inverse(q)).slice(1);

/** A turn about axis 0, 1 or 2. */
export function about(axis, radians) {
  const q = [Math.cos(radians / 2), 0, 0, 0];
  q[axis + 1] = Math.sin(radians / 2);
  return q;
}

export function slerp(from, to, fraction) {
  const dot = from.reduce((sum, part, i) => sum + part * to[i], 0);
  const arc = Math.acos(Math.min(1, Math.abs(dot)));
  const own = arc < 1e-4 ? 1 - fraction : Math.sin((1 - fraction) * arc);
  const other = (arc < 1e-4 ? fraction : Math.sin(fraction * arc)) * (dot < 0 ? -1 : 1);
  const q = from.map((part, i) => own * part + other * to[i]);
  const norm = Math.hypot(...q);
  return q.map((part) => part / norm);
}

/** Radians. Pitch and roll come from where down lies in the body, so they hold through a loop. */
export function angles(q) {
  const down = rotate(inverse(q), [0, 0, 1]);
  const nose = rotate(q, [1, 0, 0]);
  return {
    yaw: Math.atan2(nose[1], nose[0]),
    pitch: Math.atan2(-down[0], Math.hypot(down[1], down[2])),
    roll: Math.atan2(down[1], down[2]),
  };
}
