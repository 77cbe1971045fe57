// Reads the daemon's stream, and opens it again after a loss. It runs in a worker or in the page.
import { DaemonClock } from "./clock.js";

/** An event older than the first is late; the link must then do better than the second, so that it does not flicker. */
const LATE_MILLIS = 400;
const RECOVERED_MILLIS = 300;
const CONNECT_MILLIS = 5000;
const SILENCE_MILLIS = 1500;
const RETRY_MILLIS = 700;
const BACKLOG_MILLIS = 1000;
const MEASURE_MILLIS = { prompt: 3000, late: 250 };

const pause = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Tells its listener either `{ event, age }` of a fresh event, or `{ trouble: { title, words } }`. */
export class Feed {
  #tell;
  #connection = null;
  #wanted = true;

  constructor(tell) {
    this.#tell = tell;
    this.#keepConnected();
  }

  /** While it is not wanted, it holds no connection. */
  want(wanted) {
    this.#wanted = wanted;
    if (!wanted) this.#connection?.abort();
  }

  async #keepConnected() {
    for (;;) {
      if (this.#wanted) {
        this.#connection = new AbortController();
        // A lost connection needs no report: the listener notices that nothing fresh comes.
        await this.#follow(this.#connection).catch(() => {});
        this.#connection.abort();
      }
      await pause(RETRY_MILLIS);
    }
  }

  async #follow(connection) {
    const { signal } = connection;
    let patience = setTimeout(() => connection.abort(), CONNECT_MILLIS);
    const response = await fetch("api/stream", { cache: "no-store", signal });
    if (response.status === 503) this.#tell({ trouble: { title: "TOO MANY VIEWERS", words: (await response.text()).trim() } });
    if (!response.ok) return;

    // Each connection measures afresh, since it may have reached a daemon that has restarted.
    const clock = new DaemonClock();
    let measureAt = 0;
    let late = false;
    for await (const { stamp, data } of events(response.body)) {
      clearTimeout(patience);
      patience = setTimeout(() => connection.abort(), SILENCE_MILLIS);
      const now = performance.now();
      const age = clock.age(stamp, now);
      const fresh = age <= (late ? RECOVERED_MILLIS : LATE_MILLIS);
      if (now - measureAt > (fresh ? MEASURE_MILLIS.prompt : MEASURE_MILLIS.late) || measureAt === 0) {
        measureAt = Infinity;
        clock.measure(signal).then(() => (measureAt = performance.now()), () => connection.abort());
      }
      if (age === Infinity) continue;
      late = !fresh;
      this.#tell(fresh ? { event: JSON.parse(data), age } : { trouble: tooSlow(age) });
      // A stream that is far slower than a round trip has queued up, and a new one starts with an empty queue.
      if (age > clock.roundTrip + BACKLOG_MILLIS) return;
    }
  }
}

const tooSlow = (age) => ({
  title: "LINK TOO SLOW",
  words: `The picture would be up to ${(age / 1000).toFixed(1)} s late. Check the network.`,
});

/** Server-sent events, parsed here because EventSource does not say why it was refused. */
async function* events(body) {
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const blocks = (rest + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    rest = blocks.pop();
    for (const block of blocks) {
      const found = /^id: (\d+)\ndata: (.*)$/.exec(block);
      if (found) yield { stamp: Number(found[1]), data: found[2] };
    }
  }
}
