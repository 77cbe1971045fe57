// One camera for both views: in the cockpit, or on an arm behind the vehicle, or on its way between.
import { RADIANS, about, clamp, inverse, rotate, slerp, times } from "./rotation.js";

const ARM = 13;
const BLEND_SECONDS = 0.7;
const BEHIND = { azimuth: 0, elevation: 14 * RADIANS };

export class Camera {
  chase = false;
  lagSeconds = 0.8;
  fovDegrees = 60;
  #progress = 0;
  #orbit = { ...BEHIND };
  #trailing = null;

  orbit(right, down) {
    this.#orbit.azimuth += right;
    this.#orbit.elevation = clamp(this.#orbit.elevation + down, -80 * RADIANS, 80 * RADIANS);
  }

  goBehind() {
    this.#orbit = { ...BEHIND };
  }

  /** Returns the view of this frame. Its focal length depends on height alone, so a wider window shows more. */
  follow(q, seconds, width, height) {
    this.#progress = clamp(this.#progress + (this.chase ? seconds : -seconds) / BLEND_SECONDS, 0, 1);
    const blend = this.#progress ** 2 * (3 - 2 * this.#progress);

    // The arm stays level and trails the nose. While that points up or down it has no heading to follow.
    const nose = rotate(q, [1, 0, 0]);
    const wanted = about(2, Math.atan2(nose[1], nose[0]));
    const share = (1 - Math.exp(-seconds / Math.max(1e-3, this.lagSeconds))) * (1 - nose[2] ** 2);
    this.#trailing = this.#trailing && blend > 0 ? slerp(this.#trailing, wanted, share) : wanted;
    const arm = times(times(this.#trailing, about(2, this.#orbit.azimuth)), about(1, -this.#orbit.elevation));

    const pose = slerp(q, arm, blend);
    const focal = height / 2 / Math.tan((this.fovDegrees * RADIANS) / 2);
    const distance = blend * ARM * Math.max(1, height / width) * Math.sqrt(60 / this.fovDegrees);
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
