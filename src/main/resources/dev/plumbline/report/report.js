// Draws the charts that the page's data describes.
const data = JSON.parse(document.getElementById("data").textContent);
const COLOURS = ["#d6402f", "#1e9152", "#1f6fd0"];
const STATUSES = ["ok", "degraded", "aligning", "invalid"];
const plots = [];

/** A path that lifts the pen where an angle wraps, or else draws each point as a dot. */
function pen(dots) {
  return (plot, index, first, last) => {
    const [xs, ys] = [plot.data[0], plot.data[index]];
    const stroke = new Path2D();
    for (let i = first; i <= last; i++) {
      if (ys[i] === null) continue;
      const [x, y] = [plot.valToPos(xs[i], "x", true), plot.valToPos(ys[i], "y", true)];
      if (dots) stroke.rect(x, y, 1, 1);
      else if (i === first || ys[i - 1] === null || Math.abs(ys[i] - ys[i - 1]) > 180) stroke.moveTo(x, y);
      else stroke.lineTo(x, y);
    }
    return { stroke, fill: null, clip: null };
  };
}

data.charts.forEach(({ heading, kind, x, series }, n) => {
  const holder = document.querySelectorAll(".chart")[n];
  holder.appendChild(document.createElement("h2")).textContent = heading;
  const status = kind === "status";
  const scale = kind === "log" ? { distr: 3 } : {};
  const square = kind === "points";
  const reach = square && 1.1 * Math.max(...[data.x[x], ...Object.values(series)].flat().map(Math.abs));
  const width = () => (square ? Math.min(420, holder.clientWidth) : holder.clientWidth);
  const options = {
    width: width(),
    height: status ? 130 : square ? width() - 34 : 230,
    cursor: { sync: { key: x } },
    scales: square
      ? { x: { time: false, range: [-reach, reach] }, y: { range: [-reach, reach] } }
      : { x: { time: false, ...scale }, y: status ? { range: [-0.4, 3.4] } : scale },
    axes: [{}, { size: 76, ...(status ? { splits: [0, 1, 2, 3], values: STATUSES } : {}) }],
    series: [
      { label: x },
      ...Object.keys(series).map((label, i) => ({
        label,
        stroke: COLOURS[i],
        width: square ? 2 : 1.2,
        points: { show: false },
        ...(kind === "angles" || square ? { paths: pen(square) } : {}),
        ...(status ? { value: (_, code) => STATUSES[code] ?? "" } : {}),
      })),
    ],
  };
  const plot = new uPlot(options, [data.x[x], ...Object.values(series)], holder);
  plots.push(plot);
  addEventListener("resize", () => plot.setSize({ width: width(), height: plot.height }));
});
