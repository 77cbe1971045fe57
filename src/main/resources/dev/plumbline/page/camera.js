// One camera for both views: in the cockpit, or on an arm behind the vehicle, or on its way between.
import { RADIANS, about, clamp, inverse, rotate, slerp, times } from "./rotation.js";

/** Half the width of the widest vehicle, and the nearest that the camera comes to one, in metres. */
const HALF_SPAN = 5.2;
const NEAREST = 7.5;
const BLEND_SECONDS = 0.7;

export class Camera {
  chase = false;
  lagSeconds = 0.8;
  fovDegrees = 60;
  #progress = 0;
  #orbit;
  #trailing = null;

  constructor(orbit) {
    this.#orbit = orbit;
  }

  /** Returns the view of this frame. Its focal length depends on height alone, so a wider window shows more. */
  follow(q, seconds, { width, height, radius }) {
    this.#progress = clamp(this.#progress + (this.chase ? seconds : -seconds) / BLEND_SECONDS, 0, 1);
    const blend = this.#progress ** 2 * (3 - 2 * this.#progress);

    // The arm stays level and trails the nose. While that points up or down it has no heading to follow.
    const nose = rotate(q, [1, 0, 0]);
    const wanted = about(2, Math.atan2(nose[1], nose[0]));
    const share = (1 - Math.exp(-seconds / Math.max(1e-3, this.lagSeconds))) * (1 - nose[2] ** 2);
    this.#trailing = this.#trailing && blend > 0 ? slerp(this.#trailing, wanted, share) : wanted;
    // The orbit's elevation is that of a 60° view. In any other the arm tilts so that the horizon keeps its place.
    const { azimuth, elevation, zoom } = this.#orbit.place;
    const spread = Math.tan((this.fovDegrees * RADIANS) / 2);
    const tilt = Math.atan((Math.tan(elevation) * spread) / Math.tan(30 * RADIANS));
    const arm = times(times(this.#trailing, about(2, azimuth)), about(1, -tilt));

    const pose = slerp(q, arm, blend);
    const focal = height / 2 / spread;
    // Unzoomed, the vehicle is as wide as the bank scale, and so fits between the tapes.
    const distance = blend * Math.max(NEAREST, (HALF_SPAN * focal) / radius / zoom);
    const toCamera = inverse(pose);
    return {
      pose,
      blend,
      focal,
      width,
      height,
      /** A world direction in the camera's forward-right-down axes. */
      direction: (v) => rotate(toCamera, v),
      /** A point given from the vehicle's centre, in the same axes. */
      point(v) {
        const [forward, right, down] = rotate(toCamera, v);
        return [forward + distance, right, down];
      },
      /** From those axes to pixels from the middle of the screen. */
      project: ([forward, right, down]) => [(focal * right) / forward, (focal * down) / forward],
    };
  }
}
