"""What people type by guessing or in a hurry. It either works, or the error gives the command that they meant."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, get_args

import typer

from commands.parser.help import is_shared
from commands.service.catalogue import CommandPath, member_at, words_after
from commands.service.declaring import Group
from commands.service.parameters import Parameter
from ledger.errors import BadInput, did_you_mean
from projections.documents.spans import Flag, Suggestion
from projections.documents.templates import say
from projections.documents.text import Text, Words, join, listed

# A guess, and the words that it may stand for. The first that a noun has is the one.
VERBS = {
    **dict.fromkeys(("add", "new", "create", "make"), ("new", "add", "open", "start")),
    **dict.fromkeys(
        ("delete", "remove", "rm", "kill", "drop"), ("retire", "remove", "close", "stop", "disband", "cancel")
    ),
    **dict.fromkeys(("show", "list", "ls", "view", "info"), ("show", "list")),
    **dict.fromkeys(("edit", "update", "change"), ("set",)),
    **dict.fromkeys(("begin", "open", "start"), ("start", "open")),
    **dict.fromkeys(("finish", "stop", "close", "end", "done"), ("end", "close", "stop")),
}
NOUNS = {
    "history": "log",
    "new": "init",
    "loot": "item add",
    "inventory": "item list",
    "xp": "counter add xp",
    "character": "pc",
    "dice": "roll",
    "gold": "balance",
    "money": "balance",
}
FLAGS = {
    "--qty": "--count",
    "--quantity": "--count",
    "--reason": "--why",
    "--purpose": "--for",
    "--cost": "--price",
}
_EXTRA = re.compile(r"Got unexpected extra argument\S* \((.*)\)", re.DOTALL)
_NEGATIVE = re.compile(r" ?-[0-9][\w.,]*")


def unknown_command(path: CommandPath, typed: Sequence[str]) -> BadInput:
    """`typed` is the word that is no command, and those after it."""
    word, known = typed[0].lower(), words_after(path)
    if path:
        meant = [(*path, verb) for verb in VERBS.get(word, ()) if verb in known][:1]
    elif word in NOUNS:
        meant = [tuple(NOUNS[word].split())]
    else:
        meant = [
            (noun, word)
            for noun in known
            if isinstance(member_at((noun,)), Group) and member_at((noun, word))
        ]
        if word == "give":
            meant.append(("pay",))
    if 0 < len(meant) <= 3:
        commands = (Text(as_typed(" ".join(each), typed[1:])) for each in meant)
        advice: Words = say("Did you mean {}?", join(" or ", commands))
    elif path:
        advice = did_you_mean(word, known) or say(
            "{} takes one of: {}.", Suggestion(" ".join(path)), ", ".join(known)
        )
    else:
        advice = did_you_mean(word, known) or say("`help` lists the commands.")
    return BadInput(f'There is no command "{" ".join((*path, typed[0]))}".', advice)


def _replacing(words: Sequence[str], old: Sequence[str], new: Sequence[str]) -> list[str]:
    """With the last run of the old words replaced. If they do not stand together, nothing changes."""
    starts = [at for at in range(len(words)) if list(words[at : at + len(old)]) == list(old)]
    if not starts or "--" in words:
        return list(words)
    return [*words[: starts[-1]], *new, *words[starts[-1] + len(old) :]]


def _holds_a_number(parameter: Parameter) -> bool:
    return int in (parameter.annotation, *get_args(parameter.annotation))


def with_bare_options(words: Sequence[str], left_over: Sequence[str], bare: Sequence[Parameter]) -> list[str]:
    """`item give arrows 5 Mira` and `item give arrows 5 to Mira` both mean `--count 5 --to Mira`."""
    free = {_holds_a_number(each): each.flags[0] for each in bare if each.flags[0] not in words}
    flagged: list[str] = []
    for word, following in pairwise([*left_over, ""]):
        if following and f"--{word.lower()}" in free.values():
            continue
        if (flag := free.pop(word[:1].isdigit(), None)) is None:
            return list(words)
        flagged += [flag, word]
    return _replacing(words, left_over, flagged)


def with_number_first(
    words: Sequence[str], typed: Mapping[str, Any], placed: Sequence[Parameter]
) -> list[str]:
    """`counter spend hp Vane 3` means `counter spend hp 3 Vane`, since a name is no number."""
    for number, names in pairwise(placed):
        if number.typed_as is int and names.typed_as == list[str] and typed.get(names.name):
            given: list[str] = [typed[number.name], *typed[names.name]]
            *before, last = given
            if last.isdecimal() and not any(word.strip(" +-").isdecimal() for word in before):
                return _replacing(words, given, [last, *before])
    return list(words)


def as_one_name(words: Sequence[str], error: typer.TyperException) -> list[Text]:
    """For `npc add Old Tom`, the same command with the name in quotes."""
    extra = _EXTRA.fullmatch(error.format_message())
    left_over = extra[1].split() if extra else []
    for at in reversed(range(1, len(words)) if left_over else ()):
        if list(words[at : at + len(left_over)]) == left_over and not words[at - 1].startswith("-"):
            quoted = (*words[: at - 1], " ".join([words[at - 1], *left_over]), *words[at + len(left_over) :])
            return [say("If that is one name, type {}.", as_typed("", quoted))]
    return []


def shield(word: str) -> str:
    """No option starts with a digit, so a negative number is an argument. A space keeps typer from doubting it."""
    return f" {word}" if _NEGATIVE.fullmatch(word) and word[0] != " " else word


def unshield(value: Any) -> Any:
    if isinstance(value, list):
        return [unshield(each) for each in value]
    return value.lstrip() if isinstance(value, str) and _NEGATIVE.fullmatch(value) else value


def check_given_once(flags: Sequence[str], words: Sequence[str]) -> None:
    """Of two values for an option that takes one, typer would keep the last without a word."""
    after_flag = (words[at + 1] for at, word in enumerate(words[:-1]) if word in flags)
    joined = (word.partition("=")[2] for word in words if "=" in word and word.partition("=")[0] in flags)
    if len({*after_flag, *joined}) > 1:
        raise BadInput(
            say("{:option} is given twice, and takes only one value here.", flags[0]),
            "Give one command for each.",
        )


def as_typed(command: str, words: Sequence[str]) -> Suggestion:
    """A command with these words after it, which keep the meaning that they had."""
    arguments: list[str] = []
    options: list[Flag] = []
    for word in words:
        if word.startswith("-") and not _NEGATIVE.fullmatch(word):
            options.append(Flag(word))
        elif options and options[-1].value is None:
            options[-1] = Flag(options[-1].flag, word)
        else:
            arguments.append(word)
    return Suggestion(command, tuple(arguments), tuple(options))


def two_ways_to_pay(name: str, amount: str) -> list[Text]:
    told = 'If they spend it, type `pay {name} "world" {amount}`. If they get it, type `pay "world" {name} {amount}`.'
    return [say(told, name=name, amount=amount)]


def split_of_loot(typed: Sequence[str]) -> list[Text]:
    if not (typed and typed[0][:1].isdigit()):
        return []
    return [say("Say whose money it is first. For loot, type {}.", as_typed("split", ("world", *typed)))]


def in_plain_words(error: typer.TyperException) -> str:
    """typer's complaint, without its libraries' language."""
    message, parameter = error.format_message(), getattr(error, "param", None)
    if parameter is not None:
        name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.metavar
        if message.startswith("Missing"):
            return f"{name} is missing."
        if least := re.search(r"greater than or equal to (\S+)", message):
            return f"{name} must be at least {least[1]}."
        if "integer" in message:
            return f"{name} takes a whole number."
    if message.startswith("No such option"):
        return _unknown_option(error)
    if extra := _EXTRA.fullmatch(message):
        return f'There are too many words: "{extra[1]}" is left over. A name with spaces needs quotes.'
    return re.sub(r"Option '(.*)' requires an argument", r"\1 needs a value", message)


def _unknown_option(error: Any) -> str:
    """typer offers whatever is spelt most alike, which is seldom what was meant."""
    options = [each for each in error.ctx.command.params if each.opts[0].startswith("-") and not each.hidden]
    own = [each.opts[0] for each in options if not is_shared(each)]
    known = [flag for each in options for flag in each.opts]
    guess = did_you_mean(FLAGS.get(error.option_name, error.option_name), known, 0.8)
    advice = guess or (f"It takes {listed(own)}." if own else "")
    if error.ctx.parent is None:
        advice = guess or "A command's options come after the command."
    return f"There is no option {error.option_name} here. {advice}".rstrip()
