"""From a typed command to the model's function for it. It reads only whole names, and money as `123cp`."""

import functools
import shlex

from tests.simulation.model import story
from tests.simulation.model.books import FIRST_PARTY, Entry, require

COMMANDS = {}
FLAGS = {"all", "gm", "lend", "owe", "secret"}
# Options whose names Python keeps for itself.
SPELT = {"for": "purpose", "from": "source", "all": "everything", "max": "most", "min": "least"}


def command(*names):
    def register(function):
        COMMANDS.update(dict.fromkeys(names, function))
        return function

    return register


def cp(amount):
    return int(amount.removesuffix("cp"))


def _read(line):
    words, plain, options = iter(shlex.split(line)), [], {}
    for word in words:
        if word.startswith("--"):
            options[SPELT.get(word[2:], word[2:])] = word[2:] in FLAGS or next(words)
        else:
            plain.append(word)
    length = 1 if plain[0] in COMMANDS else 2
    return " ".join(plain[:length]), plain[length:], options


def after(before, line):
    """The books after a command. Raises `No` if the rules refuse it."""
    books, (name, arguments, options) = before.copy(), _read(line)
    entry = books.entries[len(books.entries) + 1] = Entry(len(books.entries) + 1, name, books.today)
    options.pop("gm", None)
    party, happened = options.pop("party", None), options.pop("happened", None)
    happened = None if name == "amend" else happened
    entry.party = party and books.find(party)
    entry.happened = happened and (happened.split(":")[0], int(happened.split(":")[1]))
    COMMANDS[name](books, *arguments, **options)
    belongs_to(books)
    entry.recorded_session = (before if name == "session end" else books).get("under way", entry.party)
    entry.recorded_day = books.today
    entry.late = happened and story.place_of(books, entry)
    if entry.adds_to:
        entry.late = story.place_with_retirement(books, entry)
    if entry.work_in:
        entry.work_in(books)
    entry.gains = story.gains(before, books)
    for key in {*before.facts, *books.facts}:
        if before.facts.get(key) != books.facts.get(key):
            entry.changes[key] = before.facts.get(key), books.facts.get(key)
    require(all(books.purse(who) >= 0 for who in books.ids("pc", "account")), "G2")
    if happened and not entry.adds_to:
        entry.followed_by += story.passing_on(books, entry)
    books.records[entry.number] = dict(books.facts), dict(books.purses)
    return functools.reduce(after, entry.followed_by, books)


def belongs_to(books, *acting, must_be_clear=False):
    """G7: settle whose entry this is, unless that is settled already."""
    entry, playing = books.entry, list(books.every("under way"))
    entry.party = entry.party or next(
        filter(None, (books.party_of(books.owner(who)) for who in acting)), None
    )
    if not entry.party and entry.happened and entry.happened[0] == "session":
        entry.party = books.get("session", entry.happened[1]).party
    if not entry.party:
        require(len(playing) < 2 or not must_be_clear, "G7")
        entry.party = playing[0] if len(playing) == 1 else FIRST_PARTY
    return entry.party
