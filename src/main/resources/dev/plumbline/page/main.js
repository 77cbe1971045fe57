// Joins the link, the camera, the drawing and the controls.
import { Camera } from "./camera.js";
import { Charts } from "./charts.js";
import { drawCockpit } from "./cockpit.js";
import { Link, act } from "./link.js";
import { byId, showAnswer, showNumbers, showReport, showStatus, vehicleOf } from "./panels.js";
import { drawVehicle, drawWorld } from "./scene.js";

const canvas = byId("scene");
const g = canvas.getContext("2d", { alpha: false });
const camera = new Camera();
const charts = new Charts(byId("charts"));
const loads = { least: 1, most: 1 };
let report = null;
let nextPoll;
let lastNews = "";
let lastFrame = performance.now();

const link = new Link((event, now) => {
  charts.add(event, now / 1000);
  loads.least = Math.min(loads.least, event.load_factor ?? 1);
  loads.most = Math.max(loads.most, event.load_factor ?? 1);
});

function frame() {
  const now = performance.now();
  const state = link.current(now);
  if (state?.q) draw(state, Math.min(0.1, (now - lastFrame) / 1000));
  // Only after drawing: if that fails, the watchdog below covers the picture.
  showStatus(state, report);
  lastFrame = now;
  requestAnimationFrame(frame);
}

function draw(state, seconds) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const density = Math.min(2, devicePixelRatio);
  if (canvas.width !== Math.round(width * density)) canvas.width = Math.round(width * density);
  if (canvas.height !== Math.round(height * density)) canvas.height = Math.round(height * density);
  g.setTransform(density, 0, 0, density, canvas.width / 2, canvas.height / 2);
  const view = { ...camera.follow(state.q, seconds, width, height), named: state.heading_reference !== "relative" };
  drawWorld(g, view);
  if (view.blend > 0) drawVehicle(g, view, state.q, vehicleOf(report));
  drawCockpit(g, view, state, loads);
}

function watchdog() {
  const now = performance.now();
  const state = link.current(now);
  if (!state || now - lastFrame > 400) showStatus(null, report);
}

function refreshDetails() {
  const now = performance.now();
  const state = link.current(now);
  if (!state) charts.add(null, now / 1000);
  charts.draw();
  showNumbers(state);
  const news = `${state?.status} ${state?.reasons} ${state?.heading_reference}`;
  if (news !== lastNews) poll();
  lastNews = news;
}

/** A report costs the daemon more than a second of attitudes does, so it is fetched seldom unless there is news. */
async function poll() {
  clearTimeout(nextPoll);
  const abort = new AbortController();
  setTimeout(() => abort.abort(), 2000);
  report = await fetch("api/status", { signal: abort.signal })
    .then((response) => response.json())
    .catch(() => null);
  showReport(report);
  clearTimeout(nextPoll);
  nextPoll = setTimeout(poll, !report || report.note || report.compass_coverage ? 700 : 3000);
}

/** Settings outlive the page where the browser allows it. */
function remembered(id, value) {
  try {
    if (value !== undefined) localStorage.setItem(id, value);
    return localStorage.getItem(id);
  } catch {
    return null;
  }
}

function toggle(id, initially, apply) {
  const set = (on) => {
    byId(id).setAttribute("aria-pressed", on);
    apply(on);
    return on;
  };
  set((remembered(id) ?? String(initially)) === "true");
  byId(id).onclick = () => remembered(id, set(byId(id).getAttribute("aria-pressed") !== "true"));
}

function slider(id, unit, apply) {
  const input = byId(id);
  input.value = remembered(id) ?? input.value;
  input.oninput = () => {
    remembered(id, input.value);
    input.nextElementSibling.value = input.value + unit;
    apply(Number(input.value));
  };
  input.oninput();
}

toggle("view", false, (on) => (camera.chase = on));
toggle("night", false, (on) => document.body.classList.toggle("night", on));
toggle("details", innerWidth > 1100, (on) => document.body.classList.toggle("details", on));
slider("fov", "°", (value) => (camera.fovDegrees = value));
slider("lag", " s", (value) => (camera.lagSeconds = value));

let dragged = null;
canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  dragged = event;
};
canvas.onpointerup = canvas.onpointercancel = () => (dragged = null);
canvas.onpointermove = (event) => {
  if (!dragged || !camera.chase) return;
  camera.orbit((event.clientX - dragged.clientX) / 160, (event.clientY - dragged.clientY) / 160);
  dragged = event;
};
canvas.ondblclick = () => camera.goBehind();

for (const button of document.querySelectorAll("[data-action]")) {
  button.onclick = async () => {
    showAnswer(await act(button.dataset.action));
    poll();
  };
}

setInterval(watchdog, 50);
setInterval(refreshDetails, 200);
poll();
frame();
