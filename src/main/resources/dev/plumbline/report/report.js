// Draws the charts that the page's data describes, and zooms them by mouse and by touch.
const data = JSON.parse(document.getElementById("data").textContent);
const COLOURS = ["#d6402f", "#1e9152", "#1f6fd0"];
const STATUSES = ["ok", "degraded", "aligning", "invalid"];
const DEEPEST_ZOOM = 1e6;
const DOUBLE_TAP_MS = 350;
const plots = [];

/** A square chart has one scale for x and y. */
const isSquare = ({ kind }) => kind === "points" || kind === "path";

// A log chart draws its values' logarithms on plain axes. uPlot's own log axis never finishes its ticks if it starts just
// short of a power of ten.
const logarithms = (values) => values.map((value) => (value > 0 ? Math.log10(value) : null));
const antilog = (power) => (power === null ? "" : String(Number((10 ** power).toPrecision(3))));
const logCharts = data.charts.filter(({ kind }) => kind === "log");
for (const axis of new Set(logCharts.map(({ axis }) => data.axes[axis]))) axis.values = logarithms(axis.values);
for (const { series } of logCharts) {
  for (const name of Object.keys(series)) series[name] = logarithms(series[name]);
}

/** The least and the most of the values that are there. */
function extent(values) {
  const known = values.filter((value) => value !== null);
  return [known.reduce((a, b) => Math.min(a, b), Infinity), known.reduce((a, b) => Math.max(a, b), -Infinity)];
}

/** What a group of charts shows before any zoom: a range of x, and for square charts one of y as well. */
function wholeView(charts) {
  const x = extent(charts.flatMap(({ axis }) => extent(data.axes[axis].values)));
  if (!isSquare(charts[0])) return [x[1] > x[0] ? x : [x[0], x[0] + 1]];
  const y = extent(charts.flatMap(({ series }) => Object.values(series).flatMap(extent)));
  if (charts[0].kind === "points") {
    const reach = 1.1 * Math.max(...[...x, ...y, charts[0].circle].map(Math.abs)) || 1;
    return [x, y].map(() => [-reach, reach]);
  }
  const reach = 0.55 * Math.max(x[1] - x[0], y[1] - y[0], 10);
  return [x, y].map(([from, to]) => [(from + to) / 2 - reach, (from + to) / 2 + reach]);
}

/** The charts whose x axes have one label, and the view that they share. */
class Group {
  constructor(charts) {
    this.whole = wholeView(charts);
    this.view = this.whole;
    this.plots = [];
  }

  isZoomed() {
    const [size, wholeSize] = [this.view, this.whole].map(([[from, to]]) => to - from);
    return size < 0.999 * wholeSize;
  }

  /** The place that lies at those shares of the chart's width and height. */
  at(shares) {
    return this.view.map(([from, to], i) => from + shares[i] * (to - from));
  }

  /** Magnifies the view by a factor, and slides it to put a place at those shares. It stays within the whole. */
  zoom(factor, place, shares) {
    this.show(
      this.view.map(([from, to], i) => {
        const [least, most] = this.whole[i];
        const size = Math.min(most - least, Math.max((to - from) / factor, (most - least) / DEEPEST_ZOOM));
        const start = Math.max(least, Math.min(most - size, place[i] - shares[i] * size));
        return [start, start + size];
      }),
    );
  }

  show(view) {
    this.view = view;
    for (const plot of this.plots) {
      plot.batch(() => view.forEach(([min, max], i) => plot.setScale("xy"[i], { min, max })));
    }
  }
}

/** Zooms to the box that the mouse has dragged out. */
function zoomToSelection(plot, group) {
  const { left, top, width, height } = plot.select;
  const box = plot.over.getBoundingClientRect();
  const share = Math.max(width / box.width, group.view.length > 1 ? height / box.height : 0);
  plot.setSelect({ width: 0, height: 0 }, false);
  if (share * box.width > 4) {
    group.zoom(1 / share, group.at([(left + width / 2) / box.width, 1 - (top + height / 2) / box.height]), [0.5, 0.5]);
  }
}

/** Two fingers zoom, one slides, and a double tap or click goes back. Up or down, one finger may scroll the page. */
function followFingers(over, group) {
  let last = null;
  let tappedAt = -Infinity;
  let moved = false;
  const grip = ({ targetTouches }) => {
    if (targetTouches.length === 0) return null;
    const [a, b = a] = targetTouches;
    const box = over.getBoundingClientRect();
    const [x, y] = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
    return {
      shares: [(x - box.left) / box.width, (box.bottom - y) / box.height],
      spread: Math.max(1, Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)),
    };
  };
  over.addEventListener("touchstart", (event) => {
    last = grip(event);
    moved = event.targetTouches.length > 1;
  });
  over.addEventListener(
    "touchmove",
    (event) => {
      const now = grip(event);
      moved = true;
      const slidesUpAndDown = group.view.length > 1 && group.isZoomed();
      if (event.cancelable && (event.targetTouches.length > 1 || slidesUpAndDown)) event.preventDefault();
      if (last && now) group.zoom(now.spread / last.spread, group.at(last.shares), now.shares);
      last = now;
    },
    { passive: false },
  );
  over.addEventListener("touchend", (event) => {
    last = grip(event);
    if (!moved && event.timeStamp - tappedAt < DOUBLE_TAP_MS) group.show(group.whole);
    tappedAt = moved ? -Infinity : event.timeStamp;
  });
  over.addEventListener("dblclick", () => group.show(group.whole));
}

/** A path that lifts the pen where an angle wraps. */
function anglePath(plot, index, first, last) {
  const [xs, ys] = [plot.data[0], plot.data[index]];
  const stroke = new Path2D();
  for (let i = first; i <= last; i++) {
    if (ys[i] === null) continue;
    const [x, y] = [plot.valToPos(xs[i], "x", true), plot.valToPos(ys[i], "y", true)];
    if (i === first || ys[i - 1] === null || Math.abs(ys[i] - ys[i - 1]) > 180) stroke.moveTo(x, y);
    else stroke.lineTo(x, y);
  }
  return { stroke, fill: null, clip: null };
}

/** Draws a square chart's points or path, which uPlot cannot, as their x values do not rise. */
function drawSquare(plot, { kind, axis, series, circle }) {
  const { ctx, bbox } = plot;
  const xs = data.axes[axis].values;
  const place = (x, y) => [plot.valToPos(x, "x", true), plot.valToPos(y, "y", true)];
  const [centreX, centreY] = place(0, 0);
  ctx.save();
  ctx.beginPath();
  ctx.rect(bbox.left, bbox.top, bbox.width, bbox.height);
  ctx.clip();
  ctx.lineWidth = 1.5 * devicePixelRatio;
  Object.values(series).forEach((ys, n) => {
    ctx.beginPath();
    ys.forEach((y, i) => {
      if (y === null) return;
      if (kind === "points") ctx.rect(...place(xs[i], y), 1, 1);
      else if (i === 0 || ys[i - 1] === null) ctx.moveTo(...place(xs[i], y));
      else ctx.lineTo(...place(xs[i], y));
    });
    ctx.strokeStyle = COLOURS[n];
    ctx.stroke();
  });
  ctx.beginPath();
  ctx.strokeStyle = ctx.fillStyle = "#18212c";
  if (kind === "path") {
    ctx.arc(centreX, centreY, 4 * devicePixelRatio, 0, 2 * Math.PI);
    ctx.fill();
  } else if (circle !== null) {
    const [edgeX, edgeY] = place(circle, circle);
    ctx.ellipse(centreX, centreY, edgeX - centreX, centreY - edgeY, 0, 0, 2 * Math.PI);
    ctx.stroke();
  }
  ctx.restore();
}

function draw(chart, holder, group) {
  const { heading, kind, axis, series, circle } = chart;
  const { label, values } = data.axes[axis];
  const [square, status] = [isSquare(chart), kind === "status"];
  const ring = circle === null ? "" : `; circle of ${circle.toPrecision(3)}`;
  holder.appendChild(document.createElement("h2")).textContent = heading + ring;
  const ticks = kind === "log" ? { values: (_, powers) => powers.map(antilog) } : {};
  const legend = kind === "log" ? { value: (_, power) => antilog(power) } : {};
  // The axes take 76 pixels across and 50 down, which leaves a square.
  const size = () => {
    const width = square ? Math.min(620, holder.clientWidth) : holder.clientWidth;
    return { width, height: square ? width - 26 : status ? 130 : 230 };
  };
  const options = {
    ...size(),
    ...(square ? { padding: [12, 12, 0, 0], legend: { live: false } } : {}),
    cursor: {
      drag: { x: true, y: square, setScale: false },
      ...(square ? { points: { show: false } } : { sync: { key: label, filters: { pub: (type) => type === "mousemove" } } }),
    },
    scales: {
      x: { time: false, range: () => group.view[0] },
      y: square ? { range: () => group.view[1] } : status ? { range: [-0.4, 3.4] } : {},
    },
    axes: [{ size: 50, ...ticks }, { size: 76, ...ticks, ...(status ? { splits: [0, 1, 2, 3], values: STATUSES } : {}) }],
    series: [
      { label, ...legend },
      ...Object.keys(series).map((name, i) => ({
        label: name,
        stroke: COLOURS[i],
        width: 1.2,
        points: { show: false },
        ...legend,
        ...(square ? { paths: () => null } : kind === "angles" ? { paths: anglePath } : {}),
        ...(status ? { value: (_, code) => STATUSES[code] ?? "" } : {}),
      })),
    ],
    hooks: {
      setSelect: [(plot) => zoomToSelection(plot, group)],
      draw: square ? [(plot) => drawSquare(plot, chart)] : [],
    },
  };
  const columns = square ? [group.whole[0], ...Object.keys(series).map(() => group.whole[1])] : [values, ...Object.values(series)];
  const plot = new uPlot(options, columns, holder);
  plots.push(plot);
  group.plots.push(plot);
  followFingers(plot.over, group);
  addEventListener("resize", () => plot.setSize(size()));
}

const groups = new Map();
const labelOf = (chart) => data.axes[chart.axis].label;
data.charts.forEach((chart, n) => {
  const label = labelOf(chart);
  if (!groups.has(label)) groups.set(label, new Group(data.charts.filter((other) => labelOf(other) === label)));
  draw(chart, document.querySelectorAll(".chart")[n], groups.get(label));
});
