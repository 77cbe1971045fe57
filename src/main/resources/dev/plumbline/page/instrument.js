// Puts one frame of the instrument together on the canvas.
import { drawAltitude, drawSpeed } from "./airdata.js";
import { drawBoatGauges, drawGroundSpeed, drawHeave, drawHeel } from "./boat.js";
import { drawCockpit } from "./cockpit.js";
import { drawGauges } from "./gauges.js";
import { drawHeading, fromNorth, referenceOf } from "./heading.js";
import { layOut } from "./layout.js";
import { Pen } from "./pen.js";
import { RADIANS, angles, clamp } from "./rotation.js";
import { drawVehicle, drawWorld } from "./scene.js";
import { Swell } from "./swell.js";

export class Instrument {
  #canvas;
  #camera;
  #choices;
  #loads = { least: 1, most: 1 };
  #swell = new Swell();

  /** `choices` holds the user's face, ink and units, and is read afresh for each frame. */
  constructor(canvas, camera, choices) {
    this.#canvas = canvas;
    this.#camera = camera;
    this.#choices = choices;
  }

  /** Takes every event, drawn or not, for the gauges that show extremes. */
  note(event, now) {
    const load = event.load_factor ?? 1;
    this.#loads = { least: Math.min(this.#loads.least, load), most: Math.max(this.#loads.most, load) };
    this.#swell.add(event, now);
  }

  /** Without an attitude it draws only the tapes, and returns how many pixels they take at each side; else null. */
  draw(state, seeming, now, seconds) {
    const { clientWidth: width, clientHeight: height } = this.#canvas;
    if (width === 0 || height === 0) return null;
    const choices = this.#choices;
    const vehicle = choices.face ?? seeming;
    const layout = layOut(width, height);
    const pen = new Pen(this.#context(width, height), choices.ink, layout.scale);
    if (state.q) {
      this.#drawAttitude(pen, layout, state, vehicle, now, seconds);
    } else {
      pen.box({ left: -width, right: width, top: -height, bottom: height }, "#111");
    }
    const left = (vehicle === "boat" ? drawGroundSpeed : drawSpeed)(pen, layout, state, choices);
    const right = (vehicle === "boat" ? drawHeave : drawAltitude)(pen, layout, state, choices, this.#swell);
    if (state.q || !(left || right)) return null;
    return {
      left: left ? Math.ceil(width / 2 + layout.leftTape.right + 2) : 0,
      right: right ? Math.ceil(width / 2 - layout.rightTape.left + 2) : 0,
    };
  }

  #drawAttitude(pen, layout, state, vehicle, now, seconds) {
    const afloat = vehicle === "boat";
    const pose = angles(state.q);
    const view = this.#camera.follow(state.q, seconds, layout);
    drawWorld(pen, layout, view, afloat ? pen.ink.sea : pen.ink.ground, referenceOf(state) !== "relative");
    if (view.blend > 0) drawVehicle(pen, view, state.q, vehicle);
    pen.g.globalAlpha = clamp(1 - 3 * view.blend, 0, 1);
    if (pen.g.globalAlpha > 0) {
      if (afloat) drawHeel(pen, layout, pose, this.#swell);
      else drawCockpit(pen, layout, view.focal, pose);
    }
    pen.g.globalAlpha = 1;
    drawHeading(pen, layout, ...fromNorth(this.#choices.north, pose.yaw / RADIANS, state));
    if (afloat) drawBoatGauges(pen, layout, state, pose, this.#swell, now);
    else drawGauges(pen, layout, state, pose, this.#loads);
  }

  #context(width, height) {
    const canvas = this.#canvas;
    // More than this costs a phone's battery and shows little, but a small or zoomed instrument can afford it.
    const density = Math.min(width * height < 200_000 ? 4 : 2, devicePixelRatio);
    if (canvas.width !== Math.round(width * density)) canvas.width = Math.round(width * density);
    if (canvas.height !== Math.round(height * density)) canvas.height = Math.round(height * density);
    const g = canvas.getContext("2d", { alpha: false });
    g.setTransform(density, 0, 0, density, canvas.width / 2, canvas.height / 2);
    return g;
  }
}
