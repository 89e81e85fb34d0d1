// One entry's steps, held against the record. docs/format.md explains each claim, under "Steps".

const PLAYING_SUITS = { Cups: "H", Pentacles: "D", Swords: "S", Wands: "C" };
const PLAYING_RANKS = { Ace: "A", Page: "J", Knight: "J", Queen: "Q", King: "K" };

/** The claims name its methods from `paid` on. Each of `events` has an aggregate, a topic and the event itself. */
class Steps {
  constructor(record, header, events) {
    Object.assign(this, { record, header, events, steps: header.steps });
    this.rolls = events.flatMap(({ topic, event }, place) => (topic === "chance.rolled" ? [{ place, event }] : []));
    this.next = new Counter();
    // The places of the payments and rolls that steps show, and of those that some step leaves to the others.
    this.shown = new Set();
    this.leftToOthers = [];
  }

  check() {
    const plans = this.of("prep.revealed");
    this.rules = this.record.rules;
    this.steps.forEach(({ step }, place) => {
      if (step === "prep.revealed") {
        this.rules = optional(parse(plans.shift().value), "rules", 1);
        need(Number.isInteger(this.rules) && this.rules >= 1 && this.rules <= TABLES.rules, "this verifier does not know that version of the rules");
      }
      for (const claim of optional(TABLES.claims, step, [])) {
        const [name, ...words] = claim.split(" ");
        Object.assign(this, { place, step, claim: `${step} ${claim}`, values: this.steps[place].values });
        need(this[name](...words), `the step ${step} shows something that the events do not bear out ("${claim}")`);
      }
    });
    need(this.leftToOthers.every((place) => this.shown.has(place)), "a step shows nothing paid or rolled where something was");
  }

  of(topics) {
    return this.events.filter(({ topic }) => topics.split("|").includes(topic)).map(({ event }) => event);
  }

  filled(template) {
    return template.replace(/\{(\w+)\}/g, (_, name) => this.values[name] ?? "None");
  }

  ids(template) {
    const [slot, kind] = template.match(/<(.+)>/) ?? [];
    if (!kind) return [this.filled(template)];
    const touched = [...Object.keys(this.header.reads), ...this.events.map(({ aggregate }) => aggregate)];
    return touched.filter((each) => each.startsWith(`${kind}:`)).map((each) => template.replace(slot, () => keyOf(each)));
  }

  countNew(key) {
    return this.events.filter(({ aggregate }) => aggregate === key).length;
  }

  /** Its events that are not undone, newest first, and whether each is this entry's. */
  *history(aggregate) {
    const events = this.record.events.get(aggregate) ?? [];
    const before = events.length - this.countNew(aggregate);
    for (let version = events.length; version; ) {
      const { topic, event } = events[version - 1];
      if (topic !== "reverted") yield { topic, event, isNew: version > before };
      version = topic === "reverted" ? event.to : version - 1;
    }
  }

  newest(aggregate, topics, paths) {
    const found = [];
    for (const { topic, event, isNew } of this.history(aggregate)) {
      const more = topics.split("|").includes(topic) ? valuesAt(event, paths) : [];
      found.push(...more);
      if (more.length && !isNew) break;
    }
    return found;
  }

  /** Uses up the first item that fits, after the last one that this claim used. */
  take(fits) {
    const at = fits.indexOf(true, this.next.get(this.claim));
    if (at >= 0) this.next.set(this.claim, at + 1);
    return at >= 0;
  }

  allAmong(shown, known) {
    return valuesAt(this.values, shown).every((value) => known.some((each) => same(each, value)));
  }

  payment(amount, payer, payee) {
    const between = this.events.map(
      ({ aggregate, topic, event }) => topic === "purse.debited" && [keyOf(aggregate), "*"].includes(payer) && [event.payee, "*"].includes(payee),
    );
    if (amount === 0) {
      between.forEach((isBetween, place) => isBetween && this.leftToOthers.push(place));
      return true;
    }
    const found = this.take(this.events.map(({ event }, place) => between[place] && event.amount === amount));
    this.shown.add(this.next.get(this.claim) - 1);
    return found;
  }

  rolled(...notations) {
    const rolls = this.of("chance.rolled");
    const starts = [...Array(rolls.length + 1).keys()].slice(this.next.get(this.claim));
    for (const [start, notation] of starts.flatMap((each) => notations.map((tried) => [each, tried]))) {
      const left = rolls.slice(start);
      let roll;
      try {
        need(notation || left.length, "other dice were rolled");
        roll = new Roll(notation || `${left[0].faces.length}${left[0].die}`, left, this.rules);
      } catch (error) {
        if (error instanceof Wrong) continue;
        throw error;
      }
      if (["total", "faces", "dropped"].every((name) => same(optional(this.values, name, roll[name]), roll[name]))) {
        this.next.set(this.claim, rolls.length - left.length);
        for (const { place } of this.rolls.slice(start, rolls.length - left.length)) this.shown.add(place);
        return true;
      }
    }
    return false;
  }

  paid(amount, payer, payee) {
    return this.payment(this.values[amount], this.filled(payer), this.filled(payee));
  }

  split() {
    const { payer, amount, among, share } = this.values;
    const remainder = whole(amount) - whole(share) * among.length;
    const told = this.steps.slice(this.place + 1, this.place + 2).filter(({ step }) => step === "money.remainder");
    return (
      share > 0 &&
      remainder >= 0 &&
      remainder < among.length &&
      same(told.map(({ values }) => values), remainder ? [{ payer, amount: remainder }] : []) &&
      among.every((payee) => payee === payer || this.payment(share, payer, payee))
    );
  }

  follows(key) {
    return this.place > 0 && this.steps[this.place - 1].step === key;
  }

  balance(amount, template, paid) {
    const purse = this.filled(template);
    let holds = this.record.balances.get(purse);
    const moments = [[holds, 0]];
    for (const { topic, event } of this.events.filter(({ aggregate }) => aggregate === purse).reverse()) {
      holds += topic === "purse.debited" ? event.amount : -event.amount;
      moments.push([holds, 0], [holds, topic === "purse.debited" ? event.amount : 0]);
    }
    return moments.some((moment) => same(moment, [this.values[amount], this.values[paid]]));
  }

  owed(amount, aggregate, principal, repayment) {
    const later = [];
    let repaid = 0;
    for (const { topic, event, isNew } of this.history(this.filled(aggregate))) {
      if (topic === repayment) {
        if (isNew) later.push(repaid);
        repaid += whole(event.amount);
        continue;
      }
      const found = valuesAt(event, principal);
      if (found.length) return later.includes(whole(this.values[amount]) - (whole(found[0]) - repaid));
    }
    return false;
  }

  face(shown, template) {
    const die = this.filled(template);
    const faces = this.rolls.filter(({ event }) => event.die === die).flatMap(({ place, event }) => event.faces.map((face) => ({ place, face })));
    if (!this.take(faces.map(({ face }) => face === this.values[shown]))) return false;
    this.shown.add(faces[this.next.get(this.claim) - 1].place);
    return true;
  }

  roll(notation) {
    return this.rolled(this.values[notation]);
  }

  table(aggregate, house = null) {
    if (this.values.total === null) return same(optional(this.values, "faces") ?? [], []);
    const notations = this.ids(aggregate).map((key) => {
      const version = [...this.history(key)].find(({ topic }) => topic === "table.imported");
      return (version && optional(version.event, "dice")) || house;
    });
    return this.rolled(...notations);
  }

  total(shown, key) {
    if (this.values[shown] !== null && this.told(shown, key, "total")) return true;
    this.leftToOthers.push(...this.rolls.map(({ place }) => place));
    const count = (kind) => this.steps.filter(({ step }) => step === kind).length;
    return count(key) < count(this.step);
  }

  sum(total, ...parts) {
    return this.values[total] === sum(parts.map((part) => this.values[part]));
  }

  dealt(cards, zone) {
    const opened = new Map(this.of("pile.opened").map((event) => [event.secret, event.value]));
    const to = this.filled(zone);
    const slots = this.of("pile.drawn|pile.moved").map((each) => [each.to, optional(each, "slot") || optional(each, "card") || each.secret]);
    return valuesAt(this.values, cards).every((card) => this.take(slots.map(([went, slot]) => went === to && [slot, opened.get(slot)].includes(card))));
  }

  opened(cards) {
    const opened = valuesAt(this.of("pile.opened"), "value");
    return valuesAt(this.values, cards).every((card) => this.take(opened.map((each) => card === each)));
  }

  held(cards, pile, zone) {
    const shown = valuesAt(this.values, cards);
    if (optional(this.header, "declared") || !shown.length) return true;
    const copies = (list, card) => list.filter((each) => each === card).length;
    const moments = this.ids(pile).flatMap((key) => (this.record.piles.get(keyOf(key)) ?? []).slice(-1 - this.countNew(key)));
    return moments.some(({ zones }) => shown.every((card) => copies(shown, card) <= copies(zones.get(zone) ?? [], card)));
  }

  heart(card, sheet) {
    return this.newest(this.filled(sheet), "sheet.described", "details.heart").some((heart) => {
      const [rank, suit] = heart.split(" of ");
      const playing = Object.hasOwn(PLAYING_SUITS, suit) ? optional(PLAYING_RANKS, rank, rank) + PLAYING_SUITS[suit] : heart;
      return [heart, heart === "The Fool" ? "JK" : playing].includes(this.values[card]);
    });
  }

  event(topic, ...names) {
    return this.take(this.of(topic).map((each) => names.every((name) => same(optional(each, name), this.values[name]))));
  }

  among(shown, topics, paths) {
    return this.allAmong(shown, valuesAt(this.of(topics), paths));
  }

  latest(shown, topics, paths, aggregate) {
    return this.allAmong(shown, this.ids(aggregate).flatMap((key) => this.newest(key, topics, paths)));
  }

  earlier(shown, wanted, paths, aggregate) {
    const events = this.ids(aggregate).flatMap((key) => [...this.history(key)]).filter(({ topic }) => topic === wanted);
    return this.allAmong(shown, valuesAt(events.map(({ event }) => event), paths));
  }

  told(shown, key, paths) {
    return this.allAmong(shown, valuesAt(this.steps.filter(({ step }) => step === key).map(({ values }) => values), paths));
  }
}
