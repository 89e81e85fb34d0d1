"""The words of the remedies for Prodigy."""

from collections.abc import Callable

from commands.service.games.prodigy import NOUNS
from commands.service.suggestions import suggest
from ledger.errors import Remedies
from projections.documents.spans import Blank
from projections.documents.templates import fill, say
from projections.documents.text import Text


def _of_part(template: str) -> Callable[..., Text]:
    """The words, with NOUN standing for the command of the remedy's part."""
    return lambda part, **values: fill(template.replace("NOUN", NOUNS[part]), values)


REMEDIES: Remedies = {
    "cardplay.add_discard": "Add --discard with one of {cards}.",
    "cardplay.add_place": "Add one: `place add NAME --day-rate 5sp`.",
    "cardplay.finish_first": _of_part("`NOUN show` says what is next; `NOUN abandon --why REASON` drops it."),
    "cardplay.give_reason": 'For example: `--why "a dragon landed"`.',
    "cardplay.leave_pairs": "Leave out --beat, and the ledger sets what can be paid for.",
    "cardplay.name_pairs": "Write `--beat THEIRS=YOURS`, once for each. Theirs are {theirs}.",
    "cardplay.no_discard": "Leave out --discard.",
    "cardplay.play": _of_part("Choose from {hand} with `NOUN play CARD...`."),
    "cardplay.resolve": _of_part("Go on with `NOUN resolve`."),
    "cardplay.set_day_rate": "Give it one: `place set {place} --day-rate 5sp`.",
    "cardplay.show": _of_part("Go on with `NOUN show`."),
    "cardplay.start": _of_part("Begin one with `NOUN start`."),
    "contest.add_skill": "To add a skill, bring in its table with `import table FILE --name SKILL`.",
    "contest.persuade": "Use `persuade start`.",
    "crawl.change_bells": "`crawl bells` says who rings from here on, and against what.",
    "crawl.fewer_wards": "Give one --ward for each tier. With --silver, boginky need none.",
    "crawl.finish": "Finish with `crawl end`. A new journey has the whole deck.",
    "crawl.go_on": "Go on with `crawl step`, or finish with `crawl end`.",
    "crawl.list": "`crawl list` shows them.",
    "crawl.list_tables": "`table list` shows them.",
    "crawl.name_ringer": "Name them with --ringer.",
    "crawl.start": "Set out with `crawl start`.",
    "persuasion.keep_card": "[The spades take {taken}. ]Leave it out of --lose.",
    "tarot.allow_pc": "If your table allows it, add `--overrule REASON`.",
    "tarot.describe": lambda kind, name: say(
        "Describe them with {}.", suggest(f"{kind} set", {"name": name, "about": Blank("TEXT")})
    ),
    "tarot.read": "Give them one with `tarot read {pc}`.",
    "tarot.show": "`tarot show {pc}` lays it out. To replace it, add `--overrule REASON`.",
}
