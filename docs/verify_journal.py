#!/usr/bin/env python3
"""Check a journal exported from campaign-ledger:  python3 verify_journal.py FILE [SEAL ...]

It needs only Python's standard library, and follows docs/format.md. It knows no game's rules:
the table CLAIMS says only where in the events to find what each step shows.

It exits with 0 if the record holds, and 1 if not. If the journal ends before a seal, it exits with 2.
"""

import hmac
import json
import operator
import re
import sys
from collections import Counter
from functools import partial
from hashlib import sha256
from itertools import product

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
STANDARD = [rank + suit for suit in "CDHS" for rank in RANKS]
MAJORS = """The Fool,The Magician,The High Priestess,The Empress,The Emperor,The Hierophant,The Lovers,\
The Chariot,Strength,The Hermit,Wheel of Fortune,Justice,The Hanged Man,Death,Temperance,The Devil,The Tower,\
The Star,The Moon,The Sun,Judgement,The World"""
PIPS = ["Ace", *RANKS[:9], "Page", "Knight", "Queen", "King"]
TAROT = MAJORS.split(",") + [
    f"{pip} of {suit}" for suit in ("Wands", "Cups", "Swords", "Pentacles") for pip in PIPS
]
DECKS = {"standard": STANDARD, "jokers": [*STANDARD, "JK", "JK"], "tarot": TAROT}

PLAYING_SUITS = {"Cups": "H", "Pentacles": "D", "Swords": "S", "Wands": "C"}
PLAYING_RANKS = {"Ace": "A", "Page": "J", "Knight": "J", "Queen": "Q", "King": "K"}
TESTS = {"=": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
KEEP, TEST = r"[kd][hl][0-9]*", r"(?:[<>]=?|=)[0-9]+"
MODIFIER = rf"{KEEP}|(?:min|max)[0-9]+|(?:rr?|xo|cs)(?:{TEST}|[0-9]*)|x(?:{TEST})?|!"
SEAL = r"[0-9]{1,15}:[0-9a-f]{64}"
DECORATION = r"^\s*(?:\[\[)?\s*(?:/r(?:oll)? )?|\[[^][]*]|(?:#.*|]])\s*$"

# BEGIN tables made by `python -m tests.docs.reference`
RULES = 2
REVERTED = {
    "chance": "never",
    "item.holders": "never",
    "purse": "never",
    "tally": "sometimes",
}
OWNERS = {
    "cardplay": "prodigy",
    "persuasion": "prodigy",
    "contest": "prodigy",
    "tarot": "prodigy",
    "crawl": "prodigy",
    "horror": "demon_city",
    "fate": "demon_city",
    "faction": "factions",
    "levels": "levels",
    "explore": "exploration",
    "pantry": "exploration",
}
CLAIMS = {
    "amend.counted": ["event counter.counted value"],
    "amend.owed": ["event debt.incurred debtor creditor amount"],
    "amend.paid": ["paid amount {payer} {payee}"],
    "amend.set_off": ["event debt.forgiven amount"],
    "cardplay.backed": ["held card pile:cardplay:<cardplay> hand"],
    "cardplay.beats_by_joker": [
        "held argument.card pile:cardplay:<cardplay> hand",
        "held card pile:cardplay:<cardplay> resistance",
    ],
    "cardplay.beats_by_overrule": [
        "held argument.card pile:cardplay:<cardplay> hand",
        "held card pile:cardplay:<cardplay> resistance",
    ],
    "cardplay.beats_by_suit": [
        "held argument.card pile:cardplay:<cardplay> hand",
        "held card pile:cardplay:<cardplay> resistance",
    ],
    "cardplay.beats_by_trump": [
        "held argument.card pile:cardplay:<cardplay> hand",
        "held card pile:cardplay:<cardplay> resistance",
    ],
    "cardplay.bought": ["held card pile:cardplay:<cardplay> hand"],
    "cardplay.bribe": [
        "held card pile:cardplay:<cardplay> hand",
        "latest rate place.priced day_rate place:<place>",
    ],
    "cardplay.changed": ["held card pile:cardplay:<cardplay> hand", "dealt discard spent"],
    "cardplay.first_ace": ["dealt card resistance"],
    "cardplay.first_joker": ["dealt card resistance"],
    "cardplay.grokked": ["opened cards"],
    "cardplay.hand": ["dealt cards hand"],
    "cardplay.idle_bribe": ["held card pile:cardplay:<cardplay> hand"],
    "cardplay.played": [
        "held cards pile:cardplay:<cardplay> hand",
        "held against pile:cardplay:<cardplay> resistance",
    ],
    "cardplay.put_back": ["dealt card stock"],
    "cardplay.resisted": ["dealt cards resistance"],
    "cardplay.stands": ["held card pile:cardplay:<cardplay> resistance"],
    "cardplay.too_dear": ["held card pile:cardplay:<cardplay> hand"],
    "cardplay.unlocked": ["held card pile:cardplay:<cardplay> hand", "dealt discard spent"],
    "chance.rolled": ["roll notation"],
    "character.added": ["among details.heart sheet.described details.heart"],
    "character.changed": ["among details.heart sheet.described details.heart"],
    "character.inherited": ["paid amount * {heir}"],
    "character.purse": ["paid amount world {who}"],
    "clock.made": ["event counter.defined high"],
    "clock.ticked": ["event counter.counted value", "latest high counter.defined high counter:{clock}"],
    "consequence.arose": ["latest terms consequence.arose|consequence.became terms consequence:{id}"],
    "consequence.became": ["latest terms consequence.arose|consequence.became terms consequence:{id}"],
    "consequence.cancelled": ["latest terms consequence.arose|consequence.became terms consequence:{id}"],
    "consequence.declared": ["latest terms consequence.arose|consequence.became terms consequence:{id}"],
    "consequence.done": ["latest terms consequence.arose|consequence.became terms consequence:{id}"],
    "consequence.paid": [
        "paid amount {payer} {payee}",
        "owed owed consequence:{id} terms.amount consequence.paid",
    ],
    "consequence.part_paid": [
        "paid amount {payer} {payee}",
        "owed owed consequence:{id} terms.amount consequence.paid",
    ],
    "consequence.refused": ["latest terms consequence.arose|consequence.became terms consequence:{id}"],
    "contest.began": ["event contest.made difficulty"],
    "contest.lost": ["held undefeated pile:cardplay:<cardplay> resistance"],
    "contest.rolled": ["roll dice", "held card pile:cardplay:<cardplay> resistance"],
    "contest.won": ["held undefeated pile:cardplay:<cardplay> resistance"],
    "counter.added": ["among values counter.counted value"],
    "counter.changed": ["event counter.defined start low high"],
    "counter.made": ["event counter.defined start low high"],
    "counter.reset": ["among values counter.counted value"],
    "counter.set": ["among values counter.counted value", "among high counter.fitted high"],
    "counter.spent": ["among values counter.counted value"],
    "crawl.met": ["dealt card drawn"],
    "crawl.returned": ["dealt card drawn"],
    "crawl.warded": ["dealt card drawn"],
    "debt.added": ["event debt.incurred debtor creditor amount due"],
    "debt.forgiven": ["event debt.forgiven amount"],
    "debt.lent": ["event debt.incurred debtor creditor amount due", "paid amount {creditor} {debtor}"],
    "debt.paid": ["paid amount {payer} {payee}", "event debt.repaid amount payer payee"],
    "debt.raised": ["event debt.grew amount"],
    "deck.added": ["among cards pile.added cards"],
    "deck.drew": ["dealt cards {to}"],
    "deck.passed": ["dealt cards {to}"],
    "deck.peeked": ["held cards pile:{deck} top"],
    "deck.revealed": ["opened cards"],
    "deck.to_discards": ["dealt cards {to}"],
    "deck.to_gone": ["dealt cards {to}"],
    "deck.to_removed": ["dealt cards {to}"],
    "deck.to_stock": ["dealt cards {to}"],
    "due.missed": ["event debt.grew amount"],
    "due.moved": ["event debt.dated|schedule.dated|thread.dated due"],
    "due.paid": ["paid amount {payer} {payee}"],
    "due.unpaid": ["event debt.incurred debtor creditor amount"],
    "effect.began": ["event effect.began amount uses ends_on"],
    "effect.condition": ["event effect.began holder condition ends_on"],
    "effect.rolled": ["roll notation"],
    "effect.totalled": ["told roll chance.rolled total", "sum total roll bonus"],
    "effect.used": ["latest amount effect.began amount effect:{id}"],
    "explore.began": ["event explore.began stars"],
    "explore.bought": ["paid amount {payer} world", "held card pile:explore:<explore.job> grid"],
    "explore.complication": ["table table:explore-complications d10"],
    "explore.flipped": ["dealt card grid", "event explore.flipped cell card"],
    "explore.ordered": ["table table:explore-orders d6"],
    "explore.resolved": ["held card pile:explore:<explore.job> grid"],
    "explore.reward": ["table table:explore-rewards d10"],
    "explore.rolled": ["face roll d20", "sum total roll skill hearts penalty bonus"],
    "explore.yielded": ["face roll {die}", "sum portions roll extra"],
    "faction.answered": [
        "dealt card played",
        "event faction.answered card",
        "latest asset_card faction.asset_granted|faction.asset_assumed card faction.asset:{asset}",
    ],
    "faction.ante_returned": ["paid amount world {faction}", "held card pile:<pile> played"],
    "faction.anted": ["paid amount {faction} world", "balance coffers purse:{faction} amount"],
    "faction.asset_granted": [
        "latest card faction.asset_granted|faction.asset_assumed card faction.asset:{asset}",
    ],
    "faction.asset_lost": [
        "latest card faction.asset_granted|faction.asset_assumed card faction.asset:{asset}",
    ],
    "faction.asset_revoked": [
        "latest card faction.asset_granted|faction.asset_assumed card faction.asset:{asset}",
    ],
    "faction.assumed": ["latest card faction.asset_granted|faction.asset_assumed card faction.asset:{asset}"],
    "faction.dealt": ["dealt cards faction", "dealt against gm"],
    "faction.flipped": [
        "dealt card played",
        "earlier trump faction.trumped card faction.turn:<faction.turn>",
    ],
    "faction.founded": ["paid amount world {faction}"],
    "faction.garrisoned": ["paid dues {who} {faction}"],
    "faction.gm_aligned": ["face face d3"],
    "faction.judged": ["held card|against pile:<pile> played"],
    "faction.led": [
        "dealt card played",
        "event faction.led card",
        "latest asset_card faction.asset_granted|faction.asset_assumed card faction.asset:{asset}",
    ],
    "faction.newcomer": ["held card pile:<pile> played"],
    "faction.realigned": ["event faction.aligned alignment"],
    "faction.rolled": ["roll dice"],
    "faction.story": ["event faction.story_told cards"],
    "faction.swapped": ["earlier trumps.card faction.trumped card faction.turn:<faction.turn>"],
    "faction.trump": ["face face d22", "event faction.trumped card"],
    "fate.claimed": ["event fate.gained card", "among swapped fate.lost card"],
    "fate.granted": ["event fate.gained card", "among swapped fate.lost card"],
    "fate.lapsed": ["event fate.lost card"],
    "fate.offer_lapsed": ["earlier cards fate.offered cards fate.offers:<fate.offers>"],
    "fate.offered": ["event fate.offered cards"],
    "fate.revoked": ["event fate.lost card"],
    "fate.reward": ["among card fate.offered|fate.gained|fate.lost cards|card"],
    "fate.used": ["event fate.lost card"],
    "heart.benefit": ["heart card sheet:{pc}"],
    "heart.loses": ["heart card sheet:{pc}"],
    "heart.penalty": ["heart card sheet:{pc}"],
    "horror.added": ["among cards pile.added cards"],
    "horror.armed": ["event horror.armed cards"],
    "horror.carried": ["held cards pile:horror:<horror.scene> carried"],
    "horror.clashed": [
        "event horror.clashed pc foe values bonus winner",
        "earlier cards horror.thrown spent|drawn horror.scene:<horror.scene>",
    ],
    "horror.divined": ["dealt cards reading"],
    "horror.dropped": ["dealt cards table"],
    "horror.due": ["held cards pile:horror:<horror.scene> carried"],
    "horror.filled": ["among cards pile.formed cards"],
    "horror.fired": ["earlier cards horror.armed cards horror.case:<horror.case>"],
    "horror.looked_up": ["dealt cards reading"],
    "horror.read": ["dealt card reading"],
    "horror.removed": ["among cards pile.dropped card", "event horror.removed cards"],
    "horror.revealed": ["earlier card horror.tied card horror.case:{case}"],
    "horror.rolled": ["roll dice"],
    "horror.settled": ["event horror.settled pc foe winner"],
    "horror.spent": ["dealt card table"],
    "horror.stranded": ["among cards pile.dropped card"],
    "horror.thrown": ["dealt cards table"],
    "horror.tied": ["among ties horror.tied card|secret"],
    "item.added": ["event item.came count", "latest count item.came count item.holding:{to}/{item}"],
    "item.amended": ["among count item.left|item.came count"],
    "item.bought": ["among count item.left|item.came count", "paid price {payer} {payee}"],
    "item.described": ["event item.described value"],
    "item.given": ["among count item.left|item.came count"],
    "item.identified": ["event item.left count", "event item.came count"],
    "item.inherited": ["event item.left count"],
    "item.lost": ["event item.left count", "latest count item.left count item.holding:{origin}/{item}"],
    "item.repacked": ["event item.left count", "latest count item.left count item.holding:{origin}/{item}"],
    "item.sold": ["among count item.left|item.came count", "paid price {payer} {payee}"],
    "item.unpacked": ["event item.left count", "latest count item.left count item.holding:{origin}/{item}"],
    "item.used": ["event item.left count", "latest count item.left count item.holding:{origin}/{item}"],
    "journal.carried": ["paid amount {payer} {payee}"],
    "journal.paid_back": ["paid amount {payer} {payee}"],
    "levels.bonus": ["sum score base bonus"],
    "levels.cancelled": ["event levels.cancelled failures"],
    "levels.doubles": ["told roll levels.tested roll"],
    "levels.effect": ["event levels.spent levels"],
    "levels.rescored": ["event levels.rescored score successes failures"],
    "levels.rolled": ["roll notation"],
    "levels.spent": ["event levels.spent levels"],
    "levels.tested": ["total roll levels.rolled", "event levels.tested score difficulty"],
    "money.paid": ["paid amount {payer} {payee}"],
    "money.remainder": ["follows money.split"],
    "money.split": ["split"],
    "note.amended": ["event note.worded words"],
    "note.written": ["among words note.worded words"],
    "persuasion.debt": [
        "held card pile:cardplay:<cardplay> resistance",
        "latest rate place.priced day_rate place:<place>",
    ],
    "persuasion.lost": ["held undefeated pile:cardplay:<cardplay> resistance"],
    "persuasion.neutralised": [
        "held spade pile:cardplay:<cardplay> resistance",
        "held card pile:cardplay:<cardplay> hand",
        "held revived pile:cardplay:<cardplay> resistance",
    ],
    "persuasion.repeated": ["held card pile:cardplay:<cardplay> resistance"],
    "persuasion.spade_idle": ["held spade pile:cardplay:<cardplay> resistance"],
    "persuasion.temper": ["held card pile:cardplay:<cardplay> resistance", "face roll d10"],
    "persuasion.won": ["held undefeated pile:cardplay:<cardplay> resistance"],
    "place.priced": ["event place.priced day_rate"],
    "redaction.made": ["event redaction.made entry"],
    "request.declined": ["event request.closed reason", "earlier player request.made player request:{id}"],
    "request.granted": ["earlier player request.made player request:{id}"],
    "request.made": ["event request.made player terms"],
    "request.withdrawn": ["earlier player request.made player request:{id}"],
    "schedule.added": ["event schedule.began payer payee amount every unit due"],
    "schedule.stopped": ["latest amount schedule.began|schedule.restated amount schedule:{id}"],
    "table.rolled": ["table table:<table>", "dealt card table"],
    "tarot.born": ["event tarot.laid month"],
    "tarot.cast": ["latest cards tarot.laid cards tarot:{pc}"],
    "tarot.circle": ["event tarot.laid circle"],
    "tarot.read": ["dealt card heart", "dealt cards spread"],
    "tarot.replaced": ["latest card sheet.described details.heart sheet:<sheet>"],
    "tarot.row": ["held cards pile:<pile> spread"],
    "thread.added": ["event thread.opened due"],
}
# END tables


class Wrong(Exception):
    pass


def need(condition, problem):
    if not condition:
        raise Wrong(problem)


def fields(value, /, **shape):
    need({key: type(item) for key, item in value.items()} == shape, "it does not have the right fields")
    return [value[key] for key in shape]


def faces_of(die):
    return range(-1, 2) if die == "dF" else range(1, int(die[1:]) + 1)


def digest(salt, value):
    need(len(salt) == 32, "a salt is of the wrong length")
    return sha256(f"{salt}:{value}".encode()).hexdigest()


def values_at(value, paths):
    """What paths such as "card|argument.card" lead to, with lists spread out and nulls left out."""
    if "|" in paths:
        return [found for path in paths.split("|") for found in values_at(value, path)]
    if isinstance(value, list):
        return [found for item in value for found in values_at(item, paths)]
    if value is None:
        return []
    name, _, rest = paths.partition(".")
    return values_at(value.get(name), rest) if paths else [value]


def passes_test(test, limit, face):
    return TESTS[test](face, limit)


def kept_and_lost(results, modifier, key=None):
    """For kh, kl, dh or dl, with its number."""
    ordered, count = sorted(results, key=key, reverse=modifier[1] == "h"), int(modifier[2:] or 1)
    return (ordered[:count], ordered[count:]) if modifier[0] == "k" else (ordered[count:], ordered[:count])


class Roll:
    """A notation such as 4d6kh3+1, worked out with the faces of `rolls`. It takes those that it uses off the list.

    Each part of it gives a total, the faces thrown and the faces dropped.
    """

    def __init__(self, notation, rolls, rules):
        plain = re.sub(DECORATION, " ", notation.lower().translate(str.maketrans("×−–—‐‑‒", "*------")))
        self.tokens = re.findall(rf"[0-9]*d(?:[0-9]+|%|f)(?:{MODIFIER})*|[0-9]+|}}(?:{KEEP})*|\S", plain)
        self.rolls, self.rules = rolls, rules
        self.total, self.faces, self.dropped = self.sum()
        need(not self.tokens, "a roll cannot be read")

    def accept(self, *signs):
        return self.tokens.pop(0) if self.tokens and self.tokens[0][0] in signs else None

    def sum(self):
        total, faces, dropped = self.product()
        while sign := self.accept("+", "-"):
            other, more, lost = self.product()
            total, faces, dropped = (
                total + other if sign == "+" else total - other,
                faces + more,
                dropped + lost,
            )
        return total, faces, dropped

    def product(self):
        total, faces, dropped = self.term()
        while self.accept("*"):
            other, more, lost = self.term()
            total, faces, dropped = total * other, faces + more, dropped + lost
        return total, faces, dropped

    def term(self):
        if sign := self.accept("+", "-"):
            total, faces, dropped = self.term()
            return total if sign == "+" else -total, faces, dropped
        if self.accept("("):
            inner = self.sum()
            need(self.accept(")"), "a roll cannot be read")
            return inner
        if self.accept("{"):
            return self.braces()
        token = self.tokens.pop(0)
        dice = re.fullmatch(r"([0-9]*)d([0-9]+|%|f)(.*)", token)
        return self.dice(*dice.groups()) if dice else (int(token), [], [])

    def braces(self):
        kept = [self.sum()]
        while self.accept(","):
            kept.append(self.sum())
        faces, dropped = [face for _, thrown, _ in kept for face in thrown], []
        for modifier in re.findall(KEEP, self.accept("}")):
            kept, lost = kept_and_lost(kept, modifier)
            dropped += [face for _, thrown, _ in lost for face in thrown]
        dropped += [face for _, _, lost in kept for face in lost]
        return sum(total for total, _, _ in kept), faces, dropped

    def dice(self, number, sides, modifiers):
        die = {"%": "d100", "f": "dF"}.get(sides) or f"d{int(sides)}"
        faces = list(self.throw(die, int(number or 1)))
        # What each die counts as, the places of those that are kept, and the test of a success.
        counts, kept, dropped, success = list(faces), list(range(len(faces))), [], None
        tested = counts if self.rules == 1 else faces
        for modifier in re.findall(MODIFIER, modifiers):
            name, test, given = re.fullmatch("([a-z]+)([<>=]*)([0-9]*)", modifier.replace("!", "x")).groups()
            limit = int(given or (1 if name[0] == "r" else faces_of(die)[-1]))
            passes = partial(passes_test, {"min": "<", "max": ">"}.get(name, test or "="), limit)
            if name[0] in "kd":
                kept, lost = kept_and_lost(sorted(kept, reverse=name[0] == "k"), modifier, tested.__getitem__)
                dropped += [tested[at] for at in lost]
            elif name in ("min", "max"):
                counts[:] = [limit if passes(tested[at]) else count for at, count in enumerate(counts)]
            elif name == "cs":
                counts[:], success = [int(passes(face)) for face in tested], self.rules > 1 and passes
            else:
                latest = kept
                while again := [at for at in latest if passes(tested[at])]:
                    if name[0] == "r":
                        kept = [at for at in kept if at not in again]
                        dropped += [tested[at] for at in again]
                    more, latest = self.throw(die, len(again)), range(len(faces), len(faces) + len(again))
                    faces += more
                    counts += [int(success(face)) if success else face for face in more]
                    kept = [*kept, *latest]
                    if name in ("r", "xo"):
                        break
        return sum(counts[at] for at in kept), faces, dropped

    def throw(self, die, count):
        roll = self.rolls.pop(0)
        need((roll["die"], len(roll["faces"])) == (die, count), "other dice were rolled")
        return roll["faces"]


class Steps:
    """One entry's steps, held against the record. CLAIMS names the methods from `paid` on."""

    def __init__(self, record, header, events):
        self.record, self.header, self.events, self.steps = record, header, events, header["steps"]
        self.rolls = {
            place: event for place, (_, topic, event) in enumerate(events) if topic == "chance.rolled"
        }
        # The places of the payments and rolls that steps show, and of those that some step leaves to the others.
        self.next, self.shown, self.left_to_others = Counter(), set(), set()

    def check(self):
        self.rules, plans = self.record.rules, self.of("prep.revealed")
        for place, step in enumerate(self.steps):
            if step["step"] == "prep.revealed":
                self.rules = json.loads(plans.pop(0)["value"]).get("rules", 1)
                need(
                    self.rules in range(1, RULES + 1), "this verifier does not know that version of the rules"
                )
            for claim in CLAIMS.get(step["step"], ()):
                name, *words = claim.split()
                self.place, self.claim, self.values = place, (step["step"], claim), step["values"]
                problem = (
                    f'the step {step["step"]} shows something that the events do not bear out ("{claim}")'
                )
                need(getattr(self, name)(*words), problem)
        need(self.left_to_others <= self.shown, "a step shows nothing paid or rolled where something was")

    def of(self, topics):
        return [event for _, topic, event in self.events if topic in topics.split("|")]

    def ids(self, template):
        kind = re.search("<(.+)>", template)
        if not kind:
            return [template.format_map(self.values)]
        touched = [*self.header["reads"], *(aggregate for aggregate, _, _ in self.events)]
        keys = [each.partition(":")[2] for each in touched if each.startswith(f"{kind[1]}:")]
        return [template.replace(kind[0], key) for key in keys]

    def count_new(self, aggregate):
        return sum(each == aggregate for each, _, _ in self.events)

    def history(self, aggregate):
        """Its events that are not undone, newest first, and whether each is this entry's."""
        events = self.record.events.get(aggregate, [])
        version, before = len(events), len(events) - self.count_new(aggregate)
        while version:
            topic, event = events[version - 1]
            if topic != "reverted":
                yield topic, event, version > before
            version = event["to"] if topic == "reverted" else version - 1

    def newest(self, aggregate, topics, paths):
        for topic, event, is_new in self.history(aggregate):
            if topic in topics.split("|") and (found := values_at(event, paths)):
                yield from found
                if not is_new:
                    return

    def take(self, fits):
        """Use up the first item that fits, after the last one that this claim used."""
        if True not in fits[self.next[self.claim] :]:
            return False
        self.next[self.claim] = fits.index(True, self.next[self.claim]) + 1
        return True

    def all_among(self, shown, known):
        return all(value in known for value in values_at(self.values, shown))

    def payment(self, amount, payer, payee):
        between = {
            place: event["amount"]
            for place, (aggregate, topic, event) in enumerate(self.events)
            if topic == "purse.debited"
            and payer in (aggregate.partition(":")[2], "*")
            and payee in (event["payee"], "*")
        }
        if amount == 0:
            self.left_to_others.update(between)
            return True
        found = self.take(
            [place in between and between[place] == amount for place in range(len(self.events))]
        )
        self.shown.add(self.next[self.claim] - 1)
        return found

    def rolled(self, *notations):
        rolls = self.of("chance.rolled")
        for start, notation in product(range(self.next[self.claim], len(rolls) + 1), notations):
            left = rolls[start:]
            try:
                roll = Roll(notation or f"{len(left[0]['faces'])}{left[0]['die']}", left, self.rules)
            except (Wrong, IndexError):
                continue
            result = {"total": roll.total, "faces": roll.faces, "dropped": roll.dropped}
            if all(self.values.get(name, value) == value for name, value in result.items()):
                self.next[self.claim] = len(rolls) - len(left)
                self.shown.update(list(self.rolls)[start : self.next[self.claim]])
                return True
        return False

    def paid(self, amount, payer, payee):
        return self.payment(self.values[amount], payer.format_map(self.values), payee.format_map(self.values))

    def split(self):
        payer, amount, among, share = (self.values[name] for name in ("payer", "amount", "among", "share"))
        remainder, following = amount - share * len(among), self.steps[self.place + 1 : self.place + 2]
        told = [step["values"] for step in following if step["step"] == "money.remainder"]
        return (
            share > 0
            and 0 <= remainder < len(among)
            and told == ([{"payer": payer, "amount": remainder}] if remainder else [])
            and all(self.payment(share, payer, payee) for payee in among if payee != payer)
        )

    def follows(self, key):
        return self.place > 0 and self.steps[self.place - 1]["step"] == key

    def balance(self, amount, purse, paid):
        purse = purse.format_map(self.values)
        held = self.record.balances[purse]
        moments = [(held, 0)]
        for aggregate, topic, event in reversed(self.events):
            if aggregate == purse:
                held += event["amount"] if topic == "purse.debited" else -event["amount"]
                moments += [(held, 0), (held, event["amount"] if topic == "purse.debited" else 0)]
        return (self.values[amount], self.values[paid]) in moments

    def owed(self, amount, aggregate, principal, repayment):
        later, repaid = [], 0
        for topic, event, is_new in self.history(aggregate.format_map(self.values)):
            if topic == repayment:
                later += [repaid] if is_new else []
                repaid += event["amount"]
            elif found := values_at(event, principal):
                return self.values[amount] - (found[0] - repaid) in later
        return False

    def face(self, shown, die):
        die = die.format_map(self.values)
        faces = [
            (at, face) for at, roll in self.rolls.items() if roll["die"] == die for face in roll["faces"]
        ]
        if not self.take([face == self.values[shown] for _, face in faces]):
            return False
        self.shown.add(faces[self.next[self.claim] - 1][0])
        return True

    def roll(self, notation):
        return self.rolled(self.values[notation])

    def table(self, aggregate, house=None):
        if self.values["total"] is None:
            return not self.values.get("faces")
        notations = []
        for key in self.ids(aggregate):
            versions = (event for topic, event, _ in self.history(key) if topic == "table.imported")
            notations.append(next(versions, {}).get("dice") or house)
        return self.rolled(*notations)

    def total(self, shown, key):
        if self.values[shown] is not None and self.told(shown, key, "total"):
            return True
        self.left_to_others.update(self.rolls)
        kinds = [step["step"] for step in self.steps]
        return kinds.count(key) < kinds.count(self.claim[0])

    def sum(self, total, *parts):
        return self.values[total] == sum(self.values[part] for part in parts)

    def dealt(self, cards, zone):
        opened = {event["secret"]: event["value"] for event in self.of("pile.opened")}
        arrived, to = self.of("pile.drawn|pile.moved"), zone.format_map(self.values)
        slots = [(each["to"], each.get("slot") or each.get("card") or each["secret"]) for each in arrived]
        shown = values_at(self.values, cards)
        return all(
            self.take([went == to and card in (slot, opened.get(slot)) for went, slot in slots])
            for card in shown
        )

    def opened(self, cards):
        opened = values_at(self.of("pile.opened"), "value")
        return all(self.take([card == each for each in opened]) for card in values_at(self.values, cards))

    def held(self, cards, pile, zone):
        shown = Counter(values_at(self.values, cards))
        if self.header.get("declared") or not shown:
            return True
        return any(
            not shown - Counter(zones.get(zone, ()))
            for key in self.ids(pile)
            for _, zones in self.record.piles.get(key.partition(":")[2], [])[-1 - self.count_new(key) :]
        )

    def heart(self, card, sheet):
        for heart in self.newest(sheet.format_map(self.values), "sheet.described", "details.heart"):
            rank, _, suit = heart.partition(" of ")
            playing = PLAYING_RANKS.get(rank, rank) + PLAYING_SUITS[suit] if suit in PLAYING_SUITS else heart
            if self.values[card] in (heart, "JK" if heart == "The Fool" else playing):
                return True
        return False

    def event(self, topic, *names):
        return self.take(
            [all(each.get(name) == self.values[name] for name in names) for each in self.of(topic)]
        )

    def among(self, shown, topics, paths):
        return self.all_among(shown, values_at(self.of(topics), paths))

    def latest(self, shown, topics, paths, aggregate):
        keys = self.ids(aggregate)
        return self.all_among(shown, [value for key in keys for value in self.newest(key, topics, paths)])

    def earlier(self, shown, topic, paths, aggregate):
        events = [
            event for key in self.ids(aggregate) for found, event, _ in self.history(key) if found == topic
        ]
        return self.all_among(shown, values_at(events, paths))

    def told(self, shown, key, paths):
        return self.all_among(
            shown, values_at([each["values"] for each in self.steps if each["step"] == key], paths)
        )


def stirred(seed, stir):
    return hmac.digest(bytes.fromhex(seed), f"stir:{stir}".encode(), "sha256").hex()


def follow(seed, counter, cut, choices, results):
    """The next unused counter, if the seed gives these results."""
    for result in results:
        value = 2**256
        while value >= 2**256 // len(choices) * len(choices):
            block = hmac.digest(bytes.fromhex(seed), f"{counter}:{cut}".encode(), "sha256")
            value, counter = int.from_bytes(block, "big"), counter + 1
        need(choices[value % len(choices)] == result, "a draw or a roll does not follow from its seed")
    return counter


class Checker:
    def __init__(self):
        self.hashes = ["0" * 64]
        self.versions, self.counts = Counter(), Counter()
        self.listed, self.secrets, self.opened = set(), {}, set()
        # The digests of the notes' words that have been public, and of those that are redacted.
        self.shown, self.redacted = set(), set()
        # Each pile at each version: all its cards, and those that are out of the stock, by zone.
        self.piles = {}
        self.seeds, self.live, self.cut, self.counter, self.spent = {}, {}, "", 0, 0
        # The dice of secret rolls are counted as if of seed 0, which is published.
        self.published, self.recomputed = {0}, Counter()
        # The seed for the next secret entry, and the seed, counter and cut of the one being revealed.
        self.reserve = self.own = None
        # The entry's stir, and the counter that it began with.
        self.stir, self.start = None, 0
        # The events of each aggregate, but for purses, of which the balances are enough.
        self.events, self.balances = {}, Counter()
        # The count of each holding of an item, at each version.
        self.holdings = {}
        self.rules = 1
        # Of each entry that could still be undone: each aggregate's version before and after it, and its payments.
        self.undoable = {}

    def entry(self, line):
        number, events, secrets, claimed = fields(line, entry=int, events=list, secrets=list, hash=str)
        need(number == len(self.hashes), "an entry is out of order")
        rows = [fields(event, aggregate=str, version=int, topic=str, data=str) for event in events]
        parts = [str(part).encode() for part in (self.hashes[-1], *(part for row in rows for part in row))]
        need(
            sha256(b"".join(b"%d:%b," % (len(p), p) for p in parts)).hexdigest() == claimed,
            "the hash is wrong",
        )
        need(rows[0][:3] == ["journal", number, "entry"], "the header is missing")
        self.hashes.append(claimed)
        header, opened, money = json.loads(rows[0][3]), set(), {"purse.debited": [], "purse.credited": []}
        held = [digest(*fields(secret, salt=str, value=str)) for secret in secrets]
        need(
            held == [each for each in header.get("secrets", []) if each in held],
            "a secret is not the one listed",
        )
        self.listed.update(header.get("secrets", []))
        self.secrets.update(zip(held, (secret["value"] for secret in secrets), strict=True))
        self.rules_version(header)
        self.stir, self.start = header.get("stir"), self.counter
        is_a_players = type(self.stir) is str and self.stir and header.get("seat") is True
        need(self.stir is None or is_a_players, "a stir is not a player's")
        facts, spans, reverts = [], {}, []
        for aggregate, version, topic, data in rows[1:]:
            self.versions[aggregate] += 1
            need(version == self.versions[aggregate], "an event is out of sequence")
            (kind, _, key), event = aggregate.partition(":"), json.loads(data)
            facts.append((aggregate, topic, event))
            spans[aggregate] = spans.get(aggregate, [version - 1])[0], version
            if topic == "note.worded":
                self.shown.add(event["words"])
            if topic == "redaction.made":
                need(header["action"] == "redaction.make", "words are withheld by what is no redaction")
                self.redacted.add(key)
            if topic == "reverted":
                reverts.append((aggregate, event["to"], version))
            if kind not in ("purse", "chance"):
                self.events.setdefault(aggregate, []).append((topic, event))
            need(topic != "reverted" or 0 <= event["to"] < version, "a revert goes nowhere")
            if "salt" in event:
                need(digest(event["salt"], event["value"]) == event["secret"], "a secret is opened falsely")
                opened.add(event["secret"])
            if topic in money:
                need(
                    type(event["amount"]) is int and event["amount"] > 0,
                    "an amount is not a positive whole number",
                )
                money[topic].append((event.get("payer", key), event.get("payee", key), event["amount"]))
                self.balances[aggregate] += event["amount"] if topic == "purse.credited" else -event["amount"]
            elif kind == "pile":
                self.pile(self.piles.setdefault(key, [([], {})]), topic, event)
            elif kind == "chance":
                self.chance(topic, event)
            elif kind == "prep" and topic != "reverted":
                self.prep(self.events[aggregate], topic, event)
            need(topic != "reverted" or kind not in ("purse", "chance"), "money or chance is turned back")
        need(
            opened == set(header.get("opens", [])) and opened <= self.secrets.keys(),
            "an opened secret is missing",
        )
        need(money["purse.debited"] == money["purse.credited"], "the payments do not balance")
        self.items(facts)
        if header["action"] == "journal.undo" or "undoes" in header:
            self.undo(header, reverts, money["purse.debited"])
        else:
            self.failed_move(header, reverts, spans)
            if number > 1:
                self.undoable[number] = spans, money["purse.debited"]
        taken = [topic for _, topic, _ in facts if topic in ("prep.kept", "chance.reserved")]
        need(taken in ([], ["prep.kept", "chance.reserved"]), "the seed in reserve is not replaced in turn")
        self.own = None
        need(self.spent == self.counter, "the chance counter has a gap")
        self.opened |= opened
        Steps(self, header, facts).check()

    def items(self, facts):
        sides = {"item.left": [], "item.came": []}
        for aggregate, topic, event in facts:
            if topic in sides:
                (holder, item), count = aggregate.partition(":")[2].split("/"), event["count"]
                need(type(count) is int and count > 0, "a count is not a positive whole number")
                origin, to = event.get("origin", holder), event.get("to", holder)
                if "world" not in (origin, to):
                    sides[topic].append((item, count, origin, to))
                self.holdings.setdefault(aggregate, [0])
                self.holdings[aggregate].append(
                    self.holdings[aggregate][-1] + (count if to == holder else -count)
                )
                need(self.holdings[aggregate][-1] >= 0, "someone gives what they do not hold")
            elif topic == "reverted" and aggregate in self.holdings:
                self.holdings[aggregate].append(self.holdings[aggregate][event["to"]])
        need(sides["item.left"] == sides["item.came"], "the items do not balance")

    def undo(self, header, reverts, payments):
        number = header.get("undoes")
        need(
            header["action"] == "journal.undo"
            and number == header["args"]["entry"]
            and number in self.undoable,
            "an undo names no entry that could be undone",
        )
        spans, paid = self.undoable.pop(number)
        when = {key: REVERTED.get(key.partition(":")[0], "always") for key in spans}
        found = {key: to for key, to, _ in reverts}
        due = [key for key in spans if when[key] == "always" or (when[key] == "sometimes" and key in found)]
        need(
            [(key, to) for key, to, _ in reverts] == [(key, spans[key][0]) for key in due],
            "an undo does not revert exactly what its entry changed",
        )
        for key, _, version in reverts:
            is_unchanged = self.live_version(key, version - 1) == self.live_version(key, spans[key][1])
            need(is_unchanged or when[key] == "sometimes", "an undo takes back a later change too")
        back = [(payee, payer, amount) for payer, payee, amount in reversed(paid)]
        need(payments[: len(back)] == back, "an undo does not pay back exactly what its entry paid")
        for *sides, _ in payments[len(back) :]:
            topics = [topic for side in sides for topic, _ in self.events.get(f"named:{side}", [])]
            need("named.retired" in topics, "an undo makes a payment that undoes nothing")

    def live_version(self, aggregate, version):
        """The version itself, or the one that it went back to."""
        while version and self.events[aggregate][version - 1][0] == "reverted":
            version = self.events[aggregate][version - 1][1]["to"]
        return version

    def failed_move(self, header, reverts, spans):
        for key, to, version in reverts:
            is_own_change = spans[key] == (to, version) and to < version - 1
            need(
                header["action"] == "rules.move" and key.startswith("pile:") and is_own_change,
                "something is reverted outside an undo",
            )

    def rules_version(self, header):
        owner = OWNERS.get(header["action"].partition(".")[0], "core")
        known = [f"{owner}/{version}" for version in range(1, RULES + 1)]
        need(header["rules"] in known, "this verifier does not know that version of the rules")
        version = known.index(header["rules"]) + 1
        need(version >= self.rules, "the version of the rules goes back")
        self.rules = version

    def prep(self, history, topic, event):
        kept = history[0][1]
        if topic == "prep.kept":
            need(
                len(history) == 1 and self.reserve in (None, event["seed"]) and event["cut"] == self.cut,
                "a secret entry does not take the seed in reserve and the cut",
            )
        else:
            opens_seed = topic == "prep.seed_opened"
            need(event["secret"] == kept["seed" if opens_seed else "secret"], "another secret is revealed")
            self.own = (event["value"], 0, kept["cut"]) if opens_seed else None

    def secret_roll(self, event):
        faces, results = faces_of(event["die"]), event["faces"]
        if self.own is None:
            self.picked({"source": "table"}, "open", faces, results)
            return
        seed, counter, cut = self.own
        self.own = seed, follow(seed, counter, cut, faces, results), cut
        self.counts["ledger"] += len(results)
        self.recomputed[0] += len(results)

    def chance(self, topic, event):
        if topic == "chance.committed":
            need(event["seed"] == len(self.seeds) + 1, "a seed is out of sequence")
            self.seeds[event["seed"]], self.live[event["role"]] = event, event["seed"]
            if seed := self.secrets.get(event["secret"]):
                need(
                    sha256(bytes.fromhex(seed)).hexdigest() == event["commitment"],
                    "a seed is not as committed",
                )
        elif topic == "chance.published":
            need(event["secret"] == self.seeds[event["seed"]]["secret"], "another seed is published")
            self.published.add(event["seed"])
        elif topic == "chance.cut":
            self.cut = event["words"]
        elif topic == "chance.spent":
            self.spent = event["counter"]
        elif topic in ("chance.reserved", "chance.reserve_replaced"):
            self.reserve = event["secret"]
        elif topic == "chance.disowned":
            self.reserve = None
        elif topic == "chance.rolled" and event["source"] == "prepared":
            self.secret_roll(event)
        elif topic == "chance.rolled":
            self.picked(event, "open", faces_of(event["die"]), event["faces"])

    def picked(self, event, role, choices, results):
        """`choices` is None where it depends on a card that this copy does not show."""
        need(
            choices is None or all(result in choices for result in results), "a card or a face is impossible"
        )
        self.counts[event["source"]] += len(results)
        if event["source"] != "ledger":
            return
        (counter, last), seed = event["counters"], self.secrets.get(self.seeds[event["seed"]]["secret"])
        need(counter == self.counter and last + 1 >= counter + len(results), "the chance counter has a gap")
        need(event["seed"] == self.live[role], "the wrong seed is used")
        self.counter = last + 1
        if seed and choices is not None:
            seed, start = (stirred(seed, self.stir), self.start) if self.stir else (seed, 0)
            counter = start + follow(seed, counter - start, self.cut, choices, results)
            need(counter == self.counter, "the chance counter has a gap")
            self.recomputed[event["seed"]] += len(results)

    def pile(self, history, topic, event):
        cards, zones = history[-1][0], {name: list(zone) for name, zone in history[-1][1].items()}
        if topic == "reverted":
            cards, zones = history[event["to"]]
        elif topic == "pile.formed":
            cards, zones = event["cards"] if "cards" in event else DECKS[event["kind"]], {}
        elif topic == "pile.added":
            cards = cards + event["cards"]
        elif topic == "pile.dropped":
            zones[event["origin"]].remove(event["card"])
            cards = list(cards)
            cards.remove(event["card"])
        elif topic == "pile.drawn":
            slot, out = (
                event.get("card") or event["secret"],
                [each for zone in zones.values() for each in zone],
            )
            hidden = [each for each in (*out, slot) if each in self.listed]
            stock = list(cards) if all(each in self.secrets for each in hidden) else None
            for each in out if stock is not None else ():
                stock.remove(self.secrets.get(each, each))
            self.picked(event, "hidden" if hidden else "open", stock, [self.secrets.get(slot, slot)])
            zones.setdefault(event["to"], []).append(slot)
        elif topic == "pile.opened":
            [zone] = (zone for zone in zones.values() if event["secret"] in zone)
            zone[zone.index(event["secret"])] = event["value"]
        elif topic == "pile.moved":
            zones[event["origin"]].remove(event["slot"])
            if event["to"] != "stock":
                zones.setdefault(event["to"], []).append(event["slot"])
        elif topic != "pile.blinded":
            need(topic == "pile.shuffled", "this verifier does not know what that does to a pile")
            zones = {name: zone for name, zone in zones.items() if name not in event["zones"]}
        history.append((cards, zones))


def verify(path, seals=()):
    """True if it holds, False if it does not, and None if a seal is of an entry that it does not reach."""
    checker, place = Checker(), "The first line"
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            cover = json.loads(file.readline().decode("utf-8-sig"))
            name, version, copy, entries, head = fields(
                cover, format=str, version=int, copy=str, entries=int, head=str
            )
            need((name, version) == ("campaign-ledger journal", 1), "it is not a journal of format 1")
            for line in filter(bytes.strip, file):
                place = f"Entry {len(checker.hashes)}"
                checker.entry(json.loads(line))
        place = "The journal"
        need(
            (len(checker.hashes) - 1, checker.hashes[-1]) == (entries, head),
            "it does not end as its first line says",
        )
        public = checker.shown - checker.redacted
        need(public <= checker.secrets.keys(), "the words of a note are missing, and no entry redacts them")
        need(
            checker.secrets.keys() == {"gm": checker.listed, "player": checker.opened | public}[copy],
            "it has the wrong secrets",
        )
    except Wrong as error:
        return False, f"{place}: {error}."
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError):
        return False, f"{place}: it is damaged, or describes something impossible."
    later = [seal for seal in seals if re.fullmatch(SEAL, seal) and int(seal.partition(":")[0]) > entries]
    for seal in seals:
        if seal not in later and seal not in (f"{at}:{value}" for at, value in enumerate(checker.hashes)):
            return (
                False,
                f"The seal {seal} is not in this record: it was rewritten, or is another campaign's.",
            )
    if later:
        last = max(int(seal.partition(":")[0]) for seal in later)
        return (
            None,
            f"The journal ends at entry {entries}, and a seal is of entry {last}. Ask for a newer journal.",
        )
    done = sum(checker.recomputed[seed] for seed in checker.published)
    counts = f"{done} recomputed, {checker.counts['ledger'] - done} waiting, {checker.counts['table']} from the table"
    return True, f"The record holds. Cards and dice: {counts}. Seal: {entries}:{head}"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if torn := [seal for seal in sys.argv[2:] if not re.fullmatch(SEAL, seal)]:
        sys.exit(
            f"{torn[0]} is not a whole seal: an entry's number, a colon, and 64 small letters and digits."
        )
    try:
        holds, message = verify(sys.argv[1], sys.argv[2:])
    except OSError as error:
        holds, message = False, f"{error.filename} cannot be read: {error.strerror}."
    print(message)
    sys.exit({True: 0, False: 1, None: 2}[holds])
