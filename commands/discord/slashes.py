"""The slash commands, from the commands' declarations: what Discord is told of them, and the requests that they make."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from commands.discord.controls import LONGEST_CHOICE, MOST_CHOICES, Choice, fitted, length
from commands.service.catalogue import command_named
from commands.service.choices import completions
from commands.service.context import Context
from commands.service.declaring import paragraphs
from commands.service.filling import TERMINAL_ONLY, as_texts, is_prose, label_of, request_from
from commands.service.host import Request
from commands.service.house_rules.taking import SLOTS
from commands.service.moves import offers
from commands.service.parameters import REQUIRED, Parameter
from ledger.rules.book import file_moves
from ledger.world.name_search import best_first
from ledger.world.names import in_use
from projections.documents.templates import say
from projections.documents.text import Words, plain

Json = dict[str, Any]

# Each slash command that stands for one of the ledger's.
DECLARED = {
    "roll": "roll",
    "pay": "pay",
    "give": "item give",
    "spend": "counter spend",
    "sheet": "pc show",
    "note": "note",
    "request": "request add",
    "why": "replay",
    "dispute": "dispute open",
    "recap": "report recap",
    "search": "report search",
    "since": "since",
    "do": "do",
}
# The shared options that they offer. The rest are for /campaign.
SHARED = ("party", "in_secret")
# Discord's numbers for the kinds of option, and for use in a server.
TEXT, NUMBER, FLAG, ACCOUNT = 3, 4, 5, 6
IN_A_SERVER = 0
MORE = SLOTS[-1]


@cache
def parameters_of(slash: str) -> dict[str, Parameter]:
    """By their names in Discord. Where two have one name, as an argument and an option may, the first has it."""
    command, found = command_named(DECLARED[slash]), dict[str, Parameter]()
    for each in (*command.parameters, *(each for each in command.shared if each.name in SHARED)):
        if each.name not in TERMINAL_ONLY and each.typed_as is not Path:
            found.setdefault(label_of(each).lower().replace(" ", "-"), each)
    return found


def _option(name: str, kind: int, help: Words, **more: object) -> Json:
    return {"name": name, "type": kind, "description": _described(help), "required": True, **more}


def _described(help: Words) -> str:
    """Whole sentences, where they fit."""
    text = plain(help).replace("`", "")
    while length(text) > LONGEST_CHOICE and ". " in text:
        text = text.rpartition(". ")[0] + "."
    return fitted(text, LONGEST_CHOICE)


def _declared_option(name: str, parameter: Parameter) -> Json:
    kind, declared = {int: NUMBER, bool: FLAG}.get(parameter.typed_as, TEXT), parameter.declared
    is_completed = bool(declared.type and declared.type.choices) or parameter.name == "party"
    more: Json = {"autocomplete": True} if is_completed and kind == TEXT else {}
    if kind == NUMBER and declared.min is not None:
        more["min_value"] = declared.min
    help = say(declared.help) if declared.help else label_of(parameter)
    # The command line can take a text from a pipe instead.
    required = parameter.default is REQUIRED or (is_prose(parameter) and not parameter.flags)
    return _option(name, kind, help, required=required, **more)


def _slash(name: str, help: Words, *options: Json) -> Json:
    """Discord wants the required options first."""
    ordered = sorted(options, key=lambda each: not each["required"])
    return {"name": name, "description": _described(help), "options": ordered, "contexts": [IN_A_SERVER]}


def slash_commands() -> list[Json]:
    """They are the same for every campaign, so no change in one calls for telling Discord again."""
    account = _option("account", ACCOUNT, "Their Discord account.")
    return [
        *(
            _slash(
                slash,
                paragraphs(command_named(name).help)[0],
                *(_declared_option(*each) for each in parameters_of(slash).items()),
            )
            for slash, name in DECLARED.items()
        ),
        _slash("moves", "Your cards, and what you can do now."),
        _slash("campaign", "Give any command of the ledger.", _option("command", TEXT, "Such as: status")),
        _slash(
            "setup",
            "Become the GM, and play in this channel.",
            _option("code", TEXT, "As the bot printed it."),
        ),
        _slash(
            "seat",
            "Give a player their seat. This is for the GM.",
            account,
            _option("player", TEXT, "As their PC's sheet names them.", autocomplete=True),
        ),
        _slash("unseat", "Take a seat away. This is for the GM.", account),
    ]


def is_secret(slash: str, given: Mapping[str, object]) -> bool:
    """Whether the options so far make it a secret, which may then name secret things."""
    hidden_by = command_named(DECLARED[slash]).hidden_by if slash in DECLARED else []
    return bool(hidden_by) and any(
        given.get(name) for name, it in parameters_of(slash).items() if it in hidden_by
    )


def request_for(context: Context, slash: str, given: Mapping[str, object]) -> Request:
    shared = command_named(DECLARED[slash]).shared
    if slash == "do" and (slot := _slot_of_several(context, given)) in given and MORE not in given:
        given = {MORE if name == slot else name: value for name, value in given.items()}
    filled = {
        each.flags[0] if each.name in (it.name for it in shared) else each.name: _values(
            context, each, given[name]
        )
        for name, each in parameters_of(slash).items()
        if name in given
    }
    return request_from(DECLARED[slash], filled)


def _slot_of_several(context: Context, given: Mapping[str, object]) -> str | None:
    """Where people would start to type a move's list of values, which `more` takes."""
    move = file_moves(context.view).get(str(given.get("move")))
    return SLOTS[len(move.takes) - 1] if move and move.takes and move.takes[-1].several else None


def _values(context: Context, parameter: Parameter, given: object) -> list[str]:
    """Several go in one option with commas between them, unless the whole is one name."""
    texts, kind = as_texts(given), parameter.declared.type
    if (
        parameter.typed_as != list[str]
        or is_prose(parameter)
        or not (kind and kind.choices and "," in texts[0])
    ):
        return texts
    # Commas alone must not pass for an option that was left out: a whisper to nobody would be public.
    is_whole = texts[0].strip() in kind.choices(context.view) or not texts[0].replace(",", "").strip()
    return texts if is_whole else texts[0].split(",")


def completed(context: Context, slash: str, option: str, given: Mapping[str, object]) -> list[Choice]:
    """What could go in the option that is being typed."""
    typed, parameter = str(given[option]), parameters_of(slash)[option]
    if slash == "do" and option == _slot_of_several(context, given):
        option, parameter = MORE, parameters_of(slash)[MORE]
    before, comma, last = typed.rpartition(",")
    if comma and parameter.typed_as == list[str]:
        so_far = [each.strip() for each in before.split(",")]
        after = (it.value for it in completed(context, slash, option, {**given, option: last.strip()}))
        lists = [", ".join([*so_far, each]) for each in after if each not in so_far]
        # Cut short, one would name other people.
        if lists := [each for each in lists if length(each) <= LONGEST_CHOICE]:
            return as_choices(lists)
    if parameter.name == "party":
        found = as_choices(best_first([each.name for each in in_use(context.view, "party")], typed))
    elif slash == "do" and (legal := _of_a_move(context, parameter.name, typed, str(given.get("move", "")))):
        found = legal
    elif slash == "do" and parameter.name == "move":
        found = []
    else:
        found = as_choices(
            completions(context, parameter.declared.type, typed) if parameter.declared.type else []
        )
    return found[:MOST_CHOICES]


def as_choices(names: list[str]) -> list[Choice]:
    """One that is too long for Discord is cut, since the start of a name will do for the whole."""
    cut = (
        fitted(each, LONGEST_CHOICE).removesuffix("…") if length(each) > LONGEST_CHOICE else each
        for each in names
    )
    return [Choice(each, each) for each in dict.fromkeys(cut)][:MOST_CHOICES]


def _of_a_move(context: Context, slot: str, typed: str, move: str) -> list[Choice]:
    """The rule files' moves that this actor can make now, or what one of them can take in that place."""
    own = [each for each in offers(context) if each.command == "do"]
    if slot == "move":
        labels = {each.arguments["move"]: each.label for each in own}
        return [Choice(labels[each.value], each.value) for each in as_choices(best_first(labels, typed))]
    legal = (it for each in own if each.arguments["move"] == move for it in as_texts(each.choices.get(slot)))
    return as_choices(best_first(dict.fromkeys(legal), typed))
