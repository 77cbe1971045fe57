// Draws one frame's lines and words, in CSS pixels from the middle of the instrument.

export const SMALLEST_TEXT = 11;

/** The widest that a character is likely to be, as a share of the font's size. */
const CHARACTER = 0.7;

export const widthOf = (words, size) => words.length * size * CHARACTER;

export const middle = ({ left, right, top, bottom }) => [(left + right) / 2, (top + bottom) / 2];

export const around = (x, y, width, height) => ({ left: x - width / 2, right: x + width / 2, top: y - height / 2, bottom: y + height / 2 });

const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const within = (a, b) => a.left >= b.left && a.right <= b.right && a.top >= b.top && a.bottom <= b.bottom;

export class Pen {
  #taken = [];

  /** `scale` thickens every line on a larger instrument. */
  constructor(g, ink, scale) {
    Object.assign(this, { g, ink, scale });
    Object.assign(g, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  }

  path(...points) {
    this.g.beginPath();
    points.forEach((point) => this.g.lineTo(...point));
    return this;
  }

  circle(x, y, radius) {
    this.g.beginPath();
    this.g.arc(x, y, radius, 0, 2 * Math.PI);
    return this;
  }

  /** A line has a dark edge, so that it can be read against sky and ground in sunlight. */
  stroke(colour, width = 1.3) {
    for (const [style, extra] of [["#0006", 1.2], [colour, 0]]) {
      this.g.strokeStyle = style;
      this.g.lineWidth = width * this.scale + extra;
      this.g.stroke();
    }
  }

  fill(colour, edge = this.ink.black) {
    this.g.closePath();
    Object.assign(this.g, { fillStyle: colour, strokeStyle: edge, lineWidth: this.scale });
    this.g.fill();
    this.g.stroke();
  }

  box({ left, right, top, bottom }, colour, corner = 0) {
    this.g.beginPath();
    (this.g.roundRect ?? this.g.rect).call(this.g, left, top, right - left, bottom - top, corner * this.scale);
    this.g.fillStyle = colour;
    this.g.fill();
  }

  /** Words that are always shown. They shrink to fit `room`, but never below the smallest size. */
  text(words, x, y, size, colour = this.ink.white, room = Infinity) {
    const fitted = Math.max(SMALLEST_TEXT, Math.floor(Math.min(size, room / widthOf(words, 1))));
    this.g.font = `${fitted > 13 * this.scale ? 600 : 500} ${fitted}px system-ui, sans-serif`;
    this.g.fillStyle = colour;
    this.g.fillText(words, x, y);
  }

  /** Keeps scales' numbers out of that box. */
  reserve(box) {
    this.#taken.push(box);
  }

  /** A number on a moving scale, turned by `angle`. It is left out where it would be cut off or covered. */
  label(words, x, y, size, bounds, colour = this.ink.white, angle = 0) {
    // A lone letter may be a W, which is wider than any digit.
    const wide = Math.max(widthOf(words, size), /\d/.test(words) ? 0 : 1.15 * size);
    const [cos, sin] = [Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))];
    const box = around(x, y, wide * cos + size * sin, wide * sin + size * cos);
    if (!within(box, bounds) || this.#taken.some((other) => overlap(box, other))) return;
    this.reserve(box);
    this.g.save();
    this.g.translate(x, y);
    this.g.rotate(angle);
    this.text(words, 0, 0, size, colour);
    this.g.restore();
  }
}
