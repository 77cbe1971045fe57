// The daemon's own settings: the vehicle, the mounting, the receiver, the recorder and the displays.
import { act } from "./actions.js";
import { byId, element, setText } from "./dom.js";
import { showAnswer } from "./panels.js";
import { RECIPES } from "./recipes.js";

const GIVERS = { flag: "set by a flag", page: "set here", configuration: "from the configuration", default: "the default" };

let shown = null;

function show(answer) {
  shown = answer;
  for (const input of document.querySelectorAll("[data-setting]")) {
    const { value, from } = answer.settings[input.dataset.setting];
    if (input.options && value !== null && ![...input.options].some((option) => option.value === value)) input.append(new Option(value));
    if (input.type === "checkbox") input.checked = value;
    else input.value = value ?? "";
    input.disabled = from === "flag";
    setText(input.parentElement.querySelector("small"), GIVERS[from]);
  }
  const { value: targets, from } = answer.settings.udp;
  const remove = (target) => () => save({ udp: targets.filter((other) => other !== target) });
  byId("udp").replaceChildren(
    ...targets.map((target) => element("li", {}, element("span", {}, target), element("button", { disabled: from === "flag", onclick: remove(target) }, "Remove"))),
  );
  setText(byId("udp-giver"), GIVERS[from]);
  byId("send-here").disabled = from === "flag";
  byId("shut-down").hidden = !answer.can_shut_down;
}

async function load() {
  const answer = await act("settings", "GET");
  if (answer.done) show(JSON.parse(answer.words));
  else showAnswer(answer);
  byId("setup-form").hidden = !answer.done;
}

/** Resolves to whether the daemon took the changes. If not, the form goes back to what is in force. */
export async function save(changes) {
  const answer = await act("settings", "PUT", changes);
  show(answer.done ? JSON.parse(answer.words) : shown);
  showAnswer(answer.done ? { done: true, words: "Saved." } : answer);
  return answer.done;
}

function showRecipe() {
  const { format, steps, failure } = RECIPES[byId("app").value];
  byId("app-north").hidden = format !== "gdl90";
  setText(byId("app-steps"), steps);
  setText(byId("app-failure"), `If the attitude fails: ${failure}`);
}

/** A device gets one stream: two would fight in its app. */
function sendHere() {
  const { format, options } = RECIPES[byId("app").value];
  const magnetic = !byId("app-north").hidden && byId("app-north").querySelector("select").value === "magnetic";
  const query = [options, magnetic && "magnetic"].filter(Boolean).join("&");
  const host = shown.this_device;
  const others = shown.settings.udp.value.filter((target) => ![host, `${host}/`].includes(target.replace(/^\w+:\/\/|\?.*/g, "")));
  save({ udp: [...others, `${format}://${host}${query && "?"}${query}`] });
}

export function startSetup() {
  byId("setup").ontoggle = () => byId("setup").open && load();
  for (const input of document.querySelectorAll("[data-setting]")) {
    input.onchange = () => save({ [input.dataset.setting]: input.type === "checkbox" ? input.checked : input.value.trim() });
  }
  byId("app").append(...Object.keys(RECIPES).map((name) => new Option(name)));
  byId("app").onchange = showRecipe;
  showRecipe();
  byId("send-here").onclick = sendHere;
  byId("shut-down").onclick = async () => confirm("Shut down? The horizon stops until the power is cycled.") && showAnswer(await act("shut-down"));
}
