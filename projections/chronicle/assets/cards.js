// Cards, small in a sentence and whole on the table.

// The marks of projections/text.py.
const MARKED = /([\ufdd0\ufdd1])([^\ufdd0-\ufdd2]*)\ufdd2/;
const CARD_MARK = "\ufdd0";
const SUITS = { C: ["♣", "clubs"], D: ["♦", "diamonds"], H: ["♥", "hearts"], S: ["♠", "spades"] };
const COURTS = { J: "jack", Q: "queen", K: "king", A: "ace" };
// Without it, a phone draws a suit as an emoji.
const AS_TEXT = "\ufe0e";
const EMBLEMS = {
  Wands: "M7 22 17 2M13 10c2-2 5-2 7-1-2 2-5 2-7 1M11 14c-3 0-5-2-5-5 3 1 5 2 5 5",
  Cups: "M5 3h14c0 7-3 10-7 10S5 10 5 3M12 13v7M7 21h10M6 7h12",
  Swords: "M12 1l2 4v11h-4V5zM6 16h12M12 16v6M10 23h4",
  Pentacles: "M12 2a10 10 0 1 0 .01 0M12 3l5.3 16.3L3.4 9.2h17.2L6.7 19.3z",
  major: "M12 1l2 7 6-4-4 6 7 2-7 2 4 6-6-4-2 7-2-7-6 4 4-6-7-2 7-2-4-6 6 4z",
};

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
  if (minor) return { ...named, top: minor, bottom: tarotSuit, colour: tarotSuit };
  const number = record.majors.indexOf(name);
  return number < 0 ? { ...named, bottom: name } : { ...named, top: roman(number), bottom: name, colour: "major" };
}

/** A line of the ledger's, with its cards drawn small. */
function words(text) {
  const pieces = text.split(MARKED);
  return pieces.map((piece, at) => {
    if (at % 3 === 0) return piece;
    if (at % 3 === 1) return null;
    if (pieces[at - 1] !== CARD_MARK) return piece;
    const card = readCard(piece);
    return h("span", { class: classes("chip", card.colour), title: card.spoken }, card.short);
  });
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
  const emblem = card.colour && svg("svg", { viewBox: "0 0 24 24" }, svg("path", { d: EMBLEMS[card.colour] }));
  return h("div", attributes, h("span", {}, card.top), emblem, h("span", {}, card.bottom), !emblem && h("span", {}));
}

function layout(rows) {
  const place = (card) => h("div", { class: "place" }, cardFace(card), card.note && h("small", {}, card.note));
  const hand = (row) => [row.label && h("small", {}, row.label), h("div", { class: classes("hand", row.grid && "grid") }, row.cards.map(place))];
  return h("div", { class: "layout" }, rows.map(hand));
}
