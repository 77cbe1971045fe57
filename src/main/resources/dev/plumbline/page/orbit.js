// Where the user has put the chase camera, by dragging, pinching or keys. It is remembered.
import { RADIANS, clamp } from "./rotation.js";
import { recall, remember } from "./settings.js";

const BEHIND = { azimuth: 0, elevation: 14 * RADIANS, zoom: 1 };
const PIXELS_A_RADIAN = 160;
const KEY_TURN = 5 * RADIANS;
const KEYS = {
  ArrowLeft: [-KEY_TURN, 0, 1],
  ArrowRight: [KEY_TURN, 0, 1],
  ArrowUp: [0, KEY_TURN, 1],
  ArrowDown: [0, -KEY_TURN, 1],
  "+": [0, 0, 1.1],
  "=": [0, 0, 1.1],
  "-": [0, 0, 1 / 1.1],
};

export class Orbit {
  place = BEHIND;
  /** The controls work only in the chase view. */
  active = false;
  #fingers = new Map();

  constructor(canvas) {
    const [azimuth, elevation, zoom] = (recall("orbit") ?? "").split(" ").map(Number);
    if ([azimuth, elevation, zoom].every(Number.isFinite)) this.#go({ azimuth, elevation, zoom });
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.#fingers.set(event.pointerId, event);
    };
    canvas.onpointerup = canvas.onpointercancel = (event) => this.#fingers.delete(event.pointerId);
    canvas.onpointermove = (event) => this.#drag(event);
    canvas.ondblclick = () => this.active && this.#go(BEHIND);
    addEventListener("keydown", (event) => this.#press(event));
  }

  /** One finger orbits. Two zoom, and do nothing else. */
  #drag(event) {
    const before = this.#fingers.get(event.pointerId);
    if (!before || !this.active) return;
    this.#fingers.set(event.pointerId, event);
    const other = [...this.#fingers.values()].find((finger) => finger !== event);
    if (!other) {
      this.#move((event.clientX - before.clientX) / PIXELS_A_RADIAN, (event.clientY - before.clientY) / PIXELS_A_RADIAN, 1);
    } else if (this.#fingers.size === 2) {
      const apart = (finger) => Math.max(20, Math.hypot(finger.clientX - other.clientX, finger.clientY - other.clientY));
      this.#move(0, 0, apart(event) / apart(before));
    }
  }

  /** The browser's shortcuts, and keys pressed in Details, keep their own meanings. */
  #press(event) {
    if (!this.active || event.ctrlKey || event.metaKey || event.altKey || event.target.closest("aside")) return;
    if (event.key === "Home") this.#go(BEHIND);
    else if (event.key in KEYS) this.#move(...KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  #move(round, up, nearer) {
    const { azimuth, elevation, zoom } = this.place;
    this.#go({ azimuth: azimuth + round, elevation: elevation + up, zoom: zoom * nearer });
  }

  #go({ azimuth, elevation, zoom }) {
    this.place = { azimuth, elevation: clamp(elevation, -80 * RADIANS, 80 * RADIANS), zoom: clamp(zoom, 0.5, 2) };
    remember("orbit", Object.values(this.place).join(" "));
  }
}
