// The connection to the daemon. It never offers an attitude that is not fresh.
import { clamp, slerp } from "./rotation.js";

const SILENCE_MILLIS = 350;
const RECONNECT_MILLIS = 1500;

export class Link {
  #source;
  #heardAt = -Infinity;
  #connectedAt = 0;
  #leastDelay = Infinity;
  #interval = 40;
  #from = null;
  #latest = null;

  constructor(onEvent) {
    this.onEvent = onEvent;
    this.#connect();
    setInterval(() => {
      if (performance.now() - Math.max(this.#heardAt, this.#connectedAt) > RECONNECT_MILLIS) this.#connect();
    }, 250);
  }

  #connect() {
    this.#source?.close();
    this.#connectedAt = performance.now();
    this.#leastDelay = Infinity;
    this.#source = new EventSource("api/stream");
    this.#source.onmessage = (event) => this.#hear(event);
    this.#source.onerror = () => {
      this.#source.close();
      this.#heardAt = -Infinity;
    };
  }

  #hear(event) {
    const now = performance.now();
    // The id is the daemon's clock. An event that is much later than the promptest one has waited in a buffer.
    const delay = now - Number(event.lastEventId);
    this.#leastDelay = Math.min(delay, this.#leastDelay + 0.02);
    const late = delay - this.#leastDelay;
    if (late > SILENCE_MILLIS) return;
    this.#from = this.current(now)?.q ?? null;
    this.#interval += 0.1 * (clamp(now - this.#heardAt, 15, 120) - this.#interval);
    this.#heardAt = now;
    this.#latest = JSON.parse(event.data);
    this.onEvent(this.#latest, now);
  }

  /** The daemon's last word, with its quaternion eased in from the one before; null if it has not been heard lately. */
  current(now) {
    if (!(now - this.#heardAt < SILENCE_MILLIS)) return null;
    const { q } = this.#latest;
    if (!q || !this.#from) return this.#latest;
    return { ...this.#latest, q: slerp(this.#from, q, clamp((now - this.#heardAt) / this.#interval, 0, 1)) };
  }
}

/** Asks the daemon to do something, and resolves to whether it did, and its answer in words. */
export async function act(name) {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  try {
    const response = await fetch(`api/${name}`, {
      method: "POST",
      headers: token ? { Authorization: `Bearer ${token}` } : {},
    });
    return { done: response.ok, words: (await response.text()).trim() };
  } catch {
    return { done: false, words: "The daemon did not answer." };
  }
}
