// This tab's view of the daemon. It never offers an attitude that is not fresh.
import { Feed } from "./feed.js";
import { clamp, slerp } from "./rotation.js";

const SILENCE_MILLIS = 350;
const OLDEST_MILLIS = 500;
/** Long enough to bridge the attempts to reconnect, each of which says it again. */
const TROUBLE_MILLIS = 2500;
const NO_CONNECTION = { title: "NO CONNECTION", words: "Reconnecting to the daemon." };

export class Link {
  #onEvent;
  #heardAt = -Infinity;
  #staleAt = -Infinity;
  #interval = 40;
  #from = null;
  #latest = null;
  #trouble = null;
  #troubleAt = -Infinity;

  constructor(onEvent) {
    this.#onEvent = onEvent;
    try {
      this.#share();
    } catch {
      this.#readAlone();
    }
  }

  #share() {
    const worker = new SharedWorker("feed-worker.js", { type: "module" });
    worker.onerror = () => this.#readAlone();
    worker.port.onmessage = ({ data }) => this.#hear(data, Math.abs(Date.now() - data.toldAt));
    worker.port.postMessage(true);
    addEventListener("pageshow", () => worker.port.postMessage(true));
    addEventListener("pagehide", () => worker.port.postMessage(false));
  }

  /** Where tabs cannot share a stream, only those in view hold one. */
  #readAlone() {
    const feed = new Feed((news) => this.#hear(news, 0));
    const follow = () => feed.want(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    follow();
  }

  #hear({ event, age, trouble }, waited) {
    const now = performance.now();
    this.#trouble = trouble;
    this.#troubleAt = now;
    if (!event || age + waited > OLDEST_MILLIS) return;
    this.#from = this.current(now)?.q ?? null;
    this.#interval += 0.1 * (clamp(now - this.#heardAt, 15, 120) - this.#interval);
    this.#heardAt = now;
    this.#staleAt = now + Math.min(SILENCE_MILLIS, OLDEST_MILLIS - age - waited);
    this.#latest = event;
    this.#onEvent(event, now);
  }

  /** The daemon's last word, with its quaternion eased in from the one before; null unless it is fresh. */
  current(now) {
    if (!(now < this.#staleAt)) return null;
    const { q } = this.#latest;
    if (!q || !this.#from) return this.#latest;
    return { ...this.#latest, q: slerp(this.#from, q, clamp((now - this.#heardAt) / this.#interval, 0, 1)) };
  }

  /** Why there is nothing current, as a title and words. */
  trouble(now) {
    return (now - this.#troubleAt < TROUBLE_MILLIS && this.#trouble) || NO_CONNECTION;
  }
}
