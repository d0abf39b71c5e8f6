// Tables download as CSV, and a checklist keeps its total.

const FIGURE = /^[+-]?[\d,]+(\.\d+)?%?$/;

// A leading apostrophe keeps a spreadsheet from running text as a formula.
function csvCell(cell) {
  const box = cell.querySelector("input");
  const text = box ? (box.checked ? "yes" : "no") : cell.textContent.trim();
  if (FIGURE.test(text) && getComputedStyle(cell).textAlign === "right") return text.replaceAll(",", "");
  return `"${text.replace(/^[=+\-@]/, "'$&").replaceAll('"', '""')}"`;
}

function download(listing) {
  const lines = [...listing.querySelectorAll("tr")].map((row) => `${[...row.cells].map(csvCell).join(",")}\r\n`);
  const link = document.createElement("a");
  link.download = `${listing.querySelector("figcaption").textContent.replace(/[^\p{L}\p{N}]+/gu, " ").trim()}.csv`;
  link.href = URL.createObjectURL(new Blob(["\ufeff", ...lines], { type: "text/csv" })); // the mark tells Excel that it is UTF-8
  link.click();
}

// A product loses more once its like have gone. So the marts give the loss exactly for the top of the list, and for any
// other choice its two ends: each product going alone, and each after all those above it.
function checklistTotal(losses, ticked, unit) {
  const sum = (which) => ticked.reduce((total, i) => total + losses[i][which], 0);
  const isTop = ticked.every((i, place) => i === place);
  const ends = isTop ? [sum(1)] : ticked.length === 1 ? [sum(0)] : [sum(0), sum(1)].sort((a, b) => a - b);
  const amounts = new Set(ends.map((end) => end.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 })));
  return `${ticked.length.toLocaleString("en")} ticked, losing ${[...amounts].join(" to ")} ${unit}.`;
}

function startChecklist(total) {
  const { losses, line, unit } = JSON.parse(total.dataset.checklist);
  const table = total.parentElement.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  const boxes = rows.map((row, i) => row.cells[0].appendChild(Object.assign(document.createElement("input"), {
    type: "checkbox", checked: i < line, autocomplete: "off", ariaLabel: `Drop ${row.cells[1].textContent}`,
  })));
  rows[line]?.classList.add("below-line");
  table.onchange = () => (total.textContent = checklistTotal(losses, [...boxes.keys()].filter((i) => boxes[i].checked), unit));
  table.onchange();
}
