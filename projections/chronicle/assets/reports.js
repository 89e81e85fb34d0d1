// The reports. A few columns make a table, and more make a card for each row.

const ROWS = 12;
const MOST_COLUMNS = 6;
const WHEN = ["entry", "day", "session", "date"];

function tableOf({ title, columns }) {
  const cell = (text, at) => h("td", { class: columns[at].numeric && "numeric", "data-title": columns[at].title }, words(text));
  const head = h("tr", {}, columns.map((column) => h("th", { class: column.numeric && "numeric", scope: "col" }, column.title)));
  const body = h("tbody", {});
  return [h("table", { "aria-label": title }, h("thead", {}, head), body), body, (row) => h("tr", {}, row.map(cell))];
}

/** A card is headed by its row's first words, and ends with when it was. */
function cardsOf({ columns }) {
  function card(row) {
    const cells = columns.map((column, at) => ({ ...column, text: row[at] })).filter((cell) => cell.text && !(cell.flag && cell.text === "no"));
    const when = cells.filter((cell) => WHEN.includes(cell.key));
    const lead = cells.find((cell) => !when.includes(cell) && !cell.numeric && !cell.link && !cell.flag);
    const rest = cells.filter((cell) => cell !== lead && !when.includes(cell));
    return h(
      "article",
      { class: "panel" },
      lead && h("p", { class: "first", title: lead.title }, words(lead.text)),
      h("dl", {}, rest.map((cell) => [h("dt", {}, cell.title), h("dd", {}, words(cell.text))])),
      h("p", { class: "quiet" }, when.map((cell, at) => [at > 0 && " · ", `${cell.title} `, words(cell.text)])),
    );
  }
  const grid = h("div", { class: "panels" });
  return [grid, grid, card];
}

function reportOf(report, rows, heading) {
  const [whole, body, draw] = report.columns.length > MOST_COLUMNS ? cardsOf(report) : tableOf(report);
  // A long list of happenings starts with the latest.
  const ordered = rows.length > ROWS && report.columns.some((column) => column.link) ? [...rows].reverse() : rows;
  return rows.length > 0 && [h(heading, {}, report.title), whole, paged(body, ordered, ROWS, draw)];
}

/** All of them, or the one with that title. */
function reportsPage(title) {
  const pick = (label, value, count) =>
    h("a", { href: `#${new URLSearchParams({ reports: value })}`, "aria-current": value === title && "true" }, label, count && h("small", {}, ` ${count}`));
  const chosen = record.reports.filter((report) => !title || report.title === title);
  return [
    record.reports.length > 1 && h("p", { class: "picks" }, pick("All", ""), record.reports.map((each) => pick(each.title, each.title, each.rows.length))),
    orElse(chosen.map((report) => reportOf(report, report.rows, "h2")), "There is nothing to report yet."),
  ];
}
