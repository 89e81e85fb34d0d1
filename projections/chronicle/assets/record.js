// The data that projections/chronicle wrote, and filtering it.

const record = JSON.parse(document.getElementById("data").textContent);
const entries = record.entries.map(([number, chapter, day, kind, author, time, who, text, extra], order) => ({
  number, chapter, day, kind, author, time, who, text, order, searched: null, ...extra,
}));
const byNumber = [];
const contests = new Map();
for (const entry of entries) byNumber[entry.number] = entry;
byNumber.forEach((entry) => {
  // A step that says what the headline does has no words of its own.
  for (const step of entry.steps ?? []) step[1] ??= entry.text;
  if (entry.within) contests.get(entry.within)?.push(entry) ?? contests.set(entry.within, [entry]);
  if (entry.corrects && !entry.undoneBy) (byNumber[entry.corrects].correctedBy ??= []).push(entry.number);
});

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Some of the record's HTML, with its cards drawn. */
function words(html) {
  const nodes = document.importNode(parsed(html), true);
  drawCards(nodes);
  return nodes;
}

const isLive = (entry) => !entry.undoneBy && !entry.undoes;
const stepsOf = (entry) => entry.steps ?? [[null, entry.text]];
const MARKS = {
  contests: (entry) => entry.within,
  disputed: (entry) => entry.disputes,
  undone: (entry) => entry.undoneBy,
  corrected: (entry) => entry.correctedBy,
  overruled: (entry) => entry.overruled,
  declared: (entry) => entry.declared,
};

/** The ends of "12", "12-15", "12-" or "-15". */
function dayRange(typed) {
  const [, first, dash, last] = typed.match(/(\d*)\s*(-|–|\.\.|to)?\D*(\d*)/);
  return [Number(first || (dash ? 0 : last)), Number(last || (!dash && first) || Infinity)];
}

/** The entries that pass every filter. A filter that is empty passes all. */
function matching({ who, session, kind, mark, days }, terms) {
  const person = record.people.findIndex((each) => each.id === who);
  const kindAt = record.kinds.indexOf(kind);
  const chapterAt = record.chapters.findIndex((each) => each.key === session);
  const [first, last] = dayRange(days ?? "");
  return entries.filter(
    (entry) =>
      (!who || entry.who.includes(person)) &&
      (!session || entry.chapter === chapterAt) &&
      (!kind || entry.kind === kindAt) &&
      (!Object.hasOwn(MARKS, mark) || MARKS[mark](entry)) &&
      entry.day >= first &&
      entry.day <= last &&
      terms.every((term) => hasTerm(entry, term)),
  );
}
