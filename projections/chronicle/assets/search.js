// Searching, by the rules of projections/model/words.py and query.py, and marking what was found.

const ACE = record.search.ace;
const OPTIONAL = new RegExp(`[${record.search.optional}]`, "gu");
const LETTER = `[\\p{L}\\p{M}\\p{N}${ACE}\\u200c\\u200d]`;
const UNSPACED = `[${record.search.unspaced}]`;
const WORD = new RegExp(`(?=${UNSPACED})${LETTER}|(?:(?!${UNSPACED})${LETTER})+`, "gu");
const TERM = /"([^"]*)"|([a-z0-9]+ of (?:clubs|diamonds|hearts|spades|wands|cups|swords|pentacles)(?![^ "])|[^ "]+)/gi;
const isAscii = (text) => /^[ -~]*$/.test(text);

/** Going through capitals makes "ss" of "ß", as Python's `casefold` does. */
function fold(text) {
  if (isAscii(text)) return text.toLowerCase();
  return text.normalize("NFKC").toLowerCase().toUpperCase().toLowerCase().replaceAll("ς", "σ").replaceAll("’", "'").normalize("NFKC");
}

function wordsIn(folded) {
  if (isAscii(folded)) return folded.match(/[a-z0-9]+/g) ?? [];
  return folded.normalize("NFD").replaceAll("и\u0306", "й").replace(OPTIONAL, "").normalize("NFC").match(WORD) ?? [];
}

/** Words, ready for `isIn`. An ace among their cards is listed again, to tell AS from the word "as". */
function searchable(text, cards = []) {
  const aces = cards.filter((name) => /^A[CDHS]$/.test(name)).map((name) => ACE + name);
  const folded = fold([text.replaceAll(ACE, " "), ...aces].join(" "));
  return { folded, words: ` ${wordsIn(folded).join(" ")} ` };
}

function searchableHtml(html) {
  if (!/[<&]/.test(html)) return searchable(html);
  const nodes = parsed(html);
  return searchable(nodes.textContent, [...nodes.querySelectorAll("[data-chip]")].map((each) => each.dataset.chip));
}

/** The HTML of each step, and of any reason for an overrule. */
const toldIn = (entry) => [...stepsOf(entry).map((step) => step[1]), entry.reason ?? ""];

const isIn = (term, text) => (term.phrases.length ? term.phrases.some((phrase) => text.words.includes(` ${phrase}`)) : text.folded.includes(term.folded));

function termOf(written) {
  const folded = fold(written);
  // In small letters, "as" and "ad" are words.
  const isCard = Object.hasOwn(record.search.cards, folded) && !/^[Aa][cdhs]$/.test(written);
  const term = { folded, phrases: isCard ? record.search.cards[folded] : [wordsIn(folded).join(" ")].filter(Boolean) };
  const renamed = record.search.renamed.filter(([names]) => names.some((name) => isIn(term, searchable(name))));
  return { ...term, otherNames: renamed.flatMap(([names]) => names), entries: new Set(renamed.flatMap(([, numbers]) => numbers)) };
}

function termsOf(typed) {
  const text = typed.replace(/\s+/g, " ").replace(/[“”]/g, '"').replace(/[\ufe0e\ufe0f]/g, "");
  return [...text.matchAll(TERM)].map((match) => match[1]?.trim() ?? match[2]).filter(Boolean).map(termOf);
}

function hasTerm(entry, term) {
  entry.searched ??= searchableHtml(toldIn(entry).join(" "));
  return isIn(term, entry.searched) || term.entries.has(entry.number);
}

/** The steps that show why an entry was found, where its headline does not. */
function whyFound(entry, terms) {
  const headline = searchableHtml(entry.text);
  const missing = terms.filter((term) => !isIn(term, headline));
  return toldIn(entry).filter((html) => missing.some((term) => isIn(term, searchableHtml(html))));
}

/** Where in `text` these phrases are, as pairs of offsets, in order. */
function spansOf(text, phrases) {
  const found = [...text.matchAll(WORD)].flatMap((match) =>
    wordsIn(fold(match[0])).map((word) => ({ word, from: match.index, to: match.index + match[0].length })),
  );
  return found.flatMap(({ from }, at) =>
    phrases.flatMap((phrase) => {
      const run = found.slice(at, at + phrase.trim().split(" ").length);
      if (!`${run.map((each) => each.word).join(" ")} `.startsWith(phrase)) return [];
      // A mark is never parted from its letter.
      return [[from, run.at(-1).to + text.slice(run.at(-1).to).match(/^\p{M}*/u)[0].length]];
    }),
  );
}

function markMatches(within, terms) {
  const names = terms.flatMap((term) => term.otherNames).map((name) => searchable(name).words.slice(1));
  const phrases = [...terms.flatMap((term) => term.phrases), ...names.filter((name) => name.trim())];
  if (!phrases.length) return;
  for (const chip of within.querySelectorAll(".chip")) {
    const card = searchable(`${chip.title} ${chip.textContent}`);
    if (terms.some((term) => isIn(term, card))) chip.classList.add("found");
  }
  // A note's words are within its paragraphs, lists and tables.
  for (const node of [...within.querySelectorAll(".words, .words :not(.chip, .chip *)")].flatMap((each) => [...each.childNodes])) {
    if (node.nodeType !== Node.TEXT_NODE) continue;
    const pieces = [];
    let done = 0;
    for (const [from, to] of spansOf(node.data, phrases)) {
      if (to <= done) continue;
      pieces.push(node.data.slice(done, Math.max(from, done)), h("mark", {}, node.data.slice(Math.max(from, done), to)));
      done = to;
    }
    if (done) node.replaceWith(...pieces, node.data.slice(done));
  }
}
