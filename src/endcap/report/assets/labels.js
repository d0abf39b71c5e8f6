// Text for charts. Plotly reads tags and entities in its labels, so everything it is given passes through here.

const FONT = { family: "system-ui, sans-serif", size: 12, color: "#1c2530" };
const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${FONT.size}px ${FONT.family}`;

const textWidth = (text) => ruler.measureText(text).width;
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

// Text that is too long loses its middle: sizes and ids, which tell products apart, come last.
function shortened(text, width) {
  const letters = [...text];
  let kept = text;
  for (let half = Math.min(letters.length >> 1, 200); half > 1 && textWidth(kept) > width; half--) {
    kept = `${letters.slice(0, half - 1).join("")}…${letters.slice(-half).join("")}`;
  }
  return kept;
}

function wrapped(text, width, mostLines = 2) {
  const lines = [];
  const whole = textWidth(text);
  const evenWidth = whole > width ? Math.min(width, 0.65 * whole) : width; // so that no word is left alone on a line
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && (lines.length === mostLines || textWidth(longer) <= evenWidth)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line) => plain(shortened(line, width))).join("<br>");
}

const tip = (...lines) => lines.filter(Boolean).map((line) => wrapped(line, 240, 6)).join("<br>");

function figure(value, axis) {
  if (axis.unit === "date") return value;
  if (axis.unit === "share") return `${(100 * value + 1e-10).toFixed(value > 0 && value < 0.01 ? 2 : 1)}%`;
  return value.toLocaleString("en", value < 1000 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 });
}

function estimate(series, i, axis) {
  if (series.values[i] === null) return "";
  const interval = series.low?.[i] == null ? "" : ` (${figure(series.low[i], axis)} to ${figure(series.high[i], axis)})`;
  return figure(series.values[i], axis) + interval;
}
