#!/usr/bin/env python3
"""Check a journal exported from campaign-ledger:  python3 verify_journal.py FILE [SEAL ...]

It needs only Python's standard library, and follows docs/format.md. It knows no game's rules.
"""

import hmac
import json
import sys
from collections import Counter
from hashlib import sha256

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


class Wrong(Exception):
    pass


def need(condition, problem):
    if not condition:
        raise Wrong(problem)


def fields(value, /, **shape):
    need({key: type(item) for key, item in value.items()} == shape, "it does not have the right fields")
    return [value[key] for key in shape]


def digest(salt, value):
    need(len(salt) == 32, "a salt is of the wrong length")
    return sha256(f"{salt}:{value}".encode()).hexdigest()


class Checker:
    def __init__(self):
        self.hashes = ["0" * 64]
        self.versions, self.counts = Counter(), Counter()
        self.listed, self.secrets, self.opened = set(), {}, set()
        # Each pile at each version: all its cards, and those that are out of the stock, by zone.
        self.piles = {}
        self.seeds, self.live, self.cut, self.counter, self.spent = {}, {}, "", 0, 0
        self.published, self.recomputed = set(), Counter()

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
        for aggregate, version, topic, data in rows[1:]:
            self.versions[aggregate] += 1
            need(version == self.versions[aggregate], "an event is out of sequence")
            (kind, _, key), event = aggregate.partition(":"), json.loads(data)
            if "salt" in event:
                need(digest(event["salt"], event["value"]) == event["secret"], "a secret is opened falsely")
                opened.add(event["secret"])
            if topic in money:
                need(
                    type(event["amount"]) is int and event["amount"] > 0,
                    "an amount is not a positive whole number",
                )
                money[topic].append((event.get("payer", key), event.get("payee", key), event["amount"]))
            elif kind == "pile":
                self.pile(self.piles.setdefault(key, [([], {})]), topic, event)
            elif kind == "chance":
                self.chance(topic, event)
            need(topic != "reverted" or kind not in ("purse", "chance"), "money or chance is turned back")
        need(
            opened == set(header.get("opens", [])) and opened <= self.secrets.keys(),
            "an opened secret is missing",
        )
        need(money["purse.debited"] == money["purse.credited"], "the payments do not balance")
        need(self.spent == self.counter, "the chance counter has a gap")
        self.opened |= opened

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
        elif topic == "chance.rolled":
            faces = range(-1, 2) if event["die"] == "dF" else range(1, int(event["die"][1:]) + 1)
            self.picked(event, "open", faces, event["faces"])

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
            for result in results:
                value = 2**256
                while value >= 2**256 // len(choices) * len(choices):
                    block = hmac.digest(bytes.fromhex(seed), f"{counter}:{self.cut}".encode(), "sha256")
                    value, counter = int.from_bytes(block, "big"), counter + 1
                need(
                    choices[value % len(choices)] == result, "a draw or a roll does not follow from its seed"
                )
            need(counter == self.counter, "the chance counter has a gap")
            self.recomputed[event["seed"]] += len(results)

    def pile(self, history, topic, event):
        cards, zones = history[-1][0], {name: list(zone) for name, zone in history[-1][1].items()}
        if topic == "reverted":
            need(event["to"] >= 0, "a revert goes nowhere")
            cards, zones = history[event["to"]]
        elif topic == "pile.formed":
            cards, zones = event["cards"] if "cards" in event else DECKS[event["kind"]], {}
        elif topic == "pile.added":
            cards = cards + event["cards"]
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
        else:
            need(topic == "pile.shuffled", "this verifier does not know what that does to a pile")
            zones = {name: zone for name, zone in zones.items() if name not in event["zones"]}
        history.append((cards, zones))


def verify(path, seals=()):
    checker, number = Checker(), 1
    try:
        with open(path, "rb") as file:  # noqa: PTH123
            cover = json.loads(file.readline().decode("utf-8-sig"))
            name, version, copy, entries, head = fields(
                cover, format=str, version=int, copy=str, entries=int, head=str
            )
            need((name, version) == ("campaign-ledger journal", 1), "it is not a journal of format 1")
            for line in filter(bytes.strip, file):
                number += 1
                checker.entry(json.loads(line))
        need(
            (len(checker.hashes) - 1, checker.hashes[-1]) == (entries, head),
            "it does not end as its first line says",
        )
        need(
            checker.secrets.keys() == {"gm": checker.listed, "player": checker.opened}[copy],
            "it has the wrong secrets",
        )
    except Wrong as error:
        return False, f"Line {number}: {error}."
    except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError):
        return False, f"Line {number}: it is damaged, or describes something impossible."
    for seal in seals:
        if seal not in (f"{at}:{value}" for at, value in enumerate(checker.hashes)):
            return False, f"The seal {seal} is not in this record: it was cut short or rewritten."
    done = sum(checker.recomputed[seed] for seed in checker.published)
    counts = f"{done} recomputed, {checker.counts['ledger'] - done} waiting, {checker.counts['table']} from the table"
    return True, f"The record holds. Cards and dice: {counts}. Seal: {entries}:{head}"


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    try:
        holds, message = verify(sys.argv[1], sys.argv[2:])
    except OSError as error:
        holds, message = False, f"{error.filename} cannot be read: {error.strerror}."
    print(message)
    sys.exit(0 if holds else 1)
