// The server says which cards lie where. The chronicle's cards.js draws them.

const record = { majors: JSON.parse(document.body.dataset.majors) };
const find = (selector, within = document) => within.querySelector(selector);
const findAll = (selector, within = document) => [...within.querySelectorAll(selector)];

// The results that this seat has put away for itself.
const putAwayHere = new Set(JSON.parse(sessionStorage.getItem("put away") ?? "[]"));
// What lay on the felt when it was last drawn, with how many cards if it is a hand.
let dealsSeen = null;
// The game that was last tapped here.
let partTapped = null;

/** Call it whenever the felt or its moves may have been drawn again. */
function playFromTheFelt(onceArranged = () => {}) {
  arrangeTheFelt();
  offerTheCards();
  onceArranged();
  guardTheButtons();
  // What was ticked before the moves were drawn again is put back just after this.
  setTimeout(guardTheButtons);
  showTheNewDeal();
}

/** The games come from one region and this viewer's moves from another. Each game's moves go under its cards. */
function arrangeTheFelt() {
  for (const result of findAll("#felt .result")) result.hidden = putAwayHere.has(result.dataset.result);
  const games = findAll("#felt .game:not([hidden])");
  const latest = find("#latest .latest");
  const movesOf = (part) => findAll("#moves .moves").find((each) => each.dataset.part === part);
  const withMoves = (game) => (game ? [game, movesOf(game.dataset.part)] : []);
  // News of something else comes before a game that is over, but never before one that waits.
  const isNewsFirst = latest && !latest.matches(".aside") && games[0]?.matches(".result");
  const top = isNewsFirst ? [] : withMoves(games[0]);
  const parts = new Set([...top, ...findAll("#moves .held"), latest, ...games.flatMap(withMoves), ...findAll("#moves .moves")]);
  parts.delete(undefined);
  parts.delete(null);
  [...parts].forEach((part, at) => {
    part.style.order = at;
    part.classList.toggle("top", at === 0);
  });
  for (const moves of findAll("#moves .moves")) {
    const game = games.find((each) => each.dataset.part === moves.dataset.part);
    const isBeside = Boolean(game) && "ofAGame" in moves.dataset;
    // Only a change of place opens or shuts it, so that a tap on its name holds.
    if ("ofAGame" in moves.dataset && moves.isBeside !== isBeside) moves.open = isBeside;
    moves.isBeside = isBeside;
    moves.classList.toggle("beside", isBeside);
    moves.classList.toggle("behind", !isBeside || game !== games[0]);
  }
}

/** A move takes its game to the top of the felt. Call what this returns afterwards, and the view goes with it. */
function gameUnderTheFinger() {
  const game = () => findAll("#felt .game:not([hidden])").find((each) => each.dataset.part === partTapped);
  const before = game();
  if (!before || before.matches(".top")) return undefined;
  const { top } = before.getBoundingClientRect();
  return () => game()?.matches(".top") && top < innerHeight && scrollBy(0, game().getBoundingClientRect().top - Math.max(top, 0));
}

/** Where a move chooses among cards that lie on the felt, those very cards are the things to tap. */
function offerTheCards() {
  for (const place of findAll("#felt .place")) Object.assign(place, { choice: null, role: null, ariaPressed: null }).removeAttribute("tabindex");
  for (const field of findAll("#moves [data-at-once]")) {
    const move = field.closest("details");
    // A card may serve several moves, so it is the open one's. A place in a grid serves only one.
    const places = (move.open && placesOf(field, "card")) || placesOf(field, "note");
    move.classList.toggle("on-felt", Boolean(places));
    for (const [place, choice] of places ?? []) Object.assign(place, { choice, role: "button", tabIndex: 0, ariaPressed: choice.checked });
  }
}

/** A move is not played until it has all the choices that it needs. */
function guardTheButtons() {
  for (const button of findAll("#moves form .primary")) {
    button.disabled = findAll("[data-needed]", button.form).some((field) => !find(":checked", field));
  }
}

/** Not under the fingers of someone who is writing. */
function showTheNewDeal() {
  const lying = findAll(".felt [data-deal]:not([hidden])").sort((a, b) => a.style.order - b.style.order);
  const size = (each) => Number(each.dataset.count ?? 1);
  const fresh = dealsSeen && lying.find((each) => size(each) > (dealsSeen.get(each.dataset.deal) ?? 0));
  dealsSeen = new Map(lying.map((each) => [each.dataset.deal, size(each)]));
  if (!fresh || document.activeElement.matches("main :is(input:not([type=radio], [type=checkbox]), textarea)")) return;
  const { top, bottom } = fresh.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight * 0.6) fresh.scrollIntoView({ block: "start" });
}

/** Each of a field's choices with its own place, if one layout of its game has them all. Two such games would be mixed up. */
function placesOf(field, key) {
  const { part } = field.closest(".moves").dataset;
  const games = findAll("#felt .game:not(.result)").filter((game) => game.dataset.part === part);
  for (const spread of games.length === 1 ? findAll(".layout", games[0]).reverse() : []) {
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
  if (!felt) return;
  function shrink(least) {
    for (let zoom = find("#felt .game") ? 1.5 : 1; zoom > least; zoom -= 0.05) {
      for (const each of findAll(":scope > * > *", felt)) each.style.zoom = zoom;
      if (felt.scrollHeight <= felt.clientHeight) return true;
    }
    return false;
  }
  // Earlier results make way, the oldest first, before anything is too small to read across a room.
  const earlier = findAll("#felt .result:not(:first-child)");
  for (const each of earlier) each.hidden = false;
  while (!shrink(earlier.length ? 0.8 : 0.4) && earlier.length) earlier.pop().hidden = true;
}

document.addEventListener("click", ({ target }) => dialog?.contains(target) || (partTapped = target.closest(".felt [data-part]")?.dataset.part), true);
addEventListener("resize", fitTheFelt);
document.addEventListener("click", ({ target }) => target.closest(".place")?.choice?.click());
document.addEventListener("keydown", (event) => {
  if (!event.target.choice || !["Enter", " "].includes(event.key)) return;
  event.preventDefault();
  event.target.choice.click();
});
document.addEventListener("change", () => {
  for (const place of findAll("#felt .place[role]")) place.ariaPressed = place.choice.checked;
  guardTheButtons();
});
// A second tap on a choice takes it back, with no change event.
document.addEventListener("click", () => setTimeout(guardTheButtons));
// A move that has gone on to the table's own cards is no longer one to put back when the moves are drawn again.
document.addEventListener("submit", ({ target }) => {
  if (!target.closest("[data-picker]")) return;
  for (const [move, form] of unsentMoves) if ("sentBy" in form) unsentMoves.delete(move);
});
// The GM puts a result away for everyone, and a player only on their own screen.
document.addEventListener("click", (event) => {
  if (!event.target.closest(".seat .put-away")) return;
  event.preventDefault();
  putAwayHere.add(event.target.closest(".result").dataset.result);
  sessionStorage.setItem("put away", JSON.stringify([...putAwayHere]));
  playFromTheFelt();
});
document.addEventListener("toggle", ({ target }) => target.closest("#moves") && offerTheCards(), true);
drawCards(document.body);
playFromTheFelt();
