// A model for each motion: coloured faces in forward-right-down metres. Left tips are red and right tips green.

const WHITE = [245, 247, 250];
const GLASS = [40, 70, 105];
const DARK = [55, 62, 72];
const ORANGE = [255, 130, 30];
const DECK = [205, 170, 120];
const TYRE = [22, 24, 28];
const LAMP = [255, 20, 20];
const tip = (side) => (side < 0 ? [235, 45, 45] : [40, 205, 95]);

const face = (colour, ...corners) => ({ colour, corners });

/** Joins eight-sided sections, each given as [x, half width, half height, height of its centre], into a body. */
function loft(sections, colourOf, y = 0) {
  const rings = sections.map(([x, wide, tall, z]) =>
    Array.from({ length: 8 }, (_, i) => {
      const angle = ((i + 0.5) * Math.PI) / 4;
      return [x, y + wide * Math.sin(angle), z - tall * Math.cos(angle)];
    }),
  );
  return rings
    .slice(1)
    .flatMap((ring, k) => ring.map((_, i) => face(colourOf(k, i), rings[k][i], rings[k][(i + 1) % 8], ring[(i + 1) % 8], ring[i])));
}

/** A tapered surface from root to tip, in strips so that each sorts well against the body. */
function wing(side, [rootFront, rootBack, rootY, rootZ], [tipFront, tipBack, tipY, tipZ], strips, tipColour) {
  const edge = (root, end, u) => [root + (end - root) * u, side * (rootY + (tipY - rootY) * u), rootZ + (tipZ - rootZ) * u];
  return Array.from({ length: strips }, (_, k) => {
    const [u, v] = [k / strips, (k + 1) / strips];
    const colour = k === strips - 1 ? tipColour : WHITE;
    return face(colour, edge(rootFront, tipFront, u), edge(rootFront, tipFront, v), edge(rootBack, tipBack, v), edge(rootBack, tipBack, u));
  });
}

const isTop = (i) => i === 0 || i >= 6;
const bothSides = (make) => [-1, 1].flatMap(make);

const aircraft = [
  ...loft(
    [[3.3, 0.02, 0.02, 0], [2.8, 0.42, 0.4, 0], [1.5, 0.6, 0.55, 0], [0.7, 0.62, 0.82, -0.22], [-0.4, 0.56, 0.74, -0.18], [-2, 0.3, 0.38, -0.1], [-4, 0.06, 0.12, -0.15]],
    (k, i) => (k === 0 ? ORANGE : (k === 2 || k === 3) && isTop(i) ? GLASS : WHITE),
  ),
  ...bothSides((side) => wing(side, [1.3, -0.4, 0.55, 0.3], [0.8, -0.1, 5.2, -0.15], 8, tip(side))),
  ...bothSides((side) => wing(side, [-3, -3.9, 0.12, -0.15], [-3.5, -4, 1.8, -0.15], 3, WHITE)),
  face(ORANGE, [-2.7, 0, -0.4], [-3.7, 0, -1.7], [-4.2, 0, -1.7], [-4, 0, -0.25]),
];

const mirrored = ([x, y, z], side = -1) => [x, side * y, z];

/** From bow to transom, each frame of the hull is its starboard gunwale, its chine and its keel. */
const frames = [
  [[4.6, 0, -0.7], [4.2, 0, 0.2], [4.1, 0, 0.3]],
  [[2.6, 1.25, -0.55], [2.6, 0.8, 0.45], [2.6, 0, 0.8]],
  [[0.6, 1.75, -0.45], [0.6, 1.3, 0.5], [0.6, 0, 0.95]],
  [[-1.6, 1.8, -0.4], [-1.6, 1.4, 0.5], [-1.6, 0, 0.9]],
  [[-3.6, 1.55, -0.4], [-3.6, 1.2, 0.45], [-3.6, 0, 0.75]],
];

const boat = [
  ...frames.slice(1).flatMap((aft, k) => [
    face(DECK, frames[k][0], aft[0], mirrored(aft[0]), mirrored(frames[k][0])),
    ...bothSides((side) =>
      [0, 1].map((i) => face(i > 0 ? DARK : k === 0 ? tip(side) : WHITE, ...[frames[k][i], aft[i], aft[i + 1], frames[k][i + 1]].map((p) => mirrored(p, side)))),
    ),
  ]),
  ...bothSides((side) => face(WHITE, ...[[-3.6, 0, -0.4], ...frames.at(-1)].map((p) => mirrored(p, side)))),
  ...block([-1.5, 0.5], [-0.9, 0.9], [-1.15, -0.42], WHITE, [[WHITE, GLASS, WHITE]]),
  ...block([0.6, 0.75], [-0.07, 0.07], [-5, -0.5], WHITE),
  face(ORANGE, [0.6, 0, -4.9], [0.6, 0, -1.5], [-2.8, 1.3, -1.5]),
];

/** A box from its least and most x, y and z. Its back is a grid of tiles, given as rows of colours from the top. */
function block([back, front], [left, right], [top, bottom], colour, tiles = [[colour]]) {
  const y = (column) => left + ((right - left) * column) / tiles[0].length;
  const z = (row) => top + ((bottom - top) * row) / tiles.length;
  return [
    ...tiles.flatMap((row, r) => row.map((tile, c) => face(tile, [back, y(c), z(r)], [back, y(c + 1), z(r)], [back, y(c + 1), z(r + 1)], [back, y(c), z(r + 1)]))),
    face(colour, [front, left, top], [front, right, top], [front, right, bottom], [front, left, bottom]),
    ...[left, right].map((side) => face(colour, [back, side, top], [front, side, top], [front, side, bottom], [back, side, bottom])),
    ...[top, bottom].map((level) => face(colour, [back, left, level], [front, left, level], [front, right, level], [back, right, level])),
  ];
}

function wheel(x, side) {
  const rim = (y) => Array.from({ length: 12 }, (_, i) => [x + 0.85 * Math.cos((i * Math.PI) / 6), side * y, 0.85 + 0.85 * Math.sin((i * Math.PI) / 6)]);
  const [inner, outer] = [rim(1.7), rim(2.35)];
  return [face(DARK, ...outer), face(TYRE, ...inner), ...inner.map((_, i) => face(TYRE, inner[i], inner[(i + 1) % 12], outer[(i + 1) % 12], outer[i]))];
}

const cabin = [[-2.3, 1.55, -0.4], [-1.5, 1.25, -1.6], [0.5, 1.25, -1.6], [1.5, 1.55, -0.4]];

const car = [
  ...block([-3.5, -2.3], [-1.65, 1.65], [-0.4, 0.95], ORANGE, [
    [LAMP, ORANGE, ORANGE, ORANGE, LAMP],
    [ORANGE, ORANGE, WHITE, ORANGE, ORANGE],
    [DARK, DARK, DARK, DARK, DARK],
  ]),
  ...[[-2.3, -0.4], [-0.4, 1.5], [1.5, 3.5]].flatMap((length) => block(length, [-1.65, 1.65], [-0.4, 0.95], ORANGE)),
  ...[GLASS, WHITE, GLASS].map((colour, i) => face(colour, cabin[i], cabin[i + 1], mirrored(cabin[i + 1]), mirrored(cabin[i]))),
  ...bothSides((side) => [face(GLASS, ...cabin.map((corner) => mirrored(corner, side))), ...wheel(-2.3, side), ...wheel(2.3, side)]),
];

const rotor = (x, y) =>
  face(x > 0 ? tip(y) : DARK, ...Array.from({ length: 16 }, (_, i) => [x + 1.3 * Math.cos((i * Math.PI) / 8), y + 1.3 * Math.sin((i * Math.PI) / 8), -0.45]));

const copter = [
  ...loft([[2, 0.02, 0.02, 0], [1.1, 0.75, 0.45, 0], [-1.1, 0.75, 0.45, 0], [-1.5, 0.02, 0.02, 0]], (k) => (k === 0 ? ORANGE : WHITE)),
  ...[2.4, -2.4].flatMap((x) =>
    bothSides((side) => [
      face(WHITE, [x / 4 + 0.25, side * 0.7, 0], [x + 0.15, side * 2.6, -0.2], [x - 0.15, side * 2.6, -0.2], [x / 4 - 0.25, side * 0.7, 0]),
      rotor(x, side * 2.6),
    ]),
  ),
];

export const VEHICLES = { aircraft, boat, ground: car, free: copter };
