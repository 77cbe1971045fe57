// Strip charts of the last half minute.

const SECONDS = 30;
const COLOURS = ["#ff7a6b", "#58d68d", "#5fb4ff"];
const AXES = ["x", "y", "z"];

const CHARTS = [
  // Heading and tilt differ too much in size to share a scale.
  { title: "Tilt, °", names: ["roll", "pitch"], wraps: true, read: (e) => [e.roll, e.pitch] },
  { title: "Heading, °", names: ["yaw"], wraps: true, read: (e) => [e.yaw] },
  { title: "Tilt uncertainty, °", names: ["sigma"], read: (e) => [e.tilt_sigma] },
  { title: "Heading uncertainty, °", names: ["sigma"], read: (e) => [e.heading_sigma] },
  { title: "Gyro, °/s", names: AXES, read: (e) => e.rate },
  { title: "Accelerometer, m/s²", names: AXES, read: (e) => e.accel },
  { title: "Magnetometer, µT", names: AXES, read: (e) => e.mag },
];

export class Charts {
  #times = [];

  constructor(parent) {
    this.parent = parent;
    const axis = { stroke: "#9aa9b9", grid: { stroke: "#1d2631", width: 1 }, ticks: { show: false }, size: 48 };
    this.charts = CHARTS.map((chart) => {
      const holder = parent.appendChild(document.createElement("div"));
      const heading = holder.appendChild(document.createElement("h2"));
      heading.appendChild(document.createElement("small")).textContent = chart.title;
      chart.names.forEach((name, i) => {
        const key = heading.appendChild(document.createElement("small"));
        key.textContent = `\u2003${name}`;
        key.style.color = COLOURS[i];
      });
      const options = {
        width: 300,
        height: 80,
        legend: { show: false },
        cursor: { show: false },
        scales: { x: { time: false, range: (_, least, most) => [most - SECONDS, most] } },
        axes: [{ show: false }, { ...axis, space: 22 }],
        padding: [8, 0, 8, 0],
        series: [{}, ...chart.names.map((_, i) => ({ stroke: COLOURS[i], width: 1.5, points: { show: false } }))],
      };
      const lines = chart.names.map(() => []);
      return { ...chart, holder, lines, plot: new uPlot(options, [[], ...lines], holder) };
    });
  }

  /** A null event leaves a gap. */
  add(event, seconds) {
    this.#times.push(seconds);
    const old = this.#times.findIndex((time) => time > seconds - SECONDS);
    this.#times.splice(0, old);
    for (const { read, lines, wraps } of this.charts) {
      const values = (event && read(event)) ?? [];
      lines.forEach((line, i) => {
        // An angle that wraps is broken there, not joined across the chart.
        const streak = wraps && line.at(-1) != null && Math.abs(values[i] - line.at(-1)) > 180;
        line.push(streak ? null : (values[i] ?? null));
        line.splice(0, old);
      });
    }
  }

  draw() {
    const width = this.parent.clientWidth;
    for (const { plot, lines, holder } of width > 0 ? this.charts : []) {
      holder.hidden = lines[0].every((value) => value === null);
      if (plot.width !== width) plot.setSize({ width, height: plot.height });
      plot.setData([this.#times, ...lines]);
    }
  }
}
