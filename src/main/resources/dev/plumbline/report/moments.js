// Makes each "at 12.3 s" in the text a link, which zooms the charts of time to that moment. It runs after report.js.
/* global groups */
const MOMENT = /(?<=\bat )(\d+\.\d s)\b/;
const SHOWN_SECONDS = 30;

function goTo(seconds, group) {
  group.show(group.whole);
  group.zoom((group.whole[0][1] - group.whole[0][0]) / SHOWN_SECONDS, [seconds], [0.5]);
  const [first] = group.plots;
  first.root.parentElement.scrollIntoView();
  first.setCursor({ left: first.valToPos(seconds, "x"), top: 0 });
}

function link(words) {
  const anchor = Object.assign(document.createElement("a"), { href: "#", className: "moment", textContent: words });
  anchor.onclick = (event) => {
    event.preventDefault();
    goTo(parseFloat(words), groups.get("t"));
  };
  return anchor;
}

if (groups.has("t")) {
  for (const holder of document.querySelectorAll("p, li, dd")) {
    holder.replaceChildren(...holder.textContent.split(MOMENT).map((part, i) => (i % 2 === 1 ? link(part) : part)));
  }
}
