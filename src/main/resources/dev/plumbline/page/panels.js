// The words and numbers around the instrument.
import { byId, setRows, setText, unlessSelected } from "./dom.js";

const secondsSince = (report, now) => (now - report.askedAt) / 1000;

/** Takes the daemon's /api/status, or null when there is none. Call it often: it counts the report's age. */
export function showReport(report, vehicle, heard, now) {
  showHealth(unlessSelected(byId("health-section"), report), heard, now);
  showTargets(unlessSelected(byId("targets-section"), report), now);
  setRows(byId("reasons"), (report?.reasons ?? []).map(({ explanation }) => ["li", explanation]));
  byId("recentre").hidden = !report?.targets.some(({ target }) => target.startsWith("opentrack:"));
  byId("adjust").hidden = !report?.adjustable;
  // A report that goes missing must not close a form that is being filled in.
  if (report) byId("appliance").hidden = !report.settable;
  const guiding = Boolean(report?.compass_coverage);
  const begins = guiding && byId("compass").hidden;
  byId("compass").hidden = !guiding;
  setRows(byId("coverage"), (report?.compass_coverage ?? []).map((seen) => ["span", "", seen ? "seen" : ""]));
  setText(byId("compass-advice"), report?.compass_advice ?? "");
  byId("compass").classList.toggle("enough", Boolean(report?.compass_enough));
  if (begins) byId("compass").scrollIntoView({ block: "start" });
  setText(byId("motion"), report?.at_rest ? "at rest" : !report || vehicle === "unknown" ? "" : vehicle);
  setText(byId("note"), report?.note ?? "");
}

function showHealth(report, heard, now) {
  const missing = heard ? { Report: "not received; trying again" } : { Daemon: "not answering; trying again" };
  setText(byId("health-age"), report ? `${secondsSince(report, now).toFixed(0)} s ago` : "");
  setRows(byId("health"), Object.entries(report?.health ?? missing).flatMap(([name, words]) => [["dt", name], ["dd", words]]));
}

function showTargets(report, now) {
  const rows = (report?.targets ?? []).flatMap((target) => {
    const age = (target.seconds_since_sent + secondsSince(report, now)).toFixed(1);
    return [
      ["dt", target.target],
      ["dd", target.sending],
      ["dd", target.datagrams > 0 && `${target.last_angles ?? "no attitude"}, sent ${age} s ago`],
      ["dd", target.withheld, "trouble"],
      ["dd", target.last_error && `last error: ${target.last_error}`, "trouble"],
    ].filter(([, words]) => words);
  });
  setRows(byId("targets"), report && rows.length === 0 ? [["dd", "None. Add one under Setup, or with --udp FORMAT://HOST."]] : rows);
}

let answerTimer;

/** Shows a button's answer for as long as it takes to read, so that an old one is never taken for news. */
export function showAnswer({ done, words }) {
  byId("answer").className = done ? "done" : "refused";
  setText(byId("answer"), words.charAt(0).toUpperCase() + words.slice(1));
  clearTimeout(answerTimer);
  answerTimer = setTimeout(() => setText(byId("answer"), ""), 4000 + 60 * words.length);
}

export function showNumbers(latest) {
  const state = unlessSelected(byId("numbers-section"), latest);
  const row = (values) => values.map((value) => value.toFixed(4).padStart(7)).join(" ");
  const rows = state?.q ? [`q ${row(state.q)}`, "", ...[0, 3, 6].map((i) => `${i === 3 ? "R" : " "} ${row(state.dcm.slice(i, i + 3))}`)] : ["No attitude."];
  setText(byId("numbers"), rows.join("\n"));
}
