// One entry, or one contest: a line that opens into its steps.

const MOST_LINES = 6;
// Kinds of entry that only keep the books, and are drawn small.
const ROUTINE = ["session", "campaign", "character", "place", "party", "account", "setting", "house", "renaming", "table", "command file", "undo"];

const isPutRight = (entry) => Boolean(entry.undoneBy || entry.correctedBy);

function ruling(entry, { status }) {
  if (status === "overturned") return isPutRight(entry) ? "overturned and corrected" : "overturned, not yet put right";
  return status === "upheld" ? "disputed, but it stands" : "disputed, no ruling yet";
}

function badges(entry) {
  const notes = [
    entry.undoneBy && "undone",
    entry.correctedBy && "corrected",
    entry.declared && "declared",
    entry.overruled && `overruled ${entry.overruled}`,
    entry.happened && "recorded later",
  ];
  return [
    entry.outcome && h("span", { class: `outcome ${entry.outcome}` }, entry.outcome),
    notes.filter(Boolean).map((note) => h("span", { class: "badge" }, note)),
    entry.disputes?.map((dispute) => h("span", { class: "badge disputed" }, ruling(entry, dispute))),
  ];
}

function line(entry, text, reasons = []) {
  const number = entryLink(entry.number, String(entry.number), { class: "number", title: `Link to entry ${entry.number}`, tabindex: "-1" });
  const told = h("span", { class: entry.undoneBy && "undone" }, h("span", { class: "words" }, words(text)), badges(entry));
  told.append(...reasons.map((reason) => h("span", { class: "words reason" }, words(reason))));
  return h("div", { class: classes("line", entry.outcome && "ending") }, number, told);
}

function remarks(entry) {
  const quoted = (lead, number) => [`${lead} `, entryLink(number, `entry ${number}`), ": ", words(byNumber[number].text)];
  return [
    entry.overruled && [`The GM overrules ${entry.overruled}: `, words(entry.reason)],
    entry.declared && "Declared by the GM, not played out.",
    entry.happened && `Recorded later. It belongs to ${entry.happened.replace(":", " ")}.`,
    entry.undoes && quoted("This undoes", entry.undoes),
    entry.corrects && quoted("This corrects", entry.corrects),
    entry.undoneBy && quoted("Undone by", entry.undoneBy),
    ...(entry.correctedBy ?? []).map((number) => quoted("Corrected by", number)),
    entry.disputes?.some((dispute) => dispute.status === "overturned") && !isPutRight(entry) &&
      "The GM overturned this, but no entry has undone or corrected it. It still counts in every purse and report.",
    ...(entry.disputes ?? []).flatMap((dispute) => dispute.entries.map((number) => quoted("See", number))),
  ].filter(Boolean).map((remark) => h("p", { class: "remark" }, remark));
}

/** A rule's id, which opens into its words. */
function ruleButton(id) {
  if (!Object.hasOwn(record.rules, id)) return h("span", { class: "rule" }, `rule ${id}`);
  const rule = record.rules[id];
  const source = `Source: ${rule.source}.${rule.house_default ? " It has a house default, where the source leaves a gap." : ""}`;
  const told = () => h("aside", { class: "remark" }, h("strong", {}, `${id}: ${rule.title}`), h("p", {}, rule.text), h("p", { class: "quiet" }, source));
  function toggle({ currentTarget: button }) {
    const wasOpen = button.getAttribute("aria-expanded") === "true";
    button.setAttribute("aria-expanded", String(!wasOpen));
    if (wasOpen) button.nextSibling.remove();
    else button.after(told());
  }
  return h("button", { type: "button", class: "rule", title: rule.title, "aria-expanded": "false", onclick: toggle }, `rule ${id}`);
}

function inFull(entry, chosen) {
  const clock = new Date(`${entry.time}Z`).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const step = ([rule, text, cards]) =>
    h("li", {}, h("span", { class: "words" }, words(text)), " ", rule && ruleButton(rule), cards && layout(cards));
  return h(
    "section",
    { class: classes("entry", entry.undoneBy && "undone", entry === chosen && "chosen") },
    h("p", { class: "quiet" }, entryLink(entry.number, `Entry ${entry.number}`), ` · day ${entry.day} · ${record.authors[entry.author]}, ${clock}`),
    h("ol", { class: "steps" }, stepsOf(entry).map(step)),
    remarks(entry),
  );
}

/** Buttons that show a replay's steps one at a time. Only the screen hides the later ones: paper has them all. */
function stepper(sections) {
  const steps = sections.flatMap((section) => [...section.querySelectorAll(".steps li")]);
  const where = h("span", { class: "quiet", role: "status" }, counted(steps.length, "step", "steps"));
  let shown = 0;
  function show(count) {
    shown = Math.min(Math.max(count, 1), steps.length);
    steps.forEach((step, at) => {
      step.classList.toggle("later", at >= shown);
      step.classList.toggle("current", at === shown - 1);
    });
    for (const section of sections) section.classList.toggle("later", section.querySelector(".steps li").classList.contains("later"));
    where.textContent = `Step ${shown} of ${steps.length}`;
    steps[shown - 1].scrollIntoView({ block: "nearest" });
  }
  const button = (label, count) => h("button", { type: "button", onclick: () => show(count()) }, label);
  const buttons = [button("Restart", () => 1), button("Back", () => (shown || steps.length) - 1), button("Next", () => shown + 1), button("End", () => steps.length)];
  return h("div", { class: "controls" }, buttons, where);
}

/** Of a contest: how it began, what came of it, and anything marked. */
function highlights(found) {
  const isMarked = (entry) => entry.disputes || entry.undoneBy || entry.overruled || entry.correctedBy;
  const shown = found.filter((entry) => entry === found[0] || ((entry.gist || entry.outcome) && isLive(entry)) || isMarked(entry));
  return shown.map((entry) => line(entry, entry.gist || entry.text));
}

/** How a contest's cards lie: now if it is still being played, or else when it was decided. */
function onTheTable(found) {
  const now = record.inPlay[found[0].within];
  const last = found.findLast((entry) => entry.outcome && isLive(entry));
  const rows = now ?? last?.steps.findLast((step) => step[2])?.[2];
  return rows && h("div", { class: "tableau" }, now && h("small", {}, "Still being played"), layout(rows));
}

function weightOf(entry) {
  const kind = record.kinds[entry.kind];
  if (kind === "days") return "day";
  if (kind === "note") return "note";
  return ROUTINE.includes(kind) && "routine";
}

/** `found` are the entries of one contest that the filters chose, a run of secret entries, or one entry. */
function item(found, { searching = false, terms = [], chosen = null } = {}) {
  if (found.length > 1 && !found[0].within) {
    const told = `Something secret is recorded, in entries ${found[0].number} to ${found.at(-1).number}.`;
    return h("div", { class: "item untold" }, line(found[0], told));
  }
  const whole = contests.get(found[0].within) ?? found;
  const isContest = Boolean(found[0].within);
  const summary = h(
    "summary",
    {},
    searching ? found.slice(0, MOST_LINES).map((entry) => line(entry, entry.text, whyFound(entry, terms))) : highlights(found),
    !searching && onTheTable(found),
    isContest && h("div", { class: "hint" }, `Replay, step by step (${counted(whole.length, "entry", "entries")})`),
  );
  markMatches(summary, terms);
  const details = h("details", { class: classes("item", isContest ? "contest" : weightOf(found[0])) }, summary);
  function fill() {
    if (details.children.length > 1) return;
    const sections = whole.map((entry) => inFull(entry, chosen));
    details.append(h("div", { class: "replay" }, isContest && stepper(sections), sections));
    markMatches(details.lastChild, terms);
  }
  details.addEventListener("toggle", fill);
  details.addEventListener("unfold", () => {
    fill();
    details.open = true;
  });
  if (chosen) details.dispatchEvent(new Event("unfold"));
  return details;
}
