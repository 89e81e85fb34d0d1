// A seat stirs fresh randomness into its own rolls and draws, and checks that each one it sent is in the record.

const STIRS_KEY = `stirs ${document.body.dataset.campaign} ${location.pathname}`;
// For so long, and so many entries, the same tap sends its unrecorded stir again. So dropping a roll does not change it.
const SAME_ROLL_TIME = 10 * 60_000;
const SAME_ROLL_ENTRIES = 500;
const UNCHECKED_FOR_LONG = 60_000;
const MOST_LISTED = 5;
let stirsChecked = Promise.resolve();
let stirsTimer;
// In place of storage, in a browser that allows none.
let unstoredStirs = null;

/** `sent` are not yet found in the record. `others` and `unstirred` are this seat's entries with no stir from here. */
function keptStirs() {
  const blank = { checked: entryOf(document.body.dataset.seal), sent: [], found: 0, latest: null, lost: 0, others: [], unstirred: [] };
  try {
    return { ...blank, ...JSON.parse(unstoredStirs ?? localStorage.getItem(STIRS_KEY)) };
  } catch {
    return blank;
  }
}

/** Another tab may have changed them, so they are read afresh each time. */
function changeStirs(change) {
  const kept = keptStirs();
  change(kept);
  try {
    localStorage.setItem(STIRS_KEY, JSON.stringify(kept));
  } catch {
    unstoredStirs = JSON.stringify(kept);
  }
}

const newStir = (after) => `${after}:${Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("")}`;

/** It is kept before it is sent, so that no reload can lose it. */
function stirFor(body, after) {
  const tap = JSON.stringify([...body].filter(([name]) => !["_key", "_after", "_stir"].includes(name)));
  const isRecent = ({ stir, began }) => Date.now() - began < SAME_ROLL_TIME && after >= entryOf(stir) && after - entryOf(stir) < SAME_ROLL_ENTRIES;
  const earlier = keptStirs().sent.find((each) => each.tap === tap && isRecent(each));
  const sent = { stir: earlier?.stir ?? newStir(after), began: earlier?.began ?? Date.now(), tap, command: body.get("_command"), due: Date.now() + TIME_LIMIT };
  changeStirs((kept) => {
    kept.sent = [...kept.sent.filter((each) => each.stir !== sent.stir), sent];
    kept.checked = Math.min(kept.checked, after);
  });
  return sent.stir;
}

/** As `waitFor`, for a change. The stir leaves this browser only if the table says that the change will deal. */
async function waitForChange(address, body, again) {
  const sending = () => waitFor(address, { method: "POST", body }, again);
  if (!find("#stirs") || address !== "do") return sending();
  const seen = entryOf(document.body.dataset.seal);
  body.set("_stir", "on request");
  let answer = await sending();
  if (answer?.dataset.answer === "stir") {
    const stir = stirFor(body, Number(answer.dataset.after));
    body.set("_stir", stir);
    answer = await sending();
    changeStirs(({ sent }) => sent.filter((each) => each.stir === stir).forEach((each) => (each.due = Date.now())));
    const isMissing = () => keptStirs().sent.some((each) => each.stir === stir && each.isMissing);
    // The dialog would cover the warning.
    checkStirs().then(() => isMissing() && answer?.append(h("p", {}, h("b", {}, "Your roll or draw was sent, and is not in the record."))));
  } else if (answer?.dataset.answer === "receipt") checkStirs(seen);
  return answer;
}

/** The table is not told which stirs are looked for, so it cannot just agree. */
async function lookForStirs() {
  const asked = Date.now();
  for (let isDone = false; !isDone; ) {
    const asking = new AbortController();
    setTimeout(() => asking.abort(), SILENT_AFTER);
    const after = keptStirs().checked;
    const { until, latest, entries } = await (await fetch(`stirs?after=${after}`, { signal: asking.signal })).json();
    changeStirs((kept) => {
      const found = new Set();
      for (const [entry, stir] of entries.filter(([entry]) => entry > kept.checked)) {
        const own = kept.sent.find((each) => `${stir}:`.startsWith(`${each.stir}:`));
        if (own) found.add(own);
        if (own) kept.latest = entry;
        else kept.others = [...kept.others, entry].slice(-MOST_LISTED);
      }
      kept.found += found.size;
      kept.sent = kept.sent.filter((each) => !found.has(each));
      kept.checked = kept.checked === after ? until : Math.max(kept.checked, until);
    });
    isDone = until >= latest;
  }
  changeStirs(({ sent }) => sent.forEach((each) => (each.isMissing = each.due <= asked)));
}

/** One at a time. What was dealt to this seat after entry `tappedAt` was dealt for a tap made here. */
function checkStirs(tappedAt = Infinity) {
  if (!find("#stirs")) return stirsChecked;
  function blame(kept) {
    kept.unstirred.push(...kept.others.filter((entry) => entry > tappedAt));
    kept.others = kept.others.filter((entry) => entry <= tappedAt);
  }
  stirsChecked = stirsChecked.then(lookForStirs).then(() => changeStirs(blame), () => {}).then(showStirs);
  return stirsChecked;
}

const isOverdue = (sent) => sent.isMissing || Date.now() - sent.due > UNCHECKED_FOR_LONG;

function showStirs() {
  const { sent, found, latest, lost, others, unstirred } = keptStirs();
  const when = (time) => new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const warnings = [
    ...sent.filter(isOverdue).map(({ command, began, isMissing }) => [
      isMissing ? "A roll or draw of yours was never recorded." : "A roll or draw of yours could not be checked.",
      `You sent “${command}” on ${when(began)}, and the table could see how it came out. Send the same again now, or ask the GM why.`,
    ]),
    ...unstirred.map((entry) => [`Entry ${entry} does not carry this browser's randomness.`, "The GM could have known how it would come out."]),
  ];
  const told = [
    found ? `${counted(found, "roll or draw carries", "rolls or draws carry")} what this browser sent, the latest in entry ${latest}.` : "This browser stirs fresh randomness into your rolls and draws.",
    lost && `${counted(lost, "that it sent was", "that it sent were")} never recorded.`,
    others.length && `Dealt in your name with none from this browser, most lately: ${others.length > 1 ? "entries" : "entry"} ${others.join(", ")}.`,
  ].filter(Boolean).join(" ");
  if (find("#stirs").textContent !== told) find("#stirs").textContent = told;
  const list = h("div", {}, warnings.map(([lead, rest]) => h("p", {}, h("b", {}, lead), " ", rest)));
  find("#unrecorded").hidden = !warnings.length;
  if (find("#unrecorded div").textContent !== list.textContent) {
    find("#unrecorded div").replaceWith(list);
    find("#unrecorded").scrollIntoView({ block: "nearest" });
  }
  clearTimeout(stirsTimer);
  if (sent.some((each) => !each.isMissing)) stirsTimer = setTimeout(checkStirs, SILENT_AFTER);
}

if (find("#stirs")) {
  changeStirs(() => {});
  addEventListener("pageshow", () => checkStirs());
  // A roll that was slow to be recorded may be in any new entry.
  let lastSeal = document.body.dataset.seal;
  new MutationObserver(() => {
    if (lastSeal !== (lastSeal = document.body.dataset.seal) && keptStirs().sent.some(isOverdue)) checkStirs();
  }).observe(document.body, { attributeFilter: ["data-seal"] });
  find("#unrecorded button").addEventListener("click", () => {
    changeStirs((kept) => {
      kept.lost += kept.sent.filter((each) => each.isMissing).length;
      Object.assign(kept, { sent: kept.sent.filter((each) => !isOverdue(each)), unstirred: [] });
    });
    showStirs();
  });
}
