// The server says which cards lie where. The chronicle's cards.js draws them.

const record = { majors: JSON.parse(document.body.dataset.majors) };
const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

/** Where a move chooses among cards that lie on the felt, those very cards are the things to tap. */
function playFromTheFelt() {
  for (const place of findAll("#felt .place")) Object.assign(place, { choice: null, role: null, ariaPressed: null }).removeAttribute("tabindex");
  for (const field of findAll("#moves [data-at-once]")) {
    const move = field.closest("details");
    // A card may serve several moves, so it is the open one's. A place in a grid serves only one.
    const places = (move.open && placesOf(field, "card")) || placesOf(field, "note");
    move.classList.toggle("on-felt", Boolean(places));
    for (const [place, choice] of places ?? []) Object.assign(place, { choice, role: "button", tabIndex: 0, ariaPressed: choice.checked });
  }
}

/** Each of a field's choices with its own place, if one layout has them all. */
function placesOf(field, key) {
  for (const spread of findAll("#felt .layout").reverse()) {
    const free = findAll(".place", spread).filter((place) => !place.choice);
    const pairs = findAll("input", field).map((input) => {
      const at = free.findIndex((place) => place.lies[key] === input.value);
      return at < 0 ? null : [free.splice(at, 1)[0], input];
    });
    if (!pairs.includes(null)) return pairs;
  }
  return null;
}

/** A television cannot be scrolled, so what lies on its felt shrinks until it fits. A game starts out large. */
function fitTheFelt() {
  const felt = find(".shared .felt");
  for (let zoom = find("#felt .game") ? 1.5 : 1; felt && zoom > 0.4; zoom -= 0.05) {
    for (const each of felt.children) each.style.zoom = zoom;
    if (felt.scrollHeight <= felt.clientHeight) return;
  }
}

addEventListener("resize", fitTheFelt);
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
