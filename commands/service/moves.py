"""What an actor can do now in each game in progress. Each part's moves, and each of its shares, fail alone."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from commands.service.actors import NotAllowed
from commands.service.admission import admitted
from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.host import Request
from commands.service.options import Options
from commands.service.suggestions import suggest
from commands.service.supplied import PartInPlay, supplied_by
from ledger.registry import GAMES, game, optional_parts
from ledger.world.names import name_of
from ledger.world.parties import has_several_parties
from projections.documents.answer import Answer
from projections.documents.spans import Suggestion
from projections.documents.text import Words
from projections.engine.failing import or_else, share_of

# How soon a move is likely to be wanted.
FIRST, USUAL, RARE = range(3)


class Ask(NamedTuple):
    """How to ask for one of a move's parameters: among its choices, however few, or else in writing."""

    label: str = ""
    # What each choice means, or costs.
    notes: Mapping[str, Words] = {}
    # The choices to put first.
    likely: Sequence[str] = ()
    # Any number of the choices will do.
    several: bool = False
    # The example's value is the usual one. Otherwise it only shows that the move is legal.
    usual: bool = False
    optional: bool = False


# The reason for giving up a game, which is seldom worth more words.
USUAL_REASON = {"why": Ask(usual=True)}


class Move(NamedTuple):
    """A legal play. Values are as they would be typed, under the names of the command's parameters."""

    command: str
    label: Words
    # Arguments that would be accepted.
    example: Mapping[str, Any] = {}
    # The legal values of each parameter that has a list of them. Any mix of them is legal: where one choice
    # limits another, there is a move for each. A parameter that takes several takes as many as the example.
    choices: Mapping[str, Sequence[Any]] = {}
    # How a "Next:" line writes it, with blanks such as CARD. None leaves it out of that line.
    prompt: Mapping[str, Any] | None = {}
    # The party's id, for a command that takes --party to choose among games.
    party: str | None = None
    # What to call a parameter, where this move has a name of its own for it. It is then free to fill in.
    labels: Mapping[str, str] = {}
    # By default a move is USUAL if it has a prompt, and otherwise RARE.
    rank: int | None = None
    asks: Mapping[str, Ask] = {}
    # What it means or costs, where its label does not say.
    about: Words = ""


class Hint(NamedTuple):
    """What helps an actor to choose a move."""

    words: Words
    # A read that the words lead to.
    read: Move | None = None
    # The words say that the GM has more to choose from with the secrets in view. They must not rest on one.
    of_secrets: bool = False


class Offer(NamedTuple):
    """A move as an actor is shown it."""

    game: str
    command: str
    label: Words
    choices: Mapping[str, Sequence[Any]]
    # The example, as complete words and as a request's arguments.
    example: tuple[str, ...]
    arguments: Mapping[str, Any]
    party: str | None
    # Whether it is a side matter, which a "Next:" line leaves out.
    aside: bool = False
    labels: Mapping[str, str] = {}
    rank: int = USUAL
    asks: Mapping[str, Ask] = {}
    about: Words = ""


def _played(context: Context, owners: Iterable[str | None]) -> Iterator[tuple[str, PartInPlay]]:
    """Each owner is a game, or None for the core. A game that has not been played is not imported."""
    for owner in owners:
        if owner and not any(map(context.view.has_played, game(owner).parts)):
            continue
        for part, in_play in supplied_by(owner).parts.items():
            if part not in optional_parts() or context.view.has_played(part):
                yield part, in_play()


def status_of_games(context: Context) -> list[Answer]:
    """Each played part's share of `status`."""
    return [
        share_of(part, partial(each.status, context)) for part, each in _played(context, GAMES) if each.status
    ]


def sheet_of_games(context: Context, ref: str) -> list[Answer]:
    """The shares of a character's sheet that prompt for a move."""
    return [
        share_of(part, partial(each.sheet, context, ref))
        for part, each in _played(context, GAMES)
        if each.sheet
    ]


def _moves(context: Context) -> list[tuple[str, list[Move]]]:
    def listed(part: str, moves: Callable[[Context], Iterable[Move]]) -> list[Move]:
        return or_else(f"the {part} moves", lambda: list(moves(context)), lambda _: [])

    return [(part, listed(part, each.moves)) for part, each in _played(context, (*GAMES, None)) if each.moves]


def offers(context: Context) -> list[Offer]:
    """The moves that are this actor's."""
    return [
        _offer(context, part, move)
        for part, moves in _moves(context)
        for move in moves
        if may_make(context, move) and (context.party is None or move.party in (None, context.party))
    ]


def _offer(context: Context, part: str, move: Move) -> Offer:
    party, aside = _party_name(context, move.party), move.prompt is None
    return Offer(
        game=part,
        command=move.command,
        label=move.label,
        choices=move.choices,
        example=suggest(move.command, move.example, party=party).words,
        arguments=move.example,
        party=party,
        aside=aside,
        labels=move.labels,
        rank=(RARE if aside else USUAL) if move.rank is None else move.rank,
        asks=move.asks,
        about=move.about,
    )


def hints(context: Context) -> dict[str, list[Hint]]:
    """By part. A read's party is given by its name."""

    def own(hint: Hint) -> Hint:
        read = hint.read and hint.read._replace(party=_party_name(context, hint.read.party))
        return hint._replace(read=read)

    def listed(part: str, given: Callable[[Context], Iterable[Hint]]) -> list[Hint]:
        found = or_else(f"the {part} hints", lambda: list(given(context)), lambda _: list[Hint]())
        return [own(each) for each in found if not (each.of_secrets and (context.gm or context.seat))]

    return {part: listed(part, each.hints) for part, each in _played(context, (*GAMES, None)) if each.hints}


def acts_for(context: Context, character: str) -> bool:
    """A game may skip the moves of anyone else. Each seat would otherwise work out the whole party's."""
    return context.seat is None or character in context.seat.pcs


def may_make(context: Context, move: Move | Suggestion) -> bool:
    """Whether the actor may, under G11."""
    if context.seat is None:
        return True
    if isinstance(move, Suggestion):
        return command_named(move.command).players is not None
    request = Request(move.command, dict(move.example), Options(party=_party_name(context, move.party)))
    try:
        admitted(
            Context(context.view, context.actor, request.options, context.host, seat=context.seat), request
        )
    except NotAllowed:
        return False
    return True


def prompts(context: Context, moves: Iterable[Move | Suggestion]) -> list[Suggestion]:
    """What a "Next:" line offers this actor, each once. A read, or the start of a game, is given as a Suggestion."""
    found = []
    for move in moves:
        if isinstance(move, Suggestion):
            prompt = move
        elif move.prompt is None:
            continue
        else:
            prompt = suggest(move.command, move.prompt, party=_party_name(context, move.party))
        if prompt not in found and may_make(context, move):
            found.append(prompt)
    return found


def _party_name(context: Context, party: str | None) -> str | None:
    return name_of(context.view, party) if party and has_several_parties(context.view) else None
