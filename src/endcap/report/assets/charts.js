// Turns the drawings of charts.py into Plotly's traces and layout, for a given width.

const SYMBOLS = ["circle", "square", "diamond", "triangle-up", "triangle-down", "hourglass"];
const GUIDE = { color: "#56616e", width: 1, dash: "dot" };
const MUTED = "#b4bcc6";
const GRID = "#e9ecf0";
const AXIS_HEIGHT = 60;
const NARROW = 600;

function axisLayout(axis, room, values) {
  const layout = {
    title: { text: wrapped(axis.title, room, 3), font: FONT, standoff: 8 },
    type: axis.unit === "date" ? "date" : axis.is_log ? "log" : "linear",
    tickformat: { share: ",~%", number: ",~f" }[axis.unit],
    tickangle: 0,
    nticks: Math.max(3, Math.min(8, Math.round(room / 70))),
    gridcolor: GRID,
    ticklabelstandoff: 4,
    zeroline: false,
    fixedrange: true,
    automargin: true,
  };
  if (axis.is_log) layout.tickvals = logTicks(values.filter((value) => value > 0), room);
  return layout;
}

function logTicks(values, room) {
  const low = Math.log10(Math.min(...values));
  const high = Math.log10(Math.max(...values));
  if (!(high - low > 0.6)) return undefined;
  const steps = room / (high - low) > 90 ? [1, 2, 5] : [1];
  const ticks = [];
  for (let power = Math.floor(low); power <= high + 1; power++) ticks.push(...steps.map((step) => step * 10 ** power));
  return ticks;
}

function referenceLine(axis, along, across) {
  if (axis.reference == null) return [];
  const at = { [`${along}0`]: axis.reference, [`${along}1`]: axis.reference };
  return [{ type: "line", line: GUIDE, ...at, [`${across}ref`]: "paper", [`${across}0`]: 0, [`${across}1`]: 1 }];
}

function intervals(series, colour) {
  if (!series.low?.length) return undefined;
  const reach = (ends) => ends.map((end, i) => (end === null ? null : Math.abs(end - series.values[i])));
  return { array: reach(series.high), arrayminus: reach(series.low), color: colour, thickness: 1.5, width: 0 };
}

function marker(series, number = 0) {
  return { color: series.colour, size: 8, symbol: series.mark === "ring" ? "circle-open" : SYMBOLS[number % 6] };
}

const extent = (series, axis) => [axis.reference, ...series.flatMap((each) => [each.values, each.low, each.high].flat())];

// Labels get the room that they need, up to a share of the width; past that they take two lines.
function rowAxis(labels, width, share, headings = []) {
  const widening = (i) => (headings.includes(i) ? 1.15 : 1); // bold text is wider
  const needed = Math.max(...labels.map((label, i) => textWidth(label) * widening(i))) + 2;
  const room = Math.min(needed, width * share);
  const texts = labels.map((label, i) => wrapped(label, room / widening(i)));
  const axis = {
    tickvals: labels.map((_, i) => i),
    ticktext: texts.map((text, i) => (headings.includes(i) ? `<b>${text}</b>` : text)),
    range: [labels.length - 0.5, -0.5],
    ticklabelstandoff: 6,
    showgrid: false,
    zeroline: false,
    fixedrange: true,
  };
  return { axis, margin: room + 12, rowHeight: needed > room ? 34 : 22 };
}

function rowsFigure({ labels, x, series, remarks, muted }, width) {
  const { axis, margin, rowHeight } = rowAxis(labels, width, 0.48);
  const isBars = series.every((each) => each.mark === "bar");
  const data = series.map((each) => ({
    x: each.values,
    y: labels.map((_, i) => i),
    hovertext: labels.map((label, i) => tip(label, each.name, estimate(each, i, x), remarks?.[i])),
    error_x: intervals(each, isBars ? FONT.color : each.colour),
    ...(isBars
      ? { type: "bar", orientation: "h", width: 0.62, marker: { color: labels.map((_, i) => (muted?.[i] ? MUTED : each.colour)) } }
      : { mode: "markers", marker: marker(each) }),
  }));

  const annotations = !isBars ? [] : series.flatMap((each) => each.values.flatMap((value, i) => {
    const remark = width < NARROW ? remarks?.[i].split(" ")[0] : remarks?.[i];
    const text = plain(figure(value ?? 0, x) + (remark ? ` · ${remark}` : ""));
    return value === null ? [] : { text, x: each.high?.[i] ?? value, y: i, xanchor: "left", xshift: 3, showarrow: false };
  }));
  const xaxis = axisLayout(x, width - margin - 16, extent(series, x));
  const layout = {
    height: labels.length * Math.max(rowHeight, 26) + AXIS_HEIGHT,
    margin: { l: margin },
    xaxis: isBars ? { ...xaxis, rangemode: "tozero", showgrid: false } : xaxis,
    yaxis: { ...axis, showgrid: !isBars, gridcolor: GRID },
    barmode: "overlay",
    shapes: referenceLine(x, "x", "y"),
    annotations,
  };
  return { data, layout };
}

// Moves each dated series a little to the side, so that intervals do not hide each other.
function dodged(series, number) {
  const days = [...new Set(series.flatMap((each) => each.at))].map(Date.parse).sort((a, b) => a - b);
  const step = days.length > 1 && series.some((each) => each.low.length) ? (days[1] - days[0]) * 0.4 / series.length : 0;
  return series[number].at.map((day) => new Date(Date.parse(day) + (number - (series.length - 1) / 2) * step).toISOString());
}

function plotFigure({ x, y, series }, width) {
  const data = series.map((each, number) => ({
    x: x.unit === "date" ? dodged(series, number) : each.at,
    y: each.values,
    mode: { line: "lines", dashed: "lines", joined: "lines+markers" }[each.mark] ?? "markers",
    line: { color: each.colour, width: 2, dash: each.mark === "dashed" ? "dash" : "solid" },
    marker: marker(each, each.mark === "joined" ? number : 0),
    cliponaxis: false,
    error_y: intervals(each, `${each.colour}88`),
    hovertext: each.at.map((at, i) => tip(each.name, `${x.title}: ${figure(at, x)}`, `${y.title}: ${estimate(each, i, y)}`)),
  }));
  const layout = {
    height: 330,
    xaxis: axisLayout(x, width - 90, series.flatMap((each) => each.at)),
    yaxis: { ...axisLayout(y, 250, extent(series, y)), nticks: 6, rangemode: "tozero" },
    shapes: [...referenceLine(y, "y", "x"), ...referenceLine(x, "x", "y")],
  };
  return { data, layout };
}

function figureFor(drawing, width) {
  const layOut = { rows: rowsFigure, plot: plotFigure, dendrogram: dendrogramFigure }[drawing.kind];
  const { data, layout } = layOut(drawing, width);
  return {
    data: data.map((trace) => ({ hoverinfo: "text", ...trace })),
    layout: {
      ...layout,
      width,
      font: FONT,
      showlegend: false,
      dragmode: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: "white", font: FONT, align: "left" },
      margin: { l: 56, r: 16, t: 8, b: AXIS_HEIGHT - 8, ...layout.margin },
    },
    config: { displayModeBar: false, typesetMath: false },
  };
}
