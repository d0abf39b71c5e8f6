// Brings the pickers to life, and keeps each chart drawn at its current width.

const SHORT_LIST = 12;

// Charts take their room at once and are drawn one at a time, so that the page can be read and scrolled meanwhile.
const waiting = new Map();

function redraw(chart) {
  chart.drawnWidth = chart.clientWidth;
  const figure = figureFor(chart.drawing, chart.drawnWidth);
  chart.style.minHeight = `${figure.layout.height}px`;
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
  for (const chart of document.querySelectorAll(".chart")) if (chart.drawnWidth !== chart.clientWidth) redraw(chart);
}

function offerChoice(chooser, names, show) {
  const select = chooser.querySelector("select");
  const search = chooser.querySelector("input");
  let shown;

  function choose() {
    if (!select.disabled && select.value !== shown) show(Number((shown = select.value)));
  }

  function narrow() {
    const words = search.value.toLowerCase().split(/\s+/);
    const matches = [...names.entries()].filter(([, name]) => words.every((word) => name.toLowerCase().includes(word)));
    select.replaceChildren(...matches.map(([i, name]) => new Option(name, i)));
    select.disabled = !matches.length;
    if (select.disabled) select.add(new Option("Nothing matches"));
    choose();
  }

  search.hidden = names.length <= SHORT_LIST;
  search.addEventListener("input", narrow);
  select.addEventListener("change", choose);
  narrow();
}

function startPicker(picker) {
  const view = picker.querySelector(".view");
  const templates = [...picker.querySelectorAll(":scope > template")];
  offerChoice(picker.querySelector(".chooser"), templates.map((template) => template.dataset.name), (i) => {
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
  lookups.forEach(startLookup);
  pickers.forEach(startPicker);
}

start(document);
new ResizeObserver(() => requestAnimationFrame(redrawResized)).observe(document.querySelector("main"));
matchMedia("print").addEventListener("change", () => {
  redrawResized();
  while (waiting.size) drawNext();
});
