// The server says which cards lie where. The chronicle's cards.js draws them.

const record = { majors: JSON.parse(document.body.dataset.majors) };
const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

function drawCards(within) {
  for (const each of findAll("[data-chip]", within)) {
    const [chip] = words(`\ufdd0${each.dataset.chip}\ufdd2`).filter((piece) => piece instanceof Node);
    chip.setAttribute("role", "img");
    chip.setAttribute("aria-label", chip.title);
    each.replaceWith(chip);
  }
  for (const each of findAll("[data-card]", within)) each.replaceWith(cardFace({ name: each.dataset.card }));
  for (const each of findAll("[data-layout]", within)) {
    const rows = JSON.parse(each.dataset.layout);
    const drawn = layout(rows);
    const cards = rows.flatMap((row) => row.cards);
    findAll(".place", drawn).forEach((place, at) => {
      place.dataset.names = JSON.stringify([cards[at].name, cards[at].note]);
    });
    each.replaceWith(drawn);
  }
}

/** Where the open move chooses among cards that lie on the felt, those very cards are the things to tap. */
function playFromTheFelt() {
  for (const place of findAll("#felt .place")) {
    place.removeAttribute("role");
    place.removeAttribute("tabindex");
    place.removeAttribute("aria-pressed");
    place.choice = null;
  }
  for (const each of findAll("#moves .on-felt")) each.classList.remove("on-felt");
  const field = find("#moves details[open] > form > [data-at-once]");
  if (!field) return;
  const inputs = findAll("input", field);
  for (const spread of findAll("#felt .layout").reverse()) {
    const free = findAll(".place", spread);
    const places = inputs.map((input) => {
      const at = free.findIndex((place) => JSON.parse(place.dataset.names).includes(input.value));
      return at < 0 ? null : free.splice(at, 1)[0];
    });
    if (places.includes(null)) continue;
    places.forEach((place, at) => {
      Object.assign(place, { choice: inputs[at], role: "button", tabIndex: 0, ariaPressed: inputs[at].checked });
    });
    field.closest("details").classList.add("on-felt");
    return;
  }
}

document.addEventListener("click", ({ target }) => target.closest(".place")?.choice?.click());
document.addEventListener("keydown", (event) => {
  if (!event.target.choice || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.choice.click();
});
document.addEventListener("change", () => {
  for (const place of findAll("#felt .place[role]")) place.ariaPressed = place.choice.checked;
});
document.addEventListener("toggle", ({ target }) => target.closest("#moves") && playFromTheFelt(), true);
drawCards(document.body);
playFromTheFelt();
