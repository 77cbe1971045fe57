// Runs before the page's own scripts. It notes what the instrument's canvas draws, and measures what a user would see.
(() => {
  let drawn = [];
  let frames = 0;

  const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 0.5 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 0.5;
  const inside = (a, b, margin) => a.left >= b.left + margin && a.right <= b.right - margin && a.top >= b.top + margin && a.bottom <= b.bottom - margin;
  const rectOf = (selector) => document.querySelector(selector).getBoundingClientRect();

  function onScreen(g, left, top, right, bottom) {
    const canvas = g.canvas.getBoundingClientRect();
    const density = g.canvas.width / canvas.width;
    const corners = [left, right].flatMap((x) => [top, bottom].map((y) => g.getTransform().transformPoint({ x, y })));
    const [xs, ys] = [corners.map((p) => canvas.left + p.x / density), corners.map((p) => canvas.top + p.y / density)];
    const scale = Math.hypot(g.getTransform().a, g.getTransform().b) / density;
    return { left: Math.min(...xs), right: Math.max(...xs), top: Math.min(...ys), bottom: Math.max(...ys), scale };
  }

  function watch(method, note) {
    const original = CanvasRenderingContext2D.prototype[method];
    CanvasRenderingContext2D.prototype[method] = function (...args) {
      if (this.canvas.id === "scene") note(this, ...args);
      return original.apply(this, args);
    };
  }

  watch("setTransform", () => {
    drawn = [];
    frames++;
  });
  watch("roundRect", (g, x, y, width, height) => drawn.push(onScreen(g, x, y, x + width, y + height)));
  watch("fillText", (g, words, x, y) => {
    const ink = g.measureText(words);
    const box = onScreen(g, x - ink.actualBoundingBoxLeft, y - ink.actualBoundingBoxAscent, x + ink.actualBoundingBoxRight, y + ink.actualBoundingBoxDescent);
    drawn.push({ ...box, words, size: box.scale * Number(/([\d.]+)px/.exec(g.font)[1]) });
  });

  const worded = (selector) =>
    [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility() && [...e.childNodes].some((node) => node.data?.trim()));

  function canvasFaults() {
    const [canvas, failure] = [rectOf("#scene"), rectOf("#failure")];
    if (failure.width === canvas.width) return [];
    const frame = parseFloat(getComputedStyle(document.querySelector("#instrument"), "::after").borderTopWidth);
    return drawn.flatMap((text, i) =>
      text.words
        ? [
            text.size < 10.9 && `${text.words} is ${text.size} px`,
            !inside(text, canvas, frame) && `${text.words} is cut off`,
            overlap(text, failure) && `${text.words} is under the red X`,
            ...drawn.slice(i + 1).map((later) => overlap(text, later) && `${text.words} is under ${later.words ?? "a plate"}`),
          ]
        : [],
    );
  }

  function documentFaults() {
    const parts = [...worded("#line *, #note, nav *"), document.querySelector("#instrument")];
    return [
      document.documentElement.scrollWidth > innerWidth && "the page scrolls sideways",
      ...worded("body *").map((e) => parseFloat(getComputedStyle(e).fontSize) < 11 && `${e.textContent} is too small`),
      ...[...document.querySelectorAll("aside, #line, #failure div")].map(
        (e) => (e.scrollWidth > e.clientWidth || (e.localName !== "aside" && e.scrollHeight > e.clientHeight)) && `${e.id || e.localName} overflows`,
      ),
      ...parts.flatMap((a, i) => parts.slice(i + 1).map((b) => overlap(a.getBoundingClientRect(), b.getBoundingClientRect()) && `${a.id} meets ${b.id}`)),
    ];
  }

  /** WCAG's relative luminance, dimmed by any brightness filter on the element or above it. */
  function luminance(colour, element) {
    let dim = 1;
    for (let e = element; e; e = e.parentElement) dim *= Number(/brightness\(([\d.]+)/.exec(getComputedStyle(e).filter)?.[1] ?? 1);
    const parts = colour.match(/[\d.]+/g).map((part) => (dim * part) / 255);
    return [0.2126, 0.7152, 0.0722].reduce((sum, weight, i) => sum + weight * (parts[i] <= 0.04045 ? parts[i] / 12.92 : ((parts[i] + 0.055) / 1.055) ** 2.4), 0);
  }

  function contrast(element) {
    let behind = element;
    while (getComputedStyle(behind).backgroundColor === "rgba(0, 0, 0, 0)") behind = behind.parentElement;
    const both = [luminance(getComputedStyle(element).color, element), luminance(getComputedStyle(behind).backgroundColor, behind)];
    return (Math.max(...both) + 0.05) / (Math.min(...both) + 0.05);
  }

  // The chart library is wrapped once it has loaded, which is before the page's own script makes a chart.
  const plots = [];
  const noting = {
    construct(Plot, args) {
      plots.push(new Plot(...args));
      return plots.at(-1);
    },
  };
  document.addEventListener("load", ({ target }) => target.src?.endsWith("uplot.js") && (window.uPlot = new Proxy(window.uPlot, noting)), true);

  window.probe = {
    plots,
    frames: () => frames,
    words: () => drawn.map((text) => text.words).filter(Boolean),
    faults: () => [...canvasFaults(), ...documentFaults()].filter(Boolean),
    leastContrast: (selector) => Math.min(...worded(selector).map(contrast)),
  };
})();
