// Joins the link, the instrument, the panels and the controls.
import { act } from "./actions.js";
import { ALTITUDE_SOURCES } from "./airdata.js";
import { keepAwake } from "./awake.js";
import { Camera } from "./camera.js";
import { Charts } from "./charts.js";
import { byId, setText } from "./dom.js";
import { startFlights } from "./flights.js";
import { DAY, NIGHT } from "./inks.js";
import { Instrument } from "./instrument.js";
import { Link } from "./link.js";
import { followGroundCheck, startMounting } from "./mounting.js";
import { Orbit } from "./orbit.js";
import { showAnswer, showNumbers, showReport } from "./panels.js";
import { Reports } from "./reports.js";
import { choice, slider, toggle } from "./settings.js";
import { startSetup } from "./setup.js";
import { showStatus, showTrouble } from "./status.js";
import { ALTITUDES, CLIMBS, HEAVES, SPEEDS } from "./units.js";

const NOT_DRAWING = { title: "DISPLAY STALLED", words: "The browser is not drawing. Reload the page if this lasts." };

const choices = {};
const orbit = new Orbit(byId("scene"));
const camera = new Camera(orbit);
const instrument = new Instrument(byId("scene"), camera, choices);
const charts = new Charts(byId("charts"));
const reports = new Reports();
let lastNews = "";
let lastFrame = performance.now();

const link = new Link((event, now) => {
  charts.add(event, now / 1000);
  instrument.note(event, now);
});

function frame() {
  requestAnimationFrame(frame);
  const now = performance.now();
  const state = link.current(now);
  if (state) {
    const gap = instrument.draw(state, reports.vehicle, now, Math.min(0.1, (now - lastFrame) / 1000));
    // Only after drawing: if that fails, the watchdog below covers the picture.
    showStatus(state, reports.latest, gap);
  }
  lastFrame = now;
}

function watchdog() {
  const now = performance.now();
  if (!link.current(now)) showTrouble(link.trouble(now));
  else if (now - lastFrame > 400) showTrouble(NOT_DRAWING);
}

function refreshDetails() {
  const now = performance.now();
  const state = link.current(now);
  if (!state) charts.add(null, now / 1000);
  charts.draw();
  showNumbers(state);
  followGroundCheck(state);
  showReport(reports.latest, reports.vehicle, state !== null, now);
  const news = `${state?.status} ${state?.reasons} ${state?.heading_reference}`;
  if (news !== lastNews) reports.refresh();
  lastNews = news;
}

toggle("view", false, (on) => {
  orbit.active = camera.chase = on;
  document.body.classList.toggle("chase", on);
});
toggle("night", false, (on) => {
  choices.ink = on ? NIGHT : DAY;
  document.body.classList.toggle("night", on);
});
toggle("details", innerWidth > 1100, (on) => document.body.classList.toggle("details", on));
// On the smallest screens the panel opens below the fold.
byId("details").addEventListener("click", () => document.querySelector("aside").scrollIntoView({ block: "nearest" }));
slider("fov", "°", (value) => (camera.fovDegrees = value));
slider("lag", " s", (value) => (camera.lagSeconds = value));
choice("face", { automatic: null, aircraft: "aircraft", boat: "boat" }, (face) => (choices.face = face));
choice("north", { true: "true", magnetic: "magnetic" }, (north) => (choices.north = north));
choice("speed-unit", SPEEDS, (unit) => (choices.speed = unit));
choice("altitude-unit", ALTITUDES, (unit) => (choices.altitude = unit));
choice("altitude-source", ALTITUDE_SOURCES, (sources) => (choices.altitudeSources = sources));
choice("climb-unit", CLIMBS, (unit) => (choices.climb = unit));
choice("heave-unit", HEAVES, (unit) => (choices.heave = unit));

for (const button of document.querySelectorAll("[data-action]")) {
  button.onclick = async () => {
    showAnswer(await act(button.dataset.action));
    reports.refresh();
  };
}

startSetup();
startMounting();
startFlights();
keepAwake((words) => setText(byId("awake"), words));
setInterval(watchdog, 50);
setInterval(refreshDetails, 200);
reports.refresh();
frame();
