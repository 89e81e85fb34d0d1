// The reader's place on each page that they have visited, so that Back and Forward return to it.

const places = new Map();
let visit = null;

/** Some viewers of attachments forbid a change to the history, and the page works without. */
function changeHistory(method, address) {
  try {
    history[method]({ visit }, "", address);
  } catch {}
}

function leavePlace() {
  const all = (selector) => [...document.querySelectorAll(`main ${selector}`)];
  places.set(visit, {
    scrolled: scrollY,
    shown: all(".more").map((button) => Number(button.dataset.shown)),
    open: all("details").map((details) => details.open),
    focused: all("summary").indexOf(document.activeElement.closest("details")?.firstChild),
  });
}

/** After a page is drawn. Says whether the reader has been here before. */
function returnToPlace() {
  visit = history.state?.visit ?? Math.random();
  changeHistory("replaceState", location.href);
  const place = places.get(visit);
  const all = (selector) => document.querySelectorAll(`main ${selector}`);
  if (place) {
    all(".more").forEach((button, at) => button.dispatchEvent(new CustomEvent("extend", { detail: place.shown[at] })));
    all("details").forEach((details, at) => place.open[at] && details.dispatchEvent(new Event("unfold")));
    all("summary")[place.focused]?.focus({ preventScroll: true });
  }
  scrollTo(0, place?.scrolled ?? 0);
  return Boolean(place);
}

/** A new step for Back to return from, without drawing the page again. */
function moveOn(address) {
  leavePlace();
  visit = Math.random();
  changeHistory("pushState", address);
}
