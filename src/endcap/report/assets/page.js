// Brings the pickers to life, and keeps each chart drawn at its current width.

const PRINTED_HEIGHT = 820; // of the tallest chart that fits one page with its caption

// Charts take their room at once and are drawn one at a time, so that the page can be read and scrolled meanwhile.
const waiting = new Map();

function redraw(chart) {
  chart.drawnWidth = chart.clientWidth;
  const figure = figureFor(chart.drawing, chart.drawnWidth);
  chart.style.minHeight = `${figure.layout.height}px`;
  chart.style.setProperty("--printed-size", Math.min(1, PRINTED_HEIGHT / figure.layout.height));
  chart.ariaBusy = "true";
  waiting.set(chart, figure);
  setTimeout(drawNext);
}

function drawNext() {
  for (const [chart, figure] of waiting) {
    waiting.delete(chart);
    if (chart.isConnected) return Plotly.react(chart, figure).then(() => (chart.ariaBusy = String(waiting.has(chart))));
  }
}

function redrawResized() {
  for (const chart of document.querySelectorAll(".chart")) {
    if (chart.clientWidth && chart.drawnWidth !== chart.clientWidth) redraw(chart);
  }
}

function startPicker(picker) {
  const templates = [...picker.querySelectorAll(":scope > template")];
  offerChoice(picker.querySelector(".chooser"), templates.map((template) => template.dataset.name), (i, view) => {
    view.querySelectorAll(".chart").forEach((chart) => Plotly.purge(chart));
    view.replaceChildren(templates[i].content.cloneNode(true));
    start(view);
  });
}

function startLookup(lookup) {
  const { title, axis, apart, names, options } = JSON.parse(lookup.dataset.lookup);
  const chart = lookup.querySelector(".chart");
  offerChoice(lookup.querySelector(".chooser"), options.map(([name]) => name), (i) => {
    const [name, bars] = options[i];
    lookup.querySelector("figcaption").textContent = `${title} ${name}`;
    chart.drawing = {
      kind: "rows",
      labels: bars.map(([bar]) => names[bar]),
      remarks: bars.map(([, , remark]) => remark),
      muted: bars.map(([bar]) => apart.includes(names[bar])),
      x: { title: axis, unit: "share" },
      series: [{ mark: "bar", colour: "#0072b2", values: bars.map(([, share]) => share) }],
    };
    redraw(chart);
  });
}

function start(root) {
  // Found first, as a picker starts whatever it adds.
  const [charts, lookups, pickers] = ["[data-drawing]", ".lookup", ".picker"].map((kind) => root.querySelectorAll(kind));
  for (const chart of charts) {
    chart.drawing = JSON.parse(chart.dataset.drawing);
    redraw(chart);
  }
  root.querySelectorAll("[data-checklist]").forEach(startChecklist);
  lookups.forEach(startLookup);
  pickers.forEach(startPicker);
}

function onClick({ target }) {
  const menu = document.querySelector("nav button");
  menu.ariaExpanded = String(target === menu && menu.ariaExpanded === "false");
  if (target.matches(".download")) download(target.closest(".listing"));
  if (target.matches(".print")) {
    target.closest(".picker").classList.add("printed-alone");
    print();
  }
}

start(document);
addEventListener("click", onClick);
addEventListener("afterprint", () => document.querySelector(".printed-alone")?.classList.remove("printed-alone"));
new ResizeObserver(() => requestAnimationFrame(redrawResized)).observe(document.querySelector("main"));
matchMedia("print").addEventListener("change", () => {
  redrawResized();
  while (waiting.size) drawNext();
});
