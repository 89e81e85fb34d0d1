// The timeline and its filters, which are kept in the address so that a search can be linked to.

const PAGE = 100;
const isUntold = (entry) => entry.untold && !entry.within && !entry.disputes && !entry.correctedBy;

/** Each contest is one item, in each chapter that it reaches into. So is each run of secret entries. */
function itemsOf(found, oldestFirst) {
  const chapters = record.chapters.map(() => []);
  const groups = new Map();
  for (const entry of found) {
    const key = entry.within && `${entry.chapter}/${entry.within}`;
    if (key && groups.has(key)) {
      groups.get(key).push(entry);
      continue;
    }
    const run = chapters[entry.chapter].at(-1);
    const before = run?.at(-1);
    if (isUntold(entry) && before && isUntold(before) && before.number === entry.number - 1 && before.day === entry.day) {
      run.push(entry);
      continue;
    }
    const group = [entry];
    if (key) groups.set(key, group);
    chapters[entry.chapter].push(group);
  }
  return (oldestFirst ? chapters : chapters.reverse()).flat();
}

function chapterHeading(chapter) {
  return h("h2", {}, h("a", { href: `#session=${chapter.key}` }, chapter.title), " ", h("small", {}, chapter.days));
}

function entryList(filters) {
  const terms = termsOf(filters.q ?? "");
  const found = matching(filters, terms);
  const searching = Boolean(filters.q || (filters.mark && filters.mark !== "contests"));
  const list = h("div", { class: "list" });
  const more = paged(list, itemsOf(found, filters.order), PAGE, (group, before) => [
    group[0].chapter !== before?.[0].chapter && chapterHeading(record.chapters[group[0].chapter]),
    item(group, { searching, terms }),
  ]);
  const seal = record.chapters.find((each) => each.key === filters.session)?.seal;
  return { count: found.length, nodes: [list, ...more, seal ? h("p", { class: "quiet" }, "Seal at its end: ", h("code", {}, seal)) : ""] };
}

function choice(name, label, blank, options) {
  const option = ([value, text]) => h("option", { value }, text);
  return h("select", { name, "aria-label": label }, h("option", {}, blank), options.map(option));
}

function timelinePage(address) {
  // Back takes away a whole search, not one letter of it.
  let typingIn = null;
  const capital = (text) => [text, text[0].toUpperCase() + text.slice(1)];
  const titled = (each) => [each.key, each.session ? each.title.replace("Game session ", "") : `${each.title} (${each.days})`];
  const form = h(
    "form",
    { class: "filters", role: "search", onsubmit: (event) => event.preventDefault(), oninput: refilter, onchange: () => (typingIn = null) },
    h("input", { type: "search", name: "q", placeholder: "Search every step", "aria-label": "Search", autocomplete: "off" }),
    choice("who", "Character", "Anyone", record.people.map((each) => [each.id, each.name])),
    choice("session", "Game session", "Any session", record.chapters.map(titled).reverse()),
    h("input", { name: "days", placeholder: "Days: 3-7", "aria-label": "Game days", autocomplete: "off" }),
    choice("kind", "Kind of entry", "Any kind", [...record.kinds].sort().map(capital)),
    choice("mark", "Marked entries", "Any mark", Object.keys(MARKS).map(capital)),
    choice("order", "Order of game sessions", "Latest first", [["oldest", "Oldest first"]]),
  );
  for (const field of form.elements) {
    if (field.options) field.options[0].value = "";
    field.value = address.get(field.name) ?? "";
    if (field.selectedIndex < 0) field.selectedIndex = 0;
  }
  const status = h("p", { class: "quiet", role: "status", id: "count" });
  const results = h("div", {});
  const chosen = () => [...new FormData(form)].filter(([, value]) => value);

  function draw() {
    const { count, nodes } = entryList(Object.fromEntries(chosen()));
    status.textContent = count === entries.length ? "" : `${count.toLocaleString("en")} of ${counted(entries.length, "entry", "entries")}`;
    results.replaceChildren(...nodes);
  }
  function refilter({ target }) {
    const address = `#${new URLSearchParams(chosen()).toString() || "timeline"}`;
    if (address === location.hash) return;
    if (target === typingIn && target.value) changeHistory("replaceState", address);
    else moveOn(address);
    typingIn = target.matches("input") && target.value ? target : null;
    draw();
  }
  draw();
  return [form, status, results];
}

function entryPage(number) {
  const entry = /^\d+$/.test(number) && byNumber[Number(number)];
  if (!entry) return h("p", {}, `There is no entry ${number} here: this chronicle ends at entry ${record.count}.`);
  const step = (by, label) => byNumber[entry.number + by] && entryLink(entry.number + by, label);
  return [
    chapterHeading(record.chapters[entry.chapter]),
    item([entry], { searching: true, chosen: entry }),
    h("p", { class: "ends turning" }, h("span", {}, step(-1, "Previous entry")), step(1, "Next entry")),
  ];
}
