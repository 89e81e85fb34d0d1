// The journal, entry by entry, by docs/format.md. It has the same parts and words as docs/verify_journal.py.

class Checker {
  hashes = ["0".repeat(64)];
  versions = new Counter();
  counts = new Counter();
  listed = new Set();
  secrets = new Map();
  opened = new Set();
  // The digests of the notes' words that have been public, and of those that are redacted.
  shown = new Set();
  redacted = new Set();
  // Each pile at each version: all its cards, and those that are out of the stock, by zone.
  piles = new Map();
  seeds = new Map();
  live = new Map();
  cut = "";
  counter = 0;
  spent = 0;
  // The dice of secret rolls are counted as if of seed 0, which is published.
  published = new Set([0]);
  recomputed = new Counter();
  // The seed for the next secret entry, and the seed, counter and cut of the one being revealed.
  reserve = null;
  own = null;
  // The entry's stir, and the counter that it began with.
  stir = null;
  start = 0;
  // The events of each aggregate, but for purses, of which the balances are enough.
  events = new Map();
  balances = new Counter();
  // The count of each holding of an item, at each version.
  holdings = new Map();
  rules = 1;
  // Of each entry that could still be undone: each aggregate's version before and after it, and its payments.
  undoable = new Map();

  entry(line) {
    const [number, events, secrets, claimed] = fields(line, { entry: "int", events: "list", secrets: "list", hash: "string" });
    need(number === this.hashes.length, "an entry is out of order");
    const rows = events.map((event) => fields(event, { aggregate: "string", version: "int", topic: "string", data: "string" }));
    need(chainHash(this.hashes.at(-1), rows) === claimed, "the hash is wrong");
    need(same(rows[0].slice(0, 3), ["journal", number, "entry"]), "the header is missing");
    this.hashes.push(claimed);
    const header = parse(rows[0][3]);
    this.keepSecrets(optional(header, "secrets", []), secrets);
    this.rulesVersion(header);
    [this.stir, this.start] = [optional(header, "stir"), this.counter];
    const isAPlayers = typeof this.stir === "string" && this.stir && optional(header, "seat") === true;
    need(this.stir === null || isAPlayers, "a stir is not a player's");
    const facts = rows.slice(1).map((row) => this.fact(...row));
    const opened = new Set(facts.filter(({ event }) => Object.hasOwn(event, "salt")).map(({ event }) => event.secret));
    need(
      sameSet(opened, new Set(optional(header, "opens", []))) && [...opened].every((each) => this.secrets.has(each)),
      "an opened secret is missing",
    );
    this.words(header, facts);
    const payments = this.payments(facts);
    this.items(facts);
    const reverts = facts.filter(({ topic }) => topic === "reverted");
    if (header.action === "journal.undo" || Object.hasOwn(header, "undoes")) this.undo(header, reverts, payments);
    else {
      const spans = new Map();
      for (const { aggregate, version } of facts) spans.set(aggregate, [spans.get(aggregate)?.[0] ?? version - 1, version]);
      this.failedMove(header, reverts, spans);
      if (number > 1) this.undoable.set(number, { spans, paid: payments });
    }
    const taken = facts.map(({ topic }) => topic).filter((topic) => ["prep.kept", "chance.reserved"].includes(topic));
    need(!taken.length || same(taken, ["prep.kept", "chance.reserved"]), "the seed in reserve is not replaced in turn");
    this.own = null;
    need(this.spent === this.counter, "the chance counter has a gap");
    for (const each of opened) this.opened.add(each);
    new Steps(this, header, facts).check();
  }

  words(header, facts) {
    for (const { aggregate, topic, event } of facts) {
      if (topic === "note.worded") this.shown.add(event.words);
      if (topic !== "redaction.made") continue;
      need(header.action === "redaction.make", "words are withheld by what is no redaction");
      this.redacted.add(keyOf(aggregate));
    }
  }

  keepSecrets(listed, secrets) {
    const digests = secrets.map((secret) => digest(...fields(secret, { salt: "string", value: "string" })));
    need(same(digests, listed.filter((each) => digests.includes(each))), "a secret is not the one listed");
    for (const each of listed) this.listed.add(each);
    digests.forEach((each, at) => this.secrets.set(each, secrets[at].value));
  }

  fact(aggregate, version, topic, data) {
    this.versions.add(aggregate, 1);
    need(version === this.versions.get(aggregate), "an event is out of sequence");
    const [kind, event] = [aggregate.split(":")[0], parse(data)];
    const isFinal = kind === "purse" || kind === "chance";
    if (!isFinal) held(this.events, aggregate, []).push({ topic, event });
    need(topic !== "reverted" || (whole(event.to) >= 0 && event.to < version), "a revert goes nowhere");
    if ("salt" in event) need(digest(event.salt, event.value) === event.secret, "a secret is opened falsely");
    if (topic === "purse.debited" || topic === "purse.credited") {
      need(Number.isInteger(event.amount) && event.amount > 0, "an amount is not a positive whole number");
      this.balances.add(aggregate, topic === "purse.credited" ? event.amount : -event.amount);
    } else if (kind === "pile") this.pile(held(this.piles, keyOf(aggregate), [{ cards: [], zones: new Map() }]), topic, event);
    else if (kind === "chance") this.chance(topic, event);
    else if (kind === "prep" && topic !== "reverted") this.prep(this.events.get(aggregate), topic, event);
    need(topic !== "reverted" || !isFinal, "money or chance is turned back");
    return { aggregate, version, topic, event };
  }

  payments(facts) {
    const side = (wanted) =>
      facts
        .filter(({ topic }) => topic === wanted)
        .map(({ aggregate, event }) => [optional(event, "payer", keyOf(aggregate)), optional(event, "payee", keyOf(aggregate)), event.amount]);
    need(same(side("purse.debited"), side("purse.credited")), "the payments do not balance");
    return side("purse.debited");
  }

  items(facts) {
    const sides = { "item.left": [], "item.came": [] };
    for (const { aggregate, topic, event } of facts) {
      if (Object.hasOwn(sides, topic)) {
        const [holder, item, ...more] = keyOf(aggregate).split("/");
        present(more.length ? undefined : item);
        need(Number.isInteger(event.count) && event.count > 0, "a count is not a positive whole number");
        const [origin, to] = [optional(event, "origin", holder), optional(event, "to", holder)];
        if (origin !== "world" && to !== "world") sides[topic].push([item, event.count, origin, to]);
        const counts = held(this.holdings, aggregate, [0]);
        counts.push(exact(counts.at(-1) + (to === holder ? event.count : -event.count)));
        need(counts.at(-1) >= 0, "someone gives what they do not hold");
      } else if (topic === "reverted" && this.holdings.has(aggregate)) {
        const counts = this.holdings.get(aggregate);
        counts.push(present(counts[event.to]));
      }
    }
    need(same(sides["item.left"], sides["item.came"]), "the items do not balance");
  }

  undo(header, reverts, payments) {
    const number = optional(header, "undoes", null);
    need(header.action === "journal.undo" && number === header.args.entry && this.undoable.has(number), "an undo names no entry that could be undone");
    const { spans, paid } = this.undoable.get(number);
    this.undoable.delete(number);
    const when = (key) => optional(TABLES.reverted, key.split(":")[0], "always");
    const found = new Set(reverts.map(({ aggregate }) => aggregate));
    const due = [...spans].filter(([key]) => when(key) === "always" || (when(key) === "sometimes" && found.has(key)));
    need(
      same(reverts.map(({ aggregate, event }) => [aggregate, event.to]), due.map(([key, [before]]) => [key, before])),
      "an undo does not revert exactly what its entry changed",
    );
    for (const { aggregate, version } of reverts) {
      const isUnchanged = this.liveVersion(aggregate, version - 1) === this.liveVersion(aggregate, spans.get(aggregate)[1]);
      need(isUnchanged || when(aggregate) === "sometimes", "an undo takes back a later change too");
    }
    const back = paid.map(([payer, payee, amount]) => [payee, payer, amount]).reverse();
    need(same(payments.slice(0, back.length), back), "an undo does not pay back exactly what its entry paid");
    const hasRetired = (side) => (this.events.get(`named:${side}`) ?? []).some(({ topic }) => topic === "named.retired");
    for (const payment of payments.slice(back.length)) need(payment.slice(0, 2).some(hasRetired), "an undo makes a payment that undoes nothing");
  }

  /** The version itself, or the one that it went back to. */
  liveVersion(aggregate, version) {
    const events = this.events.get(aggregate);
    while (version && events[version - 1].topic === "reverted") version = events[version - 1].event.to;
    return version;
  }

  failedMove(header, reverts, spans) {
    for (const { aggregate, version, event } of reverts) {
      const isOwnChange = same(spans.get(aggregate), [event.to, version]) && event.to < version - 1;
      need(header.action === "rules.move" && aggregate.startsWith("pile:") && isOwnChange, "something is reverted outside an undo");
    }
  }

  rulesVersion(header) {
    const owner = optional(TABLES.owners, header.action.split(".")[0], "core");
    const known = Array.from({ length: TABLES.rules }, (_, at) => `${owner}/${at + 1}`);
    const version = known.indexOf(header.rules) + 1;
    need(version, "this verifier does not know that version of the rules");
    need(version >= this.rules, "the version of the rules goes back");
    this.rules = version;
  }

  prep(history, topic, event) {
    const kept = history[0].event;
    if (topic === "prep.kept") {
      need(
        history.length === 1 && [null, event.seed].includes(this.reserve) && event.cut === this.cut,
        "a secret entry does not take the seed in reserve and the cut",
      );
      return;
    }
    const opensSeed = topic === "prep.seed_opened";
    need(event.secret === kept[opensSeed ? "seed" : "secret"], "another secret is revealed");
    this.own = opensSeed ? { seed: event.value, counter: 0, cut: kept.cut } : null;
  }

  secretRoll({ die, faces }) {
    if (!this.own) return this.picked({ source: "table" }, "open", facesOf(die), faces);
    this.own.counter = follow(this.own.seed, this.own.counter, this.own.cut, facesOf(die), faces);
    this.counts.add("ledger", faces.length);
    this.recomputed.add(0, faces.length);
  }

  chance(topic, event) {
    if (topic === "chance.committed") {
      need(event.seed === this.seeds.size + 1, "a seed is out of sequence");
      this.seeds.set(event.seed, event);
      this.live.set(event.role, event.seed);
      const seed = this.secrets.get(event.secret);
      if (seed) need(toHex(sha256(fromHex(seed))) === event.commitment, "a seed is not as committed");
    } else if (topic === "chance.published") {
      need(event.secret === this.seeds.get(event.seed).secret, "another seed is published");
      this.published.add(event.seed);
    } else if (topic === "chance.cut") this.cut = event.words;
    else if (topic === "chance.spent") this.spent = event.counter;
    else if (topic === "chance.reserved" || topic === "chance.reserve_replaced") this.reserve = event.secret;
    else if (topic === "chance.disowned") this.reserve = null;
    else if (topic === "chance.rolled" && event.source === "prepared") this.secretRoll(event);
    else if (topic === "chance.rolled") this.picked(event, "open", facesOf(event.die), event.faces);
  }

  /** `choices` is null where it depends on a card that this copy does not show. */
  picked(event, role, choices, results) {
    need(!choices || results.every((result) => choices.includes(result)), "a card or a face is impossible");
    this.counts.add(event.source, results.length);
    if (event.source !== "ledger") return;
    const [counter, last, ...more] = event.counters.map(whole);
    const seed = this.secrets.get(this.seeds.get(event.seed).secret);
    need(!more.length && counter === this.counter && last + 1 >= counter + results.length, "the chance counter has a gap");
    need(event.seed === this.live.get(role), "the wrong seed is used");
    this.counter = last + 1;
    if (seed && choices) {
      const [own, start] = this.stir ? [stirred(seed, this.stir), this.start] : [seed, 0];
      need(start + follow(own, counter - start, this.cut, choices, results) === this.counter, "the chance counter has a gap");
      this.recomputed.add(event.seed, results.length);
    }
  }

  drawn(cards, zones, event) {
    const slot = optional(event, "card") || event.secret;
    const out = [...zones.values()].flat();
    const hidden = [...out, slot].filter((each) => this.listed.has(each));
    const stock = hidden.every((each) => this.secrets.has(each)) ? [...cards] : null;
    for (const each of stock ? out : []) remove(stock, this.secrets.get(each) ?? each);
    this.picked(event, hidden.length ? "hidden" : "open", stock, [this.secrets.get(slot) ?? slot]);
    held(zones, event.to, []).push(slot);
  }

  pile(history, topic, event) {
    let cards = history.at(-1).cards;
    let zones = new Map([...history.at(-1).zones].map(([name, zone]) => [name, [...zone]]));
    if (topic === "reverted") ({ cards, zones } = history[event.to]);
    else if (topic === "pile.formed") {
      cards = "cards" in event ? event.cards : [...optional(TABLES.decks, event.kind)];
      zones = new Map();
    } else if (topic === "pile.added") cards = [...cards, ...event.cards];
    else if (topic === "pile.dropped") {
      remove(zones.get(event.origin), event.card);
      remove((cards = [...cards]), event.card);
    } else if (topic === "pile.drawn") this.drawn(cards, zones, event);
    else if (topic === "pile.opened") {
      const [zone, ...more] = [...zones.values()].filter((each) => each.includes(event.secret));
      present(more.length ? undefined : zone)[zone.indexOf(event.secret)] = event.value;
    } else if (topic === "pile.moved") {
      remove(zones.get(event.origin), event.slot);
      if (event.to !== "stock") held(zones, event.to, []).push(event.slot);
    } else if (topic !== "pile.blinded") {
      need(topic === "pile.shuffled", "this verifier does not know what that does to a pile");
      zones = new Map([...zones].filter(([name]) => !event.zones.includes(name)));
    }
    history.push({ cards, zones });
  }
}

function* linesOf(bytes) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf(10, start) + 1 || bytes.length;
    yield [() => decoder.decode(bytes.subarray(start, end)), end / bytes.length];
    start = end;
  }
}

const COVER = "The first line";

/** Yields how far it has come, and returns the verdict. `holds` is null if this page cannot judge the file. */
function* verifying(bytes, seals) {
  const checker = new Checker();
  const lines = linesOf(bytes);
  let [place, name, version, copy, entries, head] = [COVER];
  try {
    const cover = parse(lines.next().value[0]());
    [name, version, copy, entries, head] = fields(cover, { format: "string", version: "int", copy: "string", entries: "int", head: "string" });
    need(name === "campaign-ledger journal" && version === 1, "it is not a journal of format 1");
    for (const [read, share] of lines) {
      place = `Entry ${checker.hashes.length}`;
      const line = read();
      if (line.trim()) checker.entry(parse(line));
      yield share;
    }
    place = "The journal";
    need(checker.hashes.length - 1 === entries && checker.hashes.at(-1) === head, "it does not end as its first line says");
    const words = [...checker.shown].filter((each) => !checker.redacted.has(each));
    need(words.every((each) => checker.secrets.has(each)), "the words of a note are missing, and no entry redacts them");
    const player = new Set([...checker.opened, ...words]);
    need(sameSet(new Set(checker.secrets.keys()), optional({ gm: checker.listed, player }, copy)), "it has the wrong secrets");
  } catch (error) {
    const known = error instanceof Wrong || error instanceof Beyond;
    const message = `${place}: ${known ? error.message : "it is damaged, or describes something impossible"}.`;
    return { holds: error instanceof Beyond ? null : false, message, isJournal: place !== COVER };
  }
  const later = seals.filter((seal) => /^[0-9]{1,15}:[0-9a-f]{64}$/.test(seal) && parseInt(seal) > entries);
  const missing = seals.find((seal) => !later.includes(seal) && seal !== `${parseInt(seal)}:${checker.hashes[parseInt(seal)] ?? " "}`);
  if (missing !== undefined) return { holds: false, message: `The seal ${missing} is not in this record: it was rewritten, or is another campaign's.` };
  if (later.length) {
    const last = Math.max(...later.map((seal) => parseInt(seal)));
    return { holds: null, isTooOld: true, message: `The journal ends at entry ${entries}, and a seal is of entry ${last}. Ask for a newer journal.` };
  }
  const recomputed = sum([...checker.published].map((seed) => checker.recomputed.get(seed)));
  const [waiting, fromTable] = [checker.counts.get("ledger") - recomputed, checker.counts.get("table")];
  const message = `The record holds. Cards and dice: ${recomputed} recomputed, ${waiting} waiting, ${fromTable} from the table. Seal: ${entries}:${head}`;
  return { holds: true, message, entries, head, recomputed, waiting, fromTable };
}
