// The warnings: the status line, the amber frame and the red X.
import { byId, setText } from "./dom.js";
import { isNorthUncertain } from "./heading.js";

/** The daemon is not heard, so nothing on the canvas may be seen. */
export function showTrouble({ title, words }) {
  show("invalid", title, words, null);
}

/** `gap` is the part of the instrument that the X covers when the tapes still have something to show, or null. */
export function showStatus(state, report, gap) {
  const aligning = state.status === "aligning";
  const explanation = report?.reasons.find(({ reason }) => state.reasons.includes(reason))?.explanation;
  const cure = isNorthUncertain(state) && !aligning ? ["no north: calibrate the compass, or turn a circle"] : [];
  const failing = (report?.failing ?? []).map((part) => `${part.toLowerCase()} not working`);
  setText(byId("caution"), [...(state.status === "ok" ? [] : state.reasons), ...cure, ...failing].join(", ").replaceAll("_", " "));
  show(state.status, aligning ? "ALIGNING" : "ATTITUDE FAIL", explanation ?? (aligning ? "Hold still for a moment." : ""), gap);
}

function show(status, title, words, gap) {
  if (document.body.dataset.status !== status) document.body.dataset.status = status;
  setText(byId("status"), status);
  setText(byId("failure-title"), title);
  setText(byId("failure-words"), words);
  byId("failure").style.inset = gap ? `0 ${gap.right}px 0 ${gap.left}px` : "";
}
