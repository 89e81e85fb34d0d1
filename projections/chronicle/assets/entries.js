// One entry, or one contest: a line that opens into its steps.

const DISPUTES = { opened: "disputed", upheld: "disputed: upheld", overturned: "disputed: overturned" };
const MOST_LINES = 6;

function badges(entry) {
  const notes = [
    entry.undoneBy && "undone",
    entry.correctedBy && "corrected",
    entry.declared && "declared",
    entry.overruled && `overruled ${entry.overruled}`,
    entry.happened && "recorded later",
  ];
  return [
    notes.filter(Boolean).map((note) => h("span", { class: "badge" }, note)),
    entry.disputes?.map((dispute) => h("span", { class: "badge disputed" }, DISPUTES[dispute.status])),
  ];
}

function line(entry, text) {
  const number = entryLink(entry.number, String(entry.number), { class: "number", title: `Link to entry ${entry.number}`, tabindex: "-1" });
  const told = h("span", { class: entry.undoneBy && "undone" }, h("span", { class: "words" }, words(text)), badges(entry));
  return h("div", { class: "line" }, number, told);
}

function remarks(entry) {
  const quoted = (lead, number) => [`${lead} `, entryLink(number, `entry ${number}`), ": ", words(byNumber[number].text)];
  return [
    entry.overruled && `The GM overrules ${entry.overruled}: ${entry.reason}`,
    entry.declared && "Declared by the GM, not played out.",
    entry.happened && `Recorded later. It belongs to ${entry.happened.replace(":", " ")}.`,
    entry.undoes && quoted("This undoes", entry.undoes),
    entry.corrects && quoted("This corrects", entry.corrects),
    entry.undoneBy && quoted("Undone by", entry.undoneBy),
    ...(entry.correctedBy ?? []).map((number) => quoted("Corrected by", number)),
    ...(entry.disputes ?? []).flatMap((dispute) => dispute.entries.map((number) => quoted("See", number))),
  ].filter(Boolean).map((remark) => h("p", { class: "remark" }, remark));
}

function inFull(entry, chosen) {
  const clock = new Date(`${entry.time}Z`).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const step = ([rule, text, cards]) =>
    h("li", {}, h("span", { class: "words" }, words(text)), " ", rule && h("span", { class: "rule" }, `rule ${rule}`), cards && layout(cards));
  return h(
    "section",
    { class: classes("entry", entry.undoneBy && "undone", entry === chosen && "chosen") },
    h("p", { class: "quiet" }, entryLink(entry.number, `Entry ${entry.number}`), ` · day ${entry.day} · ${record.authors[entry.author]}, ${clock}`),
    h("ol", { class: "steps" }, (entry.steps ?? [[null, entry.text]]).map(step)),
    remarks(entry),
  );
}

/** Buttons that show a replay's steps one at a time. */
function stepper(sections) {
  const steps = sections.flatMap((section) => [...section.querySelectorAll(".steps li")]);
  const where = h("span", { class: "quiet", role: "status" });
  let shown = steps.length;
  function show(count) {
    shown = Math.min(Math.max(count, 1), steps.length);
    steps.forEach((step, at) => (step.hidden = at >= shown));
    for (const section of sections) section.hidden = section.querySelector(".steps li").hidden;
    where.textContent = `Step ${shown} of ${steps.length}`;
  }
  const button = (label, count) => h("button", { type: "button", onclick: (event) => {
    show(count());
    event.target.scrollIntoView({ block: "nearest" });
  } }, label);
  show(shown);
  return h("div", { class: "controls" }, button("Restart", () => 1), button("Back", () => shown - 1), button("Next", () => shown + 1), where);
}

/** Of a contest: how it began, what came of it, and anything marked. */
function highlights(found) {
  const isMarked = (entry) => entry.disputes || entry.undoneBy || entry.overruled || entry.correctedBy;
  const shown = found.filter((entry) => entry === found[0] || (entry.gist && isLive(entry)) || isMarked(entry));
  return shown.map((entry) => line(entry, entry.gist || entry.text));
}

/** `found` are the entries of one contest that the filters chose, or one entry that is part of none. */
function item(found, { searching = false, chosen = null } = {}) {
  const whole = contests.get(found[0].within) ?? found;
  const isContest = Boolean(found[0].within);
  const summary = h(
    "summary",
    {},
    searching ? found.slice(0, MOST_LINES).map((entry) => line(entry, entry.text)) : highlights(found),
    isContest && h("div", { class: "hint" }, `Replay, step by step (${counted(whole.length, "entry", "entries")})`),
  );
  const details = h("details", { class: classes("item", isContest && "contest") }, summary);
  function fill() {
    if (details.children.length > 1) return;
    const sections = whole.map((entry) => inFull(entry, chosen));
    details.append(h("div", { class: "replay" }, sections, isContest && stepper(sections)));
  }
  details.addEventListener("toggle", fill);
  details.addEventListener("unfold", () => {
    fill();
    details.open = true;
  });
  if (chosen) details.dispatchEvent(new Event("unfold"));
  return details;
}
