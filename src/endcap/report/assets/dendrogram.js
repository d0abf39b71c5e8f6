// Turns a drawing of dendrogram.py into Plotly's traces and layout.

function dendrogramFigure({ labels, headings, leaves, links, marks, x }, width) {
  const { axis, margin, rowHeight } = rowAxis(labels, width, width < NARROW ? 0.58 : 0.42, headings);
  const room = width - margin - 16;

  // Joins crowd near 0, which a square-root scale spreads out, or near 1, so the leaves start just short of the first.
  const joins = Object.values(links).flat().map(([distance]) => Math.sqrt(distance));
  const [first, last] = [Math.min(...joins), Math.max(...joins)];
  const floor = first - Math.max(0.08 * (last - first), 0.01);
  const place = (distance) => (distance === null ? floor : Math.sqrt(distance));
  const tickCount = room < 300 ? 3 : 6;
  const evenly = Array.from({ length: tickCount }, (_, i) => first + ((last - first) * i) / (tickCount - 1));
  const ticks = [...new Set(evenly.map((root) => (root ** 2).toFixed(2)))];

  const data = Object.entries(links).map(([colour, forks]) => ({
    x: forks.flatMap(([at, upperAt, , lowerAt]) => [...[upperAt, at, at, lowerAt].map(place), null]),
    y: forks.flatMap(([, , upper, , lower]) => [upper, upper, lower, lower, null]),
    mode: "lines",
    line: { color: colour, width: 2 },
    hoverinfo: "skip",
  }));
  data.push({
    x: leaves.map(() => floor),
    y: leaves.map(([row]) => row),
    mode: "markers",
    marker: { size: 7, color: leaves.map(([, colour]) => colour) },
    hovertext: leaves.map(([row, , remark]) => tip(labels[row], remark)),
  });

  const annotations = marks.map(([at, row, letter, attribute, description]) => ({
    x: place(at),
    y: row,
    text: `<b>${letter}</b>${width < NARROW ? "" : ` ${wrapped(attribute, 110, 1)}`}`,
    hovertext: tip(description),
    showarrow: false,
    font: { color: "white", size: 11 },
    bgcolor: FONT.color,
    borderpad: 2,
  }));
  const layout = {
    height: labels.length * rowHeight + AXIS_HEIGHT,
    margin: { l: margin },
    xaxis: { ...axisLayout(x, room, []), tickvals: ticks.map(Math.sqrt), ticktext: ticks },
    yaxis: axis,
    annotations,
  };
  return { data, layout };
}
