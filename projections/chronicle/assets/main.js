// The address chooses the page. Also the keys, the theme and printing.

const MOST_PRINTED = 3000;
const main = document.querySelector("main");

function pageFor(address) {
  if (address.has("entry")) return ["timeline", entryPage(address.get("entry"))];
  if (address.has("person")) return ["characters", personPage(address.get("person"))];
  const pages = { characters: charactersPage, purses: pursesPage, dice: dicePage, reports: reportsPage };
  const name = Object.keys(pages).find((each) => address.has(each));
  return name ? [name, pages[name](address.get(name))] : ["timeline", timelinePage(address)];
}

function showPage() {
  const [tab, nodes] = pageFor(new URLSearchParams(location.hash.slice(1)));
  main.replaceChildren();
  fillElement(main, {}, [nodes]);
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${tab}` ? "page" : null;
  if (!returnToPlace()) main.querySelector(".contest .entry + .chosen")?.scrollIntoView({ block: "nearest" });
}

function moveBy(step) {
  const summaries = [...main.querySelectorAll("summary")];
  const at = summaries.indexOf(document.activeElement.closest("details")?.firstChild);
  (summaries[Math.max(at + step, 0)] ?? main.querySelector(".more:not([hidden])"))?.focus();
}

function focusSearch() {
  if (!main.querySelector("form")) {
    moveOn("#timeline");
    showPage();
  }
  main.querySelector("input").focus();
}

function clearFilters() {
  const form = main.querySelector("form");
  form?.reset();
  form?.dispatchEvent(new Event("input"));
  main.focus({ preventScroll: true });
}

addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, select");
  const keys = typing ? { Escape: clearFilters } : { Escape: clearFilters, "/": focusSearch, j: () => moveBy(1), k: () => moveBy(-1) };
  if (Object.hasOwn(keys, event.key) && !(event.ctrlKey || event.metaKey || event.altKey)) {
    event.preventDefault();
    keys[event.key]();
  }
});

function setTheme(dark) {
  document.documentElement.classList.toggle("dark", dark);
  document.getElementById("theme").ariaPressed = String(dark);
}
const prefersDark = matchMedia("(prefers-color-scheme: dark)");
prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
document.getElementById("theme").addEventListener("click", () => setTheme(!document.documentElement.classList.contains("dark")));

// Paper cannot be clicked, so it gets the rest of each list, and every contest opened.
let openedForPrint = [];
addEventListener("beforeprint", () => {
  for (const button of main.querySelectorAll(".more")) button.dispatchEvent(new CustomEvent("print", { detail: MOST_PRINTED }));
  openedForPrint = [...main.querySelectorAll(".contest:not([open])")];
  for (const details of openedForPrint) details.dispatchEvent(new Event("unfold"));
});
addEventListener("afterprint", () => {
  for (const details of openedForPrint) details.open = false;
  for (const note of main.querySelectorAll(".omitted")) note.hidden = true;
});

addEventListener("hashchange", () => {
  leavePlace();
  main.focus({ preventScroll: true });
  showPage();
});
history.scrollRestoration = "manual";
for (const needsScript of document.querySelectorAll("nav, .keys")) needsScript.hidden = false;
setTheme(prefersDark.matches);
showPage();
