// Controls whose settings outlive the page, where the browser allows it.
import { byId } from "./dom.js";

export function recall(name) {
  try {
    return localStorage.getItem(name);
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // Storage is switched off or full, so the setting lasts as long as the page.
  }
}

export function toggle(id, initially, apply) {
  const button = byId(id);
  const set = (on) => {
    button.setAttribute("aria-pressed", on);
    apply(on);
  };
  set((recall(id) ?? String(initially)) === "true");
  button.addEventListener("click", () => {
    const on = button.getAttribute("aria-pressed") !== "true";
    set(on);
    remember(id, on);
  });
}

export function slider(id, unit, apply) {
  const input = byId(id);
  input.value = recall(id) ?? input.value;
  input.oninput = () => {
    remember(id, input.value);
    input.nextElementSibling.value = input.value + unit;
    apply(Number(input.value));
  };
  input.oninput();
}

/** Offers the keys of `options`, the first by default, and applies the value of the one chosen. */
export function choice(id, options, apply) {
  const select = byId(id);
  const names = Object.keys(options);
  select.append(...names.map((name) => new Option(name)));
  select.value = names.includes(recall(id)) ? recall(id) : names[0];
  select.onchange = () => {
    remember(id, select.value);
    apply(options[select.value]);
  };
  apply(options[select.value]);
}
