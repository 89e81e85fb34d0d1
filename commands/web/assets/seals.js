// A seat keeps the first seal that it saw, and the last of each day. They are kept as the text that a player takes away.

const SEAL_KEY = `seal ${document.body.dataset.campaign}`;
const CAMPAIGN_MARK = document.body.dataset.campaign?.slice(0, 12);
const GIVEN_UP = "no longer in the record";
const SEALS_A_REQUEST = 100;
const LARGEST_SEALS_FILE = 1_000_000;
const entryOf = (seal = "") => Number(seal.split(":")[0]);
const dayOf = (date) => new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
let sealsChecked = Promise.resolve();
// Those that this page has found in the record as it is now.
let sealsHeld = new Set();
let latestSeal;
let sealsMissing = [];
// In place of storage, in a browser that allows none.
let unstoredSeals = null;

/** In the order of their entries. A line may have other words, as a message from the GM has. */
function sealsIn(text) {
  const found = new Map();
  for (const line of text.toLowerCase().split(/[\r\n]+/)) {
    const day = line.match(/^\s*(\d{4}-\d\d-\d\d)\s/)?.[1];
    for (const seal of line.match(/\b\d{1,12}:[0-9a-f]{64}\b/g) ?? []) {
      if (!found.has(seal)) found.set(seal, { seal, day: Date.parse(day) ? day : null, isGivenUp: line.includes(GIVEN_UP) });
    }
  }
  return [...found.values()].sort((a, b) => entryOf(a.seal) - entryOf(b.seal));
}

const sealsAsText = (seals) =>
  [`Seals of campaign ${CAMPAIGN_MARK}`, ...seals.map(({ seal, day, isGivenUp }) => [day, seal, isGivenUp && `(${GIVEN_UP})`].filter(Boolean).join(" ")), ""].join("\n");

function keptSeals() {
  try {
    return sealsIn(unstoredSeals ?? localStorage.getItem(SEAL_KEY) ?? "");
  } catch {
    return [];
  }
}

function keepSeals(seals) {
  const text = sealsAsText(sealsIn(sealsAsText(seals)));
  try {
    localStorage.setItem(SEAL_KEY, text);
  } catch {
    unstoredSeals = text;
  }
}

const watchedSeals = () => keptSeals().filter((each) => !each.isGivenUp);

/** The table is told only the entries' numbers, so it cannot just agree. */
async function notInTheRecord(seals) {
  const unsure = seals.filter(({ seal }) => !sealsHeld.has(seal));
  for (let at = 0; at < unsure.length; at += SEALS_A_REQUEST) {
    const asked = unsure.slice(at, at + SEALS_A_REQUEST).map(({ seal }) => ["entry", entryOf(seal)]);
    const asking = new AbortController();
    setTimeout(() => asking.abort(), SILENT_AFTER);
    const response = await fetch(`seals?${new URLSearchParams(asked)}`, { signal: asking.signal });
    for (const seal of await response.json()) sealsHeld.add(seal);
  }
  return unsure.filter(({ seal }) => !sealsHeld.has(seal));
}

async function checkSeal(seal, follows) {
  if (latestSeal !== seal && latestSeal !== follows) sealsHeld = new Set();
  sealsHeld.add((latestSeal = seal));
  // Another tab may have seen further already, and the table is asked about that seal as about any other.
  sealsMissing = await notInTheRecord(watchedSeals());
  const today = dayOf(new Date());
  const kept = keptSeals();
  const watched = kept.filter((each) => !each.isGivenUp);
  const last = watched.at(-1);
  if (!sealsMissing.length && (!last || entryOf(seal) > entryOf(last.seal))) {
    const isSuperseded = (each) => each === last && watched.length > 1 && each.day === today && sealsHeld.has(each.seal);
    keepSeals([{ seal, day: today }, ...kept.filter((each) => !isSuperseded(each))]);
  }
  showSeals();
}

function sinceWhen([first]) {
  if (!first) return "This browser has no seal yet.";
  const entry = entryOf(first.seal);
  if (first.day === dayOf(new Date())) {
    return `Watching only since today, at entry ${entry}. A change made before that would not show. If you kept older seals, bring them back.`;
  }
  const day = first.day && new Date(`${first.day}T12:00`).toLocaleDateString("en-GB", { dateStyle: "long" });
  return `Watching since ${day ? `${day}, at ` : ""}entry ${entry}.`;
}

function showSeals() {
  find("#warning").hidden = !sealsMissing.length;
  find("#warning code").textContent = sealsMissing.at(-1)?.seal ?? "";
  const told = [
    sinceWhen(watchedSeals()),
    sealsMissing.length && `The record does not match your seal of entry ${entryOf(sealsMissing[0].seal)}.`,
    unstoredSeals && "This browser stores nothing, so take your seals away before you leave.",
  ].filter(Boolean).join(" ");
  if (find("#watching").textContent !== told) find("#watching").textContent = told;
  find("#seals-out textarea").value = sealsAsText(keptSeals());
}

/** One at a time. A check that could not reach the table is made again with the next seal. */
function inTurn(check, failed = () => {}) {
  sealsChecked = sealsChecked.then(check).catch(failed);
}

function rememberSeal(seal, follows) {
  if (!find("#seal")) return;
  find("#seal").textContent = seal;
  inTurn(
    () => checkSeal(seal, follows),
    () => (find("#watching").textContent = "Your seals could not be checked just now."),
  );
}

/** Returns what to tell the player. */
async function bringBack(text) {
  const brought = sealsIn(text);
  const marks = [...text.matchAll(/Seals of campaign ([0-9a-f]{12})/gi)].map((each) => each[1].toLowerCase());
  if (marks.some((each) => each !== CAMPAIGN_MARK)) return "Those are the seals of another campaign, so they were not kept.";
  // A time of day, pasted with the message around a seal, is too short to be taken for one.
  const isCut = (text.match(/\d+:[0-9a-z]{5,}/gi) ?? []).some((each) => !/^\d{1,12}:[0-9a-f]{64}$/i.test(each));
  if (isCut || !brought.length) return "That is not a whole seal. A seal is an entry's number, a colon, and 64 letters and digits.";
  const missing = await notInTheRecord(brought);
  // Where both have a seal, the earlier day is when it was first seen.
  const byDay = (a, b) => Date.parse(a.day ?? "9999") - Date.parse(b.day ?? "9999");
  keepSeals([...keptSeals(), ...brought].sort(byDay));
  await checkSeal(latestSeal);
  if (missing.length && brought.length === 1) return "That seal is not in the record.";
  if (missing.length) return `The record lacks ${missing.length} of these ${brought.length} seals, from entry ${entryOf(missing[0].seal)} on.`;
  return `The record matches ${brought.length === 1 ? "that seal" : `all ${brought.length} seals`}, up to entry ${entryOf(brought.at(-1).seal)}.`;
}

/** Notepad may have saved it as UTF-16, whose other bytes are all zero here. */
const textOfSeals = async (file) => (await file.text()).replace(/[\0\ufffd]/g, "");

if (find("#seals")) {
  const tell = (text) => (find("#seals-in [role=status]").textContent = text);
  const check = (text) => inTurn(async () => tell(await bringBack(await text)), () => tell("The table did not answer, so they were not checked. Try again."));
  find("#seals-in button").addEventListener("click", () => check(find("#seals-in textarea").value));
  find("#seals-in input").addEventListener("change", ({ target }) => {
    const [file] = target.files;
    if (file?.size > LARGEST_SEALS_FILE) tell("That file is too large to be your seals.");
    else if (file) check(textOfSeals(file).finally(() => (target.value = "")));
  });
  find("#copy-seals").addEventListener("click", () => {
    find("#seals-out textarea").select();
    // Plain HTTP has no navigator.clipboard.
    find("#seals-out [role=status]").textContent = document.execCommand("copy") ? "Copied." : "They are selected. Copy them from there.";
  });
  find("#save-seals").addEventListener("click", ({ target }) => {
    target.href = URL.createObjectURL(new Blob([sealsAsText(keptSeals())], { type: "text/plain" }));
  });
  // A seal that is given up is still the player's proof that the record changed.
  find("#warning button").addEventListener("click", () =>
    inTurn(() => {
      const isMissing = (each) => sealsMissing.some(({ seal }) => seal === each.seal);
      keepSeals(keptSeals().map((each) => ({ ...each, isGivenUp: each.isGivenUp || isMissing(each) })));
      return checkSeal(latestSeal);
    }),
  );
}
