// A picker's list and search box. The choice lives in the address, so a reload, Back and a link all keep it.

const SHORT_LIST = 12;
const MOST_MATCHES = 12;

function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

function offerChoice(chooser, names, show) {
  const [select, search, matches] = ["select", "input", ".matches"].map((part) => chooser.querySelector(part));
  const view = chooser.parentElement.querySelector(":scope > .view");
  const key = `${chooser.closest("section").id}.${select.ariaLabel.toLowerCase().replaceAll(" ", "_")}`;
  let shown;

  function display(i) {
    search.value = "";
    listMatches();
    select.selectedIndex = i;
    if (i !== shown) show((shown = i), view);
  }

  function choose(i) {
    display(i);
    const address = new URL(location);
    address.searchParams.set(key, names[i]);
    history.replaceState(null, "", address);
  }

  function listMatches() {
    const words = search.value.toLowerCase().match(/\S+/g);
    const found = words ? [...names.keys()].filter((i) => words.every((word) => names[i].toLowerCase().includes(word))) : [];
    const buttons = found.slice(0, MOST_MATCHES).map((i) => Object.assign(element("button", names[i]), { onclick: () => choose(i) }));
    matches.replaceChildren(...buttons);
    view.hidden = Boolean(words) && !found.length;
    if (view.hidden) matches.append(element("p", `Nothing matches “${search.value}”.`));
    if (found.length > MOST_MATCHES) matches.append(element("p", `And ${found.length - MOST_MATCHES} more. Type on to narrow them.`));
  }

  select.replaceChildren(...names.map((name) => new Option(name)));
  select.addEventListener("change", () => choose(select.selectedIndex));
  search.hidden = names.length <= SHORT_LIST;
  search.addEventListener("input", listMatches);
  search.addEventListener("keydown", (event) => event.key === "Enter" && matches.querySelector("button")?.click());
  chooser.followAddress = () => display(Math.max(0, names.indexOf(new URLSearchParams(location.search).get(key))));
  chooser.followAddress();
}

addEventListener("popstate", () => {
  for (const chooser of document.querySelectorAll(".chooser")) if (chooser.isConnected) chooser.followAddress();
});
