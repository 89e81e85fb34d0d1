// A purse over the length of the story. The pointer or the arrow keys read off any point.

function chart(person) {
  const { grid, points } = person.chart;
  const [low, high] = [grid[0][0], grid.at(-1)[0]];
  // Two parties' game sessions can overlap, and the line must never turn back.
  let reached = 0;
  const places = new Map(points.map((point) => [point, (reached = Math.max(reached, byNumber[point[0]].order))]));
  const x = (point) => (100 * places.get(point)) / Math.max(entries.length - 1, 1);
  const y = (amount) => (100 * (high - amount)) / (high - low);
  const curve = `M${x(points[0])} ${y(0)}${points.map((point) => `H${x(point)}V${y(point[1])}`).join("")}H100`;
  const dot = h("span", { class: "dot" });
  const reading = h("small", { role: "status" });
  let at = 0;

  function read(index) {
    at = Math.min(Math.max(index, 0), points.length - 1);
    const [number, balance, amount] = points[at];
    Object.assign(dot.style, { left: `${x(points[at])}%`, top: `${y(balance)}%` });
    reading.replaceChildren(`${amount} at `, entryLink(number, `entry ${number}`));
  }
  function point(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const across = (100 * (event.clientX - box.left)) / box.width;
    read(points.filter((each) => x(each) <= across).length - 1);
  }
  const plot = h(
    "div",
    {
      class: "plot",
      style: { marginLeft: `${0.5 + 0.42 * Math.max(...grid.map(([, label]) => label.length))}rem` },
      tabindex: "0",
      role: "img",
      "aria-label": `${person.name}: from ${points[0][2]} to ${person.purse}. The arrow keys read each change.`,
      onpointermove: point,
      onpointerdown: point,
      onkeydown: (event) => read(at + ({ ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0)),
    },
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      svg("path", { class: "grid", d: grid.map(([amount]) => `M0 ${y(amount)}H100`).join("") }),
      svg("path", { class: "area", d: `${curve}V${y(0)}z` }),
      svg("path", { class: "curve", d: curve }),
    ),
    grid.map(([amount, label]) => h("small", { style: { bottom: `${100 - y(amount)}%` } }, label)),
    dot,
  );
  read(points.length - 1);
  return h(
    "figure",
    {},
    h("figcaption", {}, h("a", { href: `#person=${person.id}` }, person.name), h("strong", {}, person.purse)),
    plot,
    h("div", { class: "ends" }, h("small", {}, `Day ${entries[0].day}`), reading, h("small", {}, `Day ${record.day}`)),
  );
}
