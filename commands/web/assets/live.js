// Following the table. Each connection begins with the whole screen, so nothing is missed while it was down.

const RECONNECT_AFTER = 1500;
const regionsShown = {};
let stream;
let reconnecting;

function replaceRegion(region, html) {
  const hadFocus = region.contains(document.activeElement) && document.activeElement;
  region.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.childNodes);
  for (const each of findAll("noscript", region)) each.remove();
  drawCards(region);
  if (hadFocus) (document.getElementById(hadFocus.id) ?? find("summary, button, a", region))?.focus({ preventScroll: true });
}

function update({ data }) {
  const { seal, follows, regions } = JSON.parse(data);
  const showedSecrets = find("#secrets")?.ariaChecked === "true";
  for (const [name, html] of Object.entries(regions)) {
    if (regionsShown[name] !== html) replaceRegion(document.getElementById(name), html);
    regionsShown[name] = html;
  }
  if (showedSecrets && find("#secrets").ariaChecked !== "true") {
    dialog.close();
    find("#toast").replaceChildren();
  }
  playFromTheFelt();
  fitTheFelt();
  document.body.dataset.seal = seal;
  document.body.dataset.stream = "open";
  find("#connection").hidden = true;
  rememberSeal(seal, follows);
}

function disconnect() {
  stream?.close();
  clearTimeout(reconnecting);
  document.body.dataset.stream = "closed";
}

/** A browser allows one host only six connections, so a tab that is out of sight gives up its own. */
function connect() {
  disconnect();
  if (document.hidden) return;
  stream = new EventSource("events");
  stream.onmessage = update;
  stream.addEventListener("revoked", () => location.reload());
  stream.addEventListener("crowded", () => {
    disconnect();
    Object.assign(find("#connection"), { hidden: false, textContent: "This seat is open in too many places. Load the page again to use it here." });
  });
  stream.onerror = async () => {
    disconnect();
    find("#connection").hidden = false;
    reconnecting = setTimeout(connect, RECONNECT_AFTER);
    // A stream does not say why it failed, and the seat may have been revoked meanwhile, or the campaign damaged.
    const response = await fetch("./", { method: "HEAD" }).catch(() => null);
    if (response?.status === 403 || (response?.status === 409 && !dialog.open)) location.reload();
  };
}

if (document.body.dataset.seal) {
  document.addEventListener("visibilitychange", connect);
  addEventListener("pageshow", connect);
  addEventListener("online", connect);
}
