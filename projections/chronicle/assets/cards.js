// Cards, small in a sentence and whole on the table.

const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const COURTS = { J: "jack", Q: "queen", K: "king", A: "ace" };
// Without it, a phone draws a suit as an emoji.
const AS_TEXT = "\ufe0e";
const EMBLEMS = {
  Wands: "M7 22 17 2M13 10c2-2 5-2 7-1-2 2-5 2-7 1M11 14c-3 0-5-2-5-5 3 1 5 2 5 5",
  Cups: "M5 3h14c0 7-3 10-7 10S5 10 5 3M12 13v7M7 21h10M6 7h12",
  Swords: "M12 1l2 4v11h-4V5zM6 16h12M12 16v6M10 23h4",
  Pentacles: "M12 2a10 10 0 1 0 .01 0M12 3l5.3 16.3L3.4 9.2h17.2L6.7 19.3z",
};
const ring = (x, y, radius) => `M${x - radius} ${y}a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
// In the order of their numbers.
const MAJOR_EMBLEMS = [
  `M5 19C6 14 5 11 3 10c3-1 5 1 6 3 0-3 1-6 3-8 2 2 3 5 3 8 1-2 3-4 6-3-2 1-3 4-2 9zM5 22h14${ring(12, 3, 1.3)}${ring(2.5, 12.5, 1.2)}${ring(21.5, 12.5, 1.2)}`, // A jester's cap
  "M12 6C9 1 4 2 4 6s5 5 8 0 8-4 8 0-5 5-8 0M12 11v12M10.5 14h3M7 14l-2-1M17 14l2-1", // Infinity over a wand
  "M3 3h4M5 3v18M3 21h4M17 3h4M19 3v18M17 21h4M14.5 7.5a4.6 4.6 0 1 0 0 9 5.5 5.5 0 0 1 0-9", // The moon between pillars
  `${ring(12, 11, 5)}M12 16v7M8.5 20h7M7 4 6 2M12 3.5V1M17 4l1-2`, // Venus, crowned
  "M4 18 2 7l6 5 4-8 4 8 6-5-2 11zM4 21h16", // A crown
  `${ring(5.5, 18.5, 3)}${ring(18.5, 18.5, 3)}M7.7 16.3 20 4l2.5 2.5M17.5 6.5l2 2M16.3 16.3 4 4 1.5 6.5M6.5 6.5l-2 2`, // Crossed keys
  "M12 21C-4 10 6-1 12 7c6-8 16 3 0 14", // A heart
  `M3 7l9-5 9 5zM6 7v5M18 7v5M4 12h16v4H4z${ring(7, 19, 3)}${ring(17, 19, 3)}`, // A chariot
  "M12 1l3 3 4-.5.5 4L23 11l-2.5 3.5.5 4.5-4.5.5L12 23l-4.5-3.5L3 19l.5-4.5L1 11l3.5-3.5.5-4L9 4zM8 10l2 .5M16 10l-2 .5M10.5 13.5h3L12 15v1.5m-2.5 1L12 16.5l2.5 1", // A lion
  `${ring(12, 3, 1.8)}M7 9l5-4 5 4zM8 9v11M16 9v11M6 20h12v2H6zM12 12c2 2.5 2 5 0 5s-2-2.5 0-5`, // A lantern
  `${ring(12, 12, 10)}${ring(12, 12, 3)}M12 2v7M12 15v7M2 12h7M15 12h7M5 5l5 5M14 14l5 5M19 5l-5 5M10 14l-5 5`, // A wheel
  "M12 2v19M7 21h10M4.5 6h15M4.5 6 1 14h7zM19.5 6 16 14h7zM1 14c1 3 6 3 7 0M16 14c1 3 6 3 7 0", // Scales
  `M4 2h16M12 2v15.5M12 10l5-3-5-1M12 16l-4-2 4-2 4 2z${ring(12, 20, 2.5)}`, // A man hung by one foot
  `M8 22v-5c-7-3-5-15 4-15s11 12 4 15v5zM10.7 22v-3M13.3 22v-3M12 14v1.5${ring(8.7, 10.5, 1.7)}${ring(15.3, 10.5, 1.7)}`, // A skull
  "M2 2h8c0 4-2 6-4 6S2 6 2 2M6 8v4M3.5 12h5M14 12h8c0 4-2 6-4 6s-4-2-4-6M18 18v4M15.5 22h5M12 3c5 0 2 4 6 6.5", // One cup poured into another
  "M6 9C2 7 2 4 3 2c1 3 3 4 6 5h6c3-1 5-2 6-5 1 2 1 5-3 7 0 6-3 9-6 14C9 18 6 15 6 9M8.5 11l2 1.5M15.5 11l-2 1.5M10.5 16.5h3", // A horned head
  "M4 23h12M6 23V12L4 10V6h3v2h2V6h2v2h2v3l1 1v11M9 23v-4h2v4M10 13v2M22 1l-6 5h5l-5 6", // A tower, struck
  "M12 1l1.5 7.3L18 6l-2.3 4.5L23 12l-7.3 1.5L18 18l-4.5-2.3L12 23l-1.5-7.3L6 18l2.3-4.5L1 12l7.3-1.5L6 6l4.5 2.3z", // A star
  "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2M19 6v4M17 8h4", // A crescent
  `${ring(12, 12, 5)}M12 1v3M12 20v3M1 12h3M20 12h3M4 4l2.3 2.3M17.7 17.7 20 20M20 4l-2.3 2.3M6.3 17.7 4 20`, // The sun
  "M1 6v4M1 8h9c5 0 9-2 12-5v10c-3-3-7-5-12-5M5 8v13l4-2.5 4 2.5V8.5M9 11v5M7 13.5h4", // A trumpet and its banner
  `${ring(12, 12, 10)}M12 2c-7 5-7 15 0 20 7-5 7-15 0-20M3 8.5h18M3 15.5h18`, // A globe
];

function roman(number) {
  return "X".repeat(number / 10) + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][number % 10] || "0";
}

function readCard(name) {
  if (name === "JK") return { rank: "JK", pip: "★", short: "Joker", spoken: "Joker" };
  const [, rank, suit] = name.match(/^(10|[2-9JQKA])([CDHS])$/) ?? [];
  if (rank) {
    const pip = SUITS[suit][0] + AS_TEXT;
    const spoken = `${COURTS[rank] ?? rank} of ${SUITS[suit][1]}`;
    return { rank, pip, short: rank + pip, spoken, colour: "DH".includes(suit) && "red" };
  }
  const named = { short: name, spoken: name };
  const [, minor, tarotSuit] = name.match(/^(\w+) of (Wands|Cups|Swords|Pentacles)$/) ?? [];
  if (minor) return { ...named, top: minor, bottom: tarotSuit, colour: tarotSuit, emblem: EMBLEMS[tarotSuit] };
  const number = record.majors.indexOf(name);
  return number < 0 ? { ...named, bottom: name } : { ...named, top: roman(number), bottom: name, colour: "major", emblem: MAJOR_EMBLEMS[number] };
}

function chip(name) {
  const card = readCard(name);
  return h("span", { class: classes("chip", card.colour), title: card.spoken, role: "img", "aria-label": card.spoken }, card.short);
}

function cardFace({ name, down, won, reversed }) {
  if (!name) return h("div", { class: "card back", role: "img", "aria-label": "a card face down" });
  const card = readCard(name);
  const attributes = {
    class: classes("card", card.colour, !card.pip && "named", down && "down", won && "won", reversed && "reversed"),
    role: "img",
    "aria-label": card.spoken + (down ? ", face down" : ""),
  };
  if (card.pip) {
    return h("div", attributes, h("span", {}, card.rank), h("span", { class: "pip" }, card.pip), h("span", { class: "corner" }, card.rank));
  }
  const emblem = card.emblem && svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: card.emblem }));
  return h("div", attributes, h("span", {}, card.top), emblem, h("span", {}, card.bottom), !emblem && h("span", {}));
}

function layout(rows) {
  const place = (card) => h("div", { class: "place" }, cardFace(card), card.note && h("small", {}, card.note));
  const hand = (row) => [row.label && h("small", {}, row.label), h("div", { class: classes("hand", row.grid && "grid") }, row.cards.map(place))];
  return h("div", { class: "layout" }, rows.map(hand));
}

/** Draws the cards that documents/html.py has named. */
function drawCards(within) {
  for (const each of within.querySelectorAll("[data-chip]")) each.replaceWith(chip(each.dataset.chip));
  for (const each of within.querySelectorAll("[data-card]")) each.replaceWith(cardFace({ name: each.dataset.card }));
  for (const each of within.querySelectorAll("[data-layout]")) {
    const rows = JSON.parse(each.dataset.layout);
    const drawn = layout(rows);
    const cards = rows.flatMap((row) => row.cards);
    drawn.querySelectorAll(".place").forEach((place, at) => {
      place.lies = { card: cards[at].name, note: cards[at].note };
    });
    each.replaceWith(drawn);
  }
}
