// A seat's bookmark follows what its player sees, but never passes what they have missed and not yet read.

const TELL_SEEN_AFTER = 2000;
let toldSeen;
let telling;
// From when the page is out of sight or out of touch, until it has asked what it missed.
let isBehind = false;

const entryShown = () => Number(entryOf(document.body.dataset.seal));

function tellSeen() {
  telling = clearTimeout(telling);
  if (isBehind || find("#since[data-missed]") || entryShown() === toldSeen) return null;
  toldSeen = entryShown();
  return answerTo(`seen?entry=${toldSeen}`, { keepalive: true });
}

function fallBehind() {
  tellSeen();
  isBehind = true;
}

async function askWhatWasMissed() {
  const answer = await answerTo("since");
  if (answer?.id !== "since") return;
  if (answer.textContent !== find("#since").textContent) find("#since").replaceWith(answer);
  isBehind = document.body.dataset.stream !== "open";
}

function followTheSeat() {
  if (document.body.dataset.stream !== "open") fallBehind();
  else if (isBehind) askWhatWasMissed();
  else telling ??= setTimeout(tellSeen, TELL_SEEN_AFTER);
}

async function catchUp(event) {
  event.preventDefault();
  event.stopPropagation();
  if (await answerTo("since", { method: "POST", body: new URLSearchParams(new FormData(event.target)) })) return;
  find("#since").replaceChildren();
  delete find("#since").dataset.missed;
  tellSeen();
}

if (document.getElementById("since")) {
  toldSeen = entryShown();
  let hasOpened = false;
  new MutationObserver(() => (hasOpened ||= document.body.dataset.stream === "open") && followTheSeat())
    .observe(document.body, { attributeFilter: ["data-seal", "data-stream"] });
  addEventListener("pagehide", fallBehind);
  document.addEventListener("submit", (event) => event.target.matches("#since form") && catchUp(event), true);
}
