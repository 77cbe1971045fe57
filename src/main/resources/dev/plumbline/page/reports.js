// Fetches the daemon's /api/status. A report costs it more than a second of attitudes does, so this asks seldom.

const PATIENCE_MILLIS = 5000;

export class Reports {
  /** With `askedAt`, by our clock; null while the daemon does not answer. */
  latest = null;
  /** What the user said the vehicle is, or else what it seems to be. It outlasts a report that goes missing. */
  vehicle = "unknown";
  #next;
  #asked = 0;

  async refresh() {
    clearTimeout(this.#next);
    const turn = ++this.#asked;
    const askedAt = performance.now();
    const abort = new AbortController();
    setTimeout(() => abort.abort(), PATIENCE_MILLIS);
    const report = await fetch("api/status", { cache: "no-store", signal: abort.signal })
      .then((response) => response.json())
      .catch(() => null);
    if (turn !== this.#asked) return;
    this.latest = report && { ...report, askedAt };
    if (report) this.vehicle = ["auto", "classic"].includes(report.motion) ? report.motion_seems : report.motion;
    this.#next = setTimeout(() => this.refresh(), !report || report.note || report.compass_coverage ? 700 : 3000);
  }
}
