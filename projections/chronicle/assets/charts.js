// A purse at the end of each day. A pointer, the arrow keys, the buttons or a typed day read off any day.

const MOST_DAY_LABELS = 5;

/** Round days, from `first` to `last`. */
function dayLabels(first, last) {
  let step = 1;
  for (let at = 0; (last - first) / step >= MOST_DAY_LABELS; at++) step *= [2, 2.5, 2][at % 3];
  const start = Math.ceil(first / step) * step;
  return Array.from({ length: Math.floor((last - start) / step) + 1 }, (_, at) => start + at * step);
}

function chart(person) {
  const { grid, points } = person.chart;
  const [low, high] = [grid[0][0], grid.at(-1)[0]];
  const [first, last] = [points[0][0], record.day];
  // Each day is as wide as any other, and `x` is where it starts.
  const x = (day) => (100 * (day - first)) / (last - first + 1);
  const y = (amount) => (100 * (high - amount)) / (high - low);
  const curve = `M0 ${y(points[0][1])}${points.map(([day, balance]) => `H${x(day)}V${y(balance)}`).join("")}H100`;
  const dot = h("span", { class: "dot" });
  const reading = h("p", { class: "quiet", role: "status" });
  const typed = h("input", { type: "number", inputmode: "numeric", min: first, max: last, oninput: type, onchange: () => read(day) });
  const step = (sign, label, by) => h("button", { type: "button", "aria-label": label, onclick: () => read(day + by) }, sign);
  const [earlier, later] = [step("‹", "The day before", -1), step("›", "The day after", 1)];
  let day = last;

  /** What is half typed is left as it is. */
  function type() {
    if (Number.isInteger(typed.valueAsNumber)) mark(typed.valueAsNumber);
  }
  function read(wanted) {
    mark(wanted);
    typed.value = day;
  }
  function mark(wanted) {
    day = Math.min(Math.max(wanted, first), last);
    [earlier.ariaDisabled, later.ariaDisabled] = [day === first, day === last];
    const [, balance, amount, number] = points.findLast((each) => each[0] <= day);
    Object.assign(dot.style, { left: `${x(day + 0.5)}%`, top: `${y(balance)}%` });
    reading.replaceChildren(`Day ${day}: ${amount}`, ...(number ? [", since ", entryLink(number, `entry ${number}`)] : []));
  }
  function point(event) {
    const box = event.currentTarget.getBoundingClientRect();
    read(first + Math.floor(((last - first + 1) * (event.clientX - box.left)) / box.width));
  }
  function press(event) {
    const wanted = { ArrowLeft: day - 1, ArrowRight: day + 1, PageUp: day - 30, PageDown: day + 30, Home: first, End: last }[event.key];
    if (wanted === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    read(wanted);
  }
  const plot = h(
    "div",
    {
      class: "plot",
      style: { marginLeft: `${0.5 + 0.42 * Math.max(...grid.map(([, label]) => label.length))}rem` },
      tabindex: "0",
      role: "img",
      "aria-label": `${person.name}: from ${points[0][2]} to ${person.purse}. The arrow keys read each day.`,
      onpointermove: point,
      onpointerdown: point,
      onkeydown: press,
    },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "grid", d: grid.map(([amount]) => `M0 ${y(amount)}H100`).join("") }),
      svg("path", { class: "area", d: `${curve}V${y(0)}H0z` }),
      svg("path", { class: "curve", d: curve }),
    ),
    grid.map(([amount, label]) => h("small", { style: { bottom: `${100 - y(amount)}%` } }, label)),
    dayLabels(first, last).map((each) => h("small", { class: "day", style: { left: `${x(each + 0.5)}%` } }, `Day ${each}`)),
    dot,
  );
  read(last);
  return h(
    "figure",
    {},
    h("figcaption", {}, h("a", { href: `#person=${person.id}` }, person.name), h("strong", {}, person.purse)),
    plot,
    h("div", { class: "stepper" }, earlier, h("label", {}, "Day ", typed), later),
    reading,
  );
}
