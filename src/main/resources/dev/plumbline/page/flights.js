// The recorder's flights, each with its report and its files.
import { act, address } from "./actions.js";
import { byId, element } from "./dom.js";
import { showAnswer } from "./panels.js";

const FILES = { Report: "html", CSV: "csv", GPX: "gpx", KML: "kml", Recording: "zip" };
const AGAIN_MILLIS = 2000;

let timer;
let shown = "";

function describe({ name, date, seconds, recording, facts }) {
  const title = `${date ? new Date(date).toLocaleString() : name}, ${recording ? "being recorded" : (facts?.Duration ?? `${Math.round(seconds / 60)} min`)}`;
  const rows = Object.entries(facts ?? {}).filter(([fact]) => fact !== "Duration");
  const remove = async () => {
    if (!confirm(`Delete the flight of ${title}? It cannot be brought back.`)) return;
    showAnswer(await act(`flights/${name}`, "DELETE"));
    load();
  };
  return element(
    "li",
    {},
    element("h2", {}, title),
    facts || recording ? element("dl", {}, ...rows.flatMap(([fact, words]) => [element("dt", {}, fact), element("dd", {}, words)])) : element("p", {}, "Working out its extremes."),
    ...Object.entries(FILES).map(([label, ending]) => element("a", { href: address(`flights/${name}.${ending}`), target: "_blank", rel: "noreferrer" }, label)),
    element("button", { onclick: remove, hidden: recording }, "Delete"),
  );
}

async function load() {
  clearTimeout(timer);
  if (!byId("flights").open) return;
  const answer = await act("flights", "GET");
  if (!answer.done) {
    showAnswer(answer);
    return;
  }
  const { flights } = JSON.parse(answer.words);
  // The list is rebuilt only for news, so that a finger on a link does not lose it.
  const news = JSON.stringify(flights.map(({ name, recording, facts }) => [name, recording, facts]));
  if (news !== shown) byId("flight-list").replaceChildren(...(flights.length > 0 ? flights.map(describe) : [element("li", {}, "None yet. Recording is switched on under Setup.")]));
  shown = news;
  if (flights.some(({ recording, facts }) => !recording && !facts)) timer = setTimeout(load, AGAIN_MILLIS);
}

export function startFlights() {
  byId("flights").ontoggle = load;
}
