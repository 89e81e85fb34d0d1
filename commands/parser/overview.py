"""The help that is about no one command: the first screen, and `help all`, `help games` and `help options`."""

from typing import Any

from commands.service.catalogue import member_at, topic_of, words_after
from commands.service.declaring import Topic
from commands.service.options import Options, shared_parameters

# Each as it is typed, and what it is for.
EVERYDAY = {
    "status": "Where things stand.",
    "session start": "Begin an evening's play. `session end` ends it.",
    "pay FROM TO AMOUNT": "Move money. `world` is everyone else.",
    "split world AMOUNT": "Share found money among those who are present.",
    "item add NAME --to PC": "Hand out loot.",
    "counter add xp N": "Award XP to those who are present.",
    "roll DICE": "Roll dice, on the record.",
    "note TEXT": "Write something down.",
    "day next": "Let a day pass.",
    "moves": "What can be done now in the game in progress.",
    "log": "What has happened.",
    "undo": "Take the last entry back. See `amend` too.",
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


def write_first_screen(formatter: Any) -> None:
    with formatter.section("At the table"):
        formatter.write_dl(list(EVERYDAY.items()))
    with formatter.section("All commands"):
        formatter.write_dl(
            [(topic.value, ", ".join(_nouns(topic))) for topic in Topic if topic is not Topic.GAMES]
        )
    with formatter.section("More help"):
        formatter.write_dl(list(MORE.items()))


def write_topics(formatter: Any, *topics: Topic) -> None:
    for topic in topics:
        members = ((noun, member_at((noun,))) for noun in _nouns(topic))
        with formatter.section(topic.value):
            formatter.write_dl([(noun, member.help.split("\n")[0]) for noun, member in members if member])


def write_options(formatter: Any, before_the_command: list[tuple[str, str]]) -> None:
    with formatter.section("Before the command"):
        formatter.write_dl(before_the_command)
    with formatter.section("After the command, wherever they make sense"):
        shared = shared_parameters(Options._fields)
        formatter.write_dl(
            [
                (f"{each.flags[0]} {each.declared.metavar or ''}".strip(), each.declared.help)
                for each in shared
            ]
        )
