// Everything is built from nodes, so a user's text stays text. The only markup is what documents/html.py has escaped.

function fillElement(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value || value === 0) element.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) element.append(child);
  return element;
}

const h = (tag, attributes, ...children) => fillElement(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fillElement(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const classes = (...names) => names.filter(Boolean).join(" ");
const counted = (count, one, many) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
const entryLink = (number, text = String(number), attributes = {}) => h("a", { href: `#entry=${number}`, ...attributes }, text);

/** Fills `container` a page at a time, so that a long list costs only what is shown. Printing takes more. */
function paged(container, items, size, draw) {
  let shown = 0;
  const button = h("button", { type: "button", class: "more", onclick: () => showMore(size)?.querySelector("summary, a")?.focus() });
  const omitted = h("p", { class: "quiet omitted", hidden: true });
  function showMore(count) {
    const added = items.slice(shown, shown + count).map((item, at) => draw(item, items[shown + at - 1]));
    fillElement(container, {}, added);
    shown += added.length;
    button.dataset.shown = shown;
    button.hidden = shown === items.length;
    button.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
    return [added[0]].flat().at(-1);
  }
  const extend = ({ detail: most }) => showMore(Math.max(0, most - shown));
  button.addEventListener("extend", extend);
  button.addEventListener("print", (event) => {
    extend(event);
    omitted.hidden = button.hidden;
    omitted.textContent = `${(items.length - shown).toLocaleString("en")} more are left out. Narrow the filters to print them.`;
  });
  showMore(size);
  return [button, omitted];
}
