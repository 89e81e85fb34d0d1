// A notation such as 4d6kh3+1, worked out with the faces that were recorded.

const KEEP = "[kd][hl][0-9]*";
const TEST = "(?:[<>]=?|=)[0-9]+";
const MODIFIER = `${KEEP}|(?:min|max)[0-9]+|(?:rr?|xo|cs)(?:${TEST}|[0-9]*)|x(?:${TEST})?|!`;
const DECORATION = /^\s*(?:\[\[)?\s*(?:\/r(?:oll)? )?|\[[^\][]*\]|(?:#.*|\]\])\s*$/g;
const TOKEN = `[0-9]*d(?:[0-9]+|%|f)(?:${MODIFIER})*|[0-9]+|\\}(?:${KEEP})*|\\S`;
const TESTS = { "=": (a, b) => a === b, "<": (a, b) => a < b, "<=": (a, b) => a <= b, ">": (a, b) => a > b, ">=": (a, b) => a >= b };

const everyMatch = (pattern, text) => text.match(new RegExp(pattern, "g")) ?? [];
const readNumber = (digits) => exact(Number(present(digits.match(/^[0-9]+$/)?.[0])));

/** Like a list of a die's faces, however many it has. */
function facesOf(die) {
  const [lowest, length] = die === "dF" ? [-1, 3] : [1, readNumber(die.slice(1))];
  return { length, at: (index) => lowest + index, includes: (face) => Number.isInteger(face) && face >= lowest && face < lowest + length };
}

/** Orders numbers, and lists item by item. */
function compare(one, other) {
  if (!Array.isArray(one)) return one - other;
  return one.map((item, at) => (at < other.length ? compare(item, other[at]) : 1)).find(Boolean) ?? one.length - other.length;
}

/** For kh, kl, dh or dl, with its number. */
function keptAndLost(results, modifier, key = (each) => each) {
  const ordered = [...results].sort((one, other) => (modifier[1] === "h" ? compare(key(other), key(one)) : compare(key(one), key(other))));
  const count = Number(modifier.slice(2) || 1);
  const [first, rest] = [ordered.slice(0, count), ordered.slice(count)];
  return modifier[0] === "k" ? [first, rest] : [rest, first];
}

/** It takes the rolls that it uses off the list. Each part gives a total, the faces thrown and the faces dropped. */
class Roll {
  constructor(notation, rolls, rules) {
    const plain = notation.toLowerCase().replaceAll("×", "*").replace(/[−–—‐‑‒]/g, "-").replace(DECORATION, " ");
    this.tokens = everyMatch(TOKEN, plain);
    Object.assign(this, { rolls, rules });
    [this.total, this.faces, this.dropped] = this.sum();
    need(!this.tokens.length, "a roll cannot be read");
  }

  accept(signs) {
    return this.tokens.length && signs.includes(this.tokens[0][0]) ? this.tokens.shift() : null;
  }

  chain(signs, part) {
    let [total, faces, dropped] = part();
    for (let sign; (sign = this.accept(signs)); ) {
      const [other, more, lost] = part();
      total = exact({ "+": total + other, "-": total - other, "*": total * other }[sign]);
      [faces, dropped] = [faces.concat(more), dropped.concat(lost)];
    }
    return [total, faces, dropped];
  }

  sum() {
    return this.chain("+-", () => this.chain("*", () => this.term()));
  }

  term() {
    const sign = this.accept("+-");
    if (sign) {
      const [total, ...rest] = this.term();
      return [sign === "+" ? total : -total, ...rest];
    }
    if (this.accept("(")) {
      const inner = this.sum();
      need(this.accept(")"), "a roll cannot be read");
      return inner;
    }
    if (this.accept("{")) return this.braces();
    need(this.tokens.length, "a roll cannot be read");
    const token = this.tokens.shift();
    const dice = token.match(/^([0-9]*)d([0-9]+|%|f)(.*)$/);
    return dice ? this.dice(...dice.slice(1)) : [readNumber(token), [], []];
  }

  braces() {
    let kept = [this.sum()];
    while (this.accept(",")) kept.push(this.sum());
    const faces = kept.flatMap(([, thrown]) => thrown);
    const dropped = [];
    for (const modifier of everyMatch(KEEP, this.accept("}"))) {
      const [left, lost] = keptAndLost(kept, modifier);
      dropped.push(...lost.flatMap(([, thrown]) => thrown));
      kept = left;
    }
    return [sum(kept.map(([total]) => total)), faces, dropped.concat(kept.flatMap(([, , lost]) => lost))];
  }

  dice(number, sides, modifiers) {
    const die = { "%": "d100", f: "dF" }[sides] ?? `d${Number(sides)}`;
    const faces = [...this.thrown(die, Number(number || 1))];
    // What each die counts as, the places of those that are kept, and the test of a success.
    const [counts, dropped] = [[...faces], []];
    let [kept, success] = [[...faces.keys()], null];
    const tested = (at) => (this.rules === 1 ? counts : faces)[at];
    for (const modifier of everyMatch(MODIFIER, modifiers)) {
      const [, name, test, given] = modifier.replace("!", "x").match(/^([a-z]+)([<>=]*)([0-9]*)$/);
      const limit = Number(given || (name[0] === "r" ? 1 : facesOf(die).at(facesOf(die).length - 1)));
      const passes = (face) => TESTS[{ min: "<", max: ">" }[name] ?? (test || "=")](face, limit);
      const passing = (places) => places.filter((at) => passes(tested(at)));
      if ("kd".includes(name[0])) {
        const [left, lost] = keptAndLost([...kept].sort((one, other) => (name[0] === "k" ? other - one : one - other)), modifier, tested);
        dropped.push(...lost.map(tested));
        kept = left;
      } else if (name === "min" || name === "max") {
        for (const at of passing(kept)) counts[at] = limit;
      } else if (name === "cs") {
        for (const at of kept) counts[at] = Number(passes(tested(at)));
        success = this.rules > 1 && passes;
      } else {
        for (let again = passing(kept); again.length; ) {
          if (name[0] === "r") {
            kept = kept.filter((at) => !again.includes(at));
            dropped.push(...again.map(tested));
          }
          const more = this.thrown(die, again.length);
          const latest = more.map((_, at) => faces.length + at);
          faces.push(...more);
          counts.push(...more.map((face) => (success ? Number(success(face)) : face)));
          kept = kept.concat(latest);
          again = name === "r" || name === "xo" ? [] : passing(latest);
        }
      }
    }
    return [sum(kept.map((at) => counts[at])), faces, dropped];
  }

  thrown(die, count) {
    const roll = this.rolls.shift();
    need(roll && roll.die === die && roll.faces.length === count, "other dice were rolled");
    return roll.faces;
  }
}
