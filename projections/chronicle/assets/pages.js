// The pages of people, purses and dice.

const PEOPLE = { pc: "Player characters", faction: "Factions", account: "Accounts", npc: "NPCs" };

const ofKind = (...kinds) => record.people.filter((person) => kinds.includes(person.kind));
const orElse = (nodes, text) => (nodes.flat(Infinity).some(Boolean) ? nodes : h("p", {}, text));

function charactersPage() {
  const tile = (person) =>
    h("a", { class: "tile", href: `#person=${person.id}` }, h("strong", {}, person.name), h("small", {}, person.retired ? "Retired" : person.purse));
  const group = ([kind, title]) => ofKind(kind).length > 0 && [h("h2", {}, title), h("div", { class: "tiles" }, ofKind(kind).map(tile))];
  return orElse(Object.entries(PEOPLE).map(group), "There are no characters yet.");
}

function pursesPage() {
  function group(title, ...kinds) {
    const charted = ofKind(...kinds).filter((person) => person.chart);
    return charted.length > 0 && [h("h2", {}, title), h("div", { class: "charts" }, charted.map(chart))];
  }
  return orElse([group("Purses", "pc", "account"), group("Coffers", "faction")], "No money has moved yet.");
}

function dicePage() {
  if (!record.dice) return h("p", {}, "No dice have been rolled yet.");
  return [h("p", { class: "quiet" }, "How often each face came up."), h("div", { class: "document" }, words(record.dice))];
}

const sheetPart = (html) => h("section", { class: "panel document" }, words(html));

function personPage(id) {
  const at = record.people.findIndex((each) => each.id === id);
  const person = record.people[at];
  if (!person) return h("p", {}, "There is no such character here.");
  const history = entryList({ who: id });
  return [
    h("h2", {}, person.name, " ", person.retired && h("small", {}, "Retired")),
    h("div", { class: "panels sheet" }, person.sheet.map(sheetPart), person.chart && chart(person)),
    person.portraits.map(([title, rows]) => [h("h3", {}, title), layout(rows)]),
    record.reports.map((report) => reportOf(report, report.rows.filter((_, row) => report.who[row].includes(at)), "h3")),
    h("h3", {}, "History ", h("small", {}, h("a", { href: `#who=${id}` }, `Search these ${counted(history.count, "entry", "entries")}`))),
    history.nodes,
  ];
}
