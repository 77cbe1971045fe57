// The words and numbers around the instrument. Whatever the daemon sends goes in as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, words, className = "") {
  return Object.assign(document.createElement(tag), { textContent: words, className });
}

export function setText(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/** What the motion seems to be, or until that has shown, what the user said. */
export function vehicleOf(report) {
  return report?.motion_seems === "unknown" ? report.motion : report?.motion_seems;
}

/** Takes the daemon's /api/status, or null when it does not answer. */
export function showReport(report) {
  const health = Object.entries(report?.health ?? { Daemon: "not answering; trying again" });
  const targets = report?.targets ?? [];
  byId("reasons").replaceChildren(...(report?.reasons ?? []).map(({ explanation }) => element("li", explanation)));
  byId("health").replaceChildren(...health.flatMap(([name, words]) => [element("dt", name), element("dd", words)]));
  byId("targets").replaceChildren(
    ...targets.flatMap((target) => [
      element("dt", target.target),
      element("dd", target.summary),
      ...[target.withheld, target.last_error && `last error: ${target.last_error}`].filter(Boolean).map((words) => element("dd", words, "trouble")),
    ]),
    ...(report && targets.length === 0 ? [element("dd", "None. Add one with --udp FORMAT://HOST.")] : []),
  );
  byId("recentre").hidden = !targets.some(({ target }) => target.startsWith("opentrack:"));
  byId("adjust").hidden = !report?.adjustable;
  byId("compass").hidden = !report?.compass_coverage;
  byId("coverage").replaceChildren(...(report?.compass_coverage ?? []).map((seen) => element("span", "", seen ? "seen" : "")));
  setText("compass-advice", report?.compass_advice ?? "");
  byId("compass").classList.toggle("enough", Boolean(report?.compass_enough));
  setText("motion", report?.at_rest ? "at rest" : (vehicleOf(report) ?? ""));
  setText("note", report?.note ?? "");
}

let answerTimer;

/** Shows a button's answer for as long as it takes to read, so that an old one is never taken for news. */
export function showAnswer({ done, words }) {
  byId("answer").className = done ? "done" : "refused";
  setText("answer", words.charAt(0).toUpperCase() + words.slice(1));
  clearTimeout(answerTimer);
  answerTimer = setTimeout(() => setText("answer", ""), 4000 + 60 * words.length);
}

/** Takes the latest attitude, or null when the daemon is not heard. */
export function showStatus(state, report) {
  const status = state?.status ?? "invalid";
  if (document.body.dataset.status !== status) document.body.dataset.status = status;
  setText("status", status);
  setText("caution", `DEGRADED: ${state?.reasons.join(", ").replaceAll("_", " ")}`);
  setText("failure-title", !state ? "NO CONNECTION" : status === "aligning" ? "ALIGNING" : "ATTITUDE FAIL");
  const explanation = report?.reasons.find(({ reason }) => state?.reasons.includes(reason))?.explanation;
  setText("failure-words", !state ? "Reconnecting to the daemon." : (explanation ?? (status === "aligning" ? "Hold still for a moment." : "")));
}

export function showNumbers(state) {
  const row = (values) => values.map((value) => value.toFixed(4).padStart(8)).join(" ");
  const rows = state?.q ? [`q ${row(state.q)}`, "", ...[0, 3, 6].map((i) => `${i === 3 ? "R" : " "} ${row(state.dcm.slice(i, i + 3))}`)] : ["No attitude."];
  setText("numbers", rows.join("\n"));
}
