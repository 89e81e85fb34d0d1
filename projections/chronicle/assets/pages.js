// The pages of people, purses and reports.

const PEOPLE = { pc: "Player characters", faction: "Factions", account: "Accounts", npc: "NPCs" };
const ROWS = 30;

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

function reportTable(report, rows, heading) {
  const { title, columns } = report;
  const cell = (text, at) =>
    h("td", { class: columns[at].numeric && "numeric", "data-title": columns[at].title }, columns[at].link && text ? entryLink(text) : words(text));
  const head = h("tr", {}, columns.map((column) => h("th", { class: column.numeric && "numeric", scope: "col" }, column.title)));
  const body = h("tbody", {});
  // A long list of happenings starts with the latest.
  const ordered = rows.length > ROWS && columns.some((column) => column.link) ? [...rows].reverse() : rows;
  const more = paged(body, ordered, ROWS, (row) => h("tr", {}, row.map(cell)));
  const table = h("table", { "aria-label": title }, h("thead", {}, head), body);
  return rows.length > 0 && [h(heading, {}, title), h("div", { class: "scroll", tabindex: "0" }, table), more];
}

function reportsPage() {
  return orElse(record.reports.map((report) => reportTable(report, report.rows, "h2")), "There is nothing to report yet.");
}

function personPage(id) {
  const at = record.people.findIndex((each) => each.id === id);
  const person = record.people[at];
  if (!person) return h("p", {}, "There is no such character here.");
  const facts = [...person.facts, [person.kind === "faction" ? "Coffers" : "Purse", person.purse]];
  const history = entryList({ who: id });
  return [
    h("h2", {}, person.name, " ", person.retired && h("small", {}, "Retired")),
    h("dl", {}, facts.map(([name, value]) => [h("dt", {}, name), h("dd", {}, value)])),
    person.chart && chart(person),
    person.portraits.map(([title, rows]) => [h("h3", {}, title), layout(rows)]),
    record.reports.map((report) => reportTable(report, report.rows.filter((_, row) => report.who[row].includes(at)), "h3")),
    h("h3", {}, "History ", h("small", {}, h("a", { href: `#who=${id}` }, `Search these ${counted(history.count, "entry", "entries")}`))),
    history.nodes,
  ];
}
