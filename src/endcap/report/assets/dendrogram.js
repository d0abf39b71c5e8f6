// Turns a drawing of dendrogram.py into Plotly's traces and layout.

function dendrogramFigure({ labels, headings, leaves, links, marks, ticks, x }, width) {
  const { axis, margin, rowHeight } = rowAxis(labels, width, width < NARROW ? 0.54 : 0.42, headings);
  const data = Object.entries(links).map(([colour, forks]) => ({
    x: forks.flatMap(([at, upperAt, , lowerAt]) => [upperAt, at, at, lowerAt, null]),
    y: forks.flatMap(([, , upper, , lower]) => [upper, upper, lower, lower, null]),
    mode: "lines",
    line: { color: colour, width: 2 },
    hoverinfo: "skip",
  }));
  data.push({
    x: leaves.map(() => 0),
    y: leaves.map(([row]) => row),
    mode: "markers",
    marker: { size: 7, color: leaves.map(([, colour]) => colour) },
    hovertext: leaves.map(([row, , remark]) => tip(labels[row], remark)),
  });

  const annotations = marks.map(([at, row, letter, attribute, description]) => ({
    x: at,
    xanchor: width < NARROW ? "center" : "left",
    y: row,
    text: `<b>${letter}</b>${width < NARROW ? "" : ` ${wrapped(attribute, 110, 1)}`}`,
    hovertext: tip(description),
    showarrow: false,
    font: { color: "white", size: 11 },
    bgcolor: FONT.color,
    borderpad: 2,
  }));
  const room = width - margin - 16;
  const fitting = [];
  for (const [at, text] of ticks) {
    const [lastAt, lastText] = fitting.at(-1) ?? [-Infinity];
    if (text !== lastText && (at - lastAt) * room > 70) fitting.push([at, text]);
  }
  const layout = {
    height: labels.length * rowHeight + AXIS_HEIGHT,
    margin: { l: margin },
    xaxis: {
      ...axisLayout(x, room, []),
      tickvals: fitting.map(([at]) => at),
      ticktext: fitting.map(([, text]) => text),
      autorangeoptions: { include: 1.02 },
    },
    yaxis: axis,
    annotations,
  };
  return { data, layout };
}
