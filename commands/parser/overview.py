"""The help that is about no one command: the first screen, and `help all`, `help games` and `help options`."""

from collections.abc import Iterable

from commands.parser.help import part
from commands.service.catalogue import member_at, topic_of, words_after
from commands.service.declaring import Topic, summary
from commands.service.options import Options, shared_parameters
from projections.documents.blocks import Section
from projections.documents.templates import say
from projections.documents.text import Text, Words

# Each as it is typed, and what it is for.
EVERYDAY = {
    "status": "Where things stand.",
    "session start": "Begin an evening's play. `@session end` ends it.",
    "pay FROM TO AMOUNT": "Move money. `=world` is everyone else.",
    "split world AMOUNT": "Share found money among those who are present.",
    "item add NAME --to PC": "Hand out loot.",
    "counter add xp N": "Award XP to those who are present.",
    "roll DICE": "Roll dice, on the record.",
    "note TEXT": "Write something down.",
    "day next": "Let a day pass.",
    "moves": "What can be done now in the game in progress.",
    "log": "What has happened.",
    "undo": "Take the last entry back. See `@amend` too.",
    "report recap": "The evening in brief, for the group's chat.",
}
MORE = {
    "help COMMAND": "What one command takes, with an example.",
    "help games": "The card games that the ledger referees.",
    "help all": "Every command, with a line about each.",
    "help options": "The options that commands share, such as -c FILE and --json.",
}


def _nouns(topic: Topic) -> list[str]:
    return [noun for noun in words_after(()) if topic_of(noun) is topic]


def first_screen() -> list[Section]:
    topics = ((topic.value, ", ".join(_nouns(topic))) for topic in Topic if topic is not Topic.GAMES)
    return [
        part("At the table", ((typed, say(about)) for typed, about in EVERYDAY.items())),
        part("All commands", topics),
        part("More help", ((typed, say(about)) for typed, about in MORE.items())),
    ]


def members(path: tuple[str, ...], words: Iterable[str]) -> list[tuple[str, Text]]:
    """Each word that can follow the path, with a line about it."""
    return [(word, summary(member.help)) for word in words if (member := member_at((*path, word)))]


def topics(*chosen: Topic) -> list[Section]:
    return [part(topic.value, members((), _nouns(topic))) for topic in chosen]


def options(before_the_command: list[tuple[Words, Words]]) -> list[Section]:
    shared = (
        (f"{each.flags[0]} {each.declared.metavar or ''}".strip(), say(each.declared.help or ""))
        for each in shared_parameters(Options._fields)
    )
    return [
        part("Before the command", before_the_command),
        part("After the command, wherever they make sense", shared),
    ]
