// Following the table. Each connection begins with the whole screen, so nothing is missed while it was down.

const RECONNECT_AFTER = 1500;
// The table sends a beat every two seconds.
const SILENT_AFTER = 7000;
// A stream that has brought nothing by now is being held back on the way.
const HELD_BACK_AFTER = 3000;
const BETWEEN_POLLS = 300;
const regionsShown = {};
let stream;
let polling;
let reconnecting;
let silence;
let lastHeard = new Date();

/** Where a fold is, and what it is called, without any count. */
function foldOf(fold) {
  const { part, deal } = fold.parentNode.closest("[data-part], [data-deal]")?.dataset ?? {};
  return `${deal ?? part} ${find("summary", fold).textContent.replace(/\(\d+\)$/, "")}`;
}

function replaceRegion(region, html) {
  const hadFocus = region.contains(document.activeElement) && document.activeElement;
  const unfolded = findAll("details[open]:not(.moves)", region).filter((each) => each.wasTapped).map(foldOf);
  region.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  for (const each of findAll("noscript", region)) each.remove();
  for (const each of findAll("details", region)) if (unfolded.includes(foldOf(each))) each.open = each.wasTapped = true;
  drawCards(region);
  if (hadFocus) (document.getElementById(hadFocus.id) ?? find("summary, button, a", region))?.focus({ preventScroll: true });
}

function update({ seal, follows, campaign, regions }) {
  // This browser has a seat in another campaign too, which is now served here.
  if (campaign !== document.body.dataset.campaign) return location.reload();
  heard();
  const showedSecrets = find("#secrets")?.ariaChecked === "true";
  const holdTheGame = gameUnderTheFinger();
  for (const [name, html] of Object.entries(regions)) {
    if (regionsShown[name] !== html) replaceRegion(document.getElementById(name), html);
    regionsShown[name] = html;
  }
  if (showedSecrets && find("#secrets").ariaChecked !== "true") {
    dialog.close();
    find("#toast").replaceChildren();
  }
  playFromTheFelt(holdTheGame);
  fitTheFelt();
  document.body.dataset.seal = seal;
  withdrawTheUndo();
  document.body.dataset.stream = "open";
  delete document.body.dataset.stale;
  find("#connection").hidden = true;
  rememberSeal(seal, follows);
}

function heard() {
  lastHeard = new Date();
  listen();
}

/** A network that drops everything, or a server that is stuck, raises no error. */
function listen() {
  clearTimeout(silence);
  silence = setTimeout(() => lost(polling ? connect : poll), SILENT_AFTER);
}

function warnStale(text) {
  document.body.dataset.stale = "";
  const notice = find("#connection");
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = false;
}

async function lost(tryAgain) {
  disconnect();
  const time = lastHeard.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" });
  warnStale(`The table has not answered since ${time}, so this may be out of date. Trying again…`);
  reconnecting = setTimeout(tryAgain, RECONNECT_AFTER);
  // A stream does not say why it failed, and the seat may have been revoked meanwhile, or the campaign damaged.
  const asking = new AbortController();
  setTimeout(() => asking.abort(), SILENT_AFTER);
  const response = await fetch("./", { method: "HEAD", signal: asking.signal }).catch(() => null);
  if (response?.status === 403 || (response?.status === 409 && !dialog.open)) location.reload();
}

function disconnect() {
  stream?.close();
  polling?.abort();
  polling = null;
  clearTimeout(reconnecting);
  clearTimeout(silence);
  document.body.dataset.stream = "closed";
}

const ENDINGS = {
  revoked: () => location.reload(),
  unreadable: () => lost(connect),
  crowded() {
    disconnect();
    warnStale("This seat is open in too many places. Load the page again to use it here.");
  },
};

/** Some proxies refuse a stream, and some keep it until it ends. The table answers a poll at the next change or beat. */
async function poll() {
  disconnect();
  const { signal } = (polling = new AbortController());
  listen();
  for (let has = ""; !signal.aborted; await new Promise((done) => setTimeout(done, BETWEEN_POLLS))) {
    const answer = await fetch(`poll?has=${has}`, { signal }).then((response) => response.json()).catch(() => null);
    if (signal.aborted) return;
    if (!answer?.has) return ENDINGS[answer?.ending ?? "unreadable"]();
    has = answer.has;
    update(answer);
  }
}

/** A browser allows one host only six connections, so a tab that is out of sight gives up its own. */
function connect() {
  disconnect();
  if (document.hidden) return;
  stream = new EventSource("events");
  reconnecting = setTimeout(poll, HELD_BACK_AFTER);
  stream.onmessage = ({ data }) => {
    clearTimeout(reconnecting);
    update(JSON.parse(data));
  };
  stream.onerror = poll;
  stream.addEventListener("beat", heard);
  for (const [ending, then] of Object.entries(ENDINGS)) stream.addEventListener(ending, then);
  listen();
}

if (document.body.dataset.seal) {
  // A fold that someone opened stays open through other people's moves, until they make their own.
  document.addEventListener("click", ({ target }) => target.closest("summary") && (target.closest("details").wasTapped = true));
  document.addEventListener("submit", () => findAll("#moves details").forEach((each) => (each.wasTapped = false)));
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", connect);
  addEventListener("online", connect);
}
