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
function keptAndLost(results, modifier) {
  const ordered = [...results].sort((one, other) => (modifier[1] === "h" ? compare(other, one) : compare(one, other)));
  const count = Number(modifier.slice(2) || 1);
  const [first, rest] = [ordered.slice(0, count), ordered.slice(count)];
  return modifier[0] === "k" ? [first, rest] : [rest, first];
}

/** It takes the rolls that it uses off the list. Each part gives a total, the faces thrown and the faces dropped. */
class Roll {
  constructor(notation, rolls) {
    const plain = notation.toLowerCase().replaceAll("×", "*").replace(/[−–—‐‑‒]/g, "-").replace(DECORATION, " ");
    this.tokens = everyMatch(TOKEN, plain);
    this.rolls = rolls;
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
    let kept = this.thrown(die, Number(number || 1));
    const [faces, dropped] = [[...kept], []];
    for (const modifier of everyMatch(MODIFIER, modifiers)) {
      const [, name, test, given] = modifier.replace("!", "x").match(/^([a-z]+)([<>=]*)([0-9]*)$/);
      const limit = Number(given || (name[0] === "r" ? 1 : facesOf(die).at(facesOf(die).length - 1)));
      const meets = (face) => TESTS[test || "="](face, limit);
      if ("kd".includes(name[0])) {
        const [left, lost] = keptAndLost(kept, modifier);
        dropped.push(...lost);
        kept = left;
      } else if (name === "min") kept = kept.map((face) => Math.max(face, limit));
      else if (name === "max") kept = kept.map((face) => Math.min(face, limit));
      else if (name === "cs") kept = kept.map((face) => Number(meets(face)));
      else {
        for (let again = kept.filter(meets); again.length; ) {
          if (name[0] === "r") {
            kept = kept.filter((face) => !again.includes(face));
            dropped.push(...again);
          }
          const latest = this.thrown(die, again.length);
          kept = kept.concat(latest);
          faces.push(...latest);
          again = name === "r" || name === "xo" ? [] : latest.filter(meets);
        }
      }
    }
    return [sum(kept), faces, dropped];
  }

  thrown(die, count) {
    const roll = this.rolls.shift();
    need(roll && roll.die === die && roll.faces.length === count, "other dice were rolled");
    return roll.faces;
  }
}
