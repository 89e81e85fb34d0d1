"""Moves as buttons and menus. A move asks its questions one at a time, and each control's id carries the answers so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from hashlib import sha256
from itertools import islice

from commands.discord.controls import (
    LONGEST_BUTTON,
    MOST_BOXES,
    MOST_CHOICES,
    MY_MOVES,
    Box,
    Button,
    Choice,
    Dialog,
    Menu,
    Message,
    Row,
    Tap,
    Verb,
    in_rows,
    length,
    with_rows,
)
from commands.discord.drawing import drawn, page_of
from commands.service.actors import Actor
from commands.service.admission import admitted
from commands.service.changes import MovedOn
from commands.service.context import Context
from commands.service.filling import as_texts, is_prose, request_from
from commands.service.host import Request
from commands.service.move_questions import Question, questions_of
from commands.service.moves import FIRST, RARE, Offer, hints, offers
from commands.service.options import Options
from commands.service.suggestions import suggest
from ledger.registry import game_of
from projections.cards.decks import hands_held, hands_report
from projections.cards.felt import InPlay, games_in_play, results
from projections.documents.blocks import Block, Cards, labelled, titled
from projections.documents.text import Words, join, plain
from projections.engine.formatting import named

# With the menu of the other moves and a row for the rest, these fill Discord's five rows.
MOST_MENUS, MOST_BUTTONS, MOST_ADVICE = 2, 5, 2


def _offered(question: Question) -> list[str]:
    """The likeliest first. Where choices have meanings or prices, any without one is left to a typed command."""
    ask = question.ask
    legal = [each for each in question.legal if each in ask.notes] or question.legal
    return sorted(legal, key=lambda each: ask.likely.index(each) if each in ask.likely else len(ask.likely))


def _takes_one(question: Question) -> bool:
    return question.how_many in (0, 1)


def _answer(places: Iterable[int]) -> str:
    """The places of some choices, short enough for an id: the first, then a bit for each from there on."""
    chosen = sorted(places)
    return f"{chosen[0]}.{sum(1 << each - chosen[0] for each in chosen):x}" if chosen else "0.0"


def _chosen(question: Question, answer: str) -> list[str]:
    first, _, bits = answer.partition(".")
    return [each for at, each in enumerate(_offered(question)[int(first) :]) if int(bits, 16) >> at & 1]


def answered(tap: Tap, values: Sequence[str]) -> Tap:
    """With what was chosen in its menu: a move, or the answer to a move's next question."""
    if not values:
        return tap
    return tap._replace(words=[*tap.words, _answer(map(int, values))] if tap.words else values[:1], page=0)


class Play:
    """One move on offer."""

    def __init__(self, offer: Offer) -> None:
        self.offer = offer
        self.fixed, questions = questions_of(offer)
        self.listed: list[Question] = []
        self.written: list[Question] = []
        for each in questions:
            if each.ask.usual and len(each.legal) == 1 and not each.ask.notes:
                self.fixed.append((each.parameter.name, each.legal[0]))
            # A menu that takes several cannot run over pages.
            elif each.legal and (_takes_one(each) or len(_offered(each)) <= MOST_CHOICES):
                self.listed.append(each)
            else:
                self.written.append(each)

    @cached_property
    def key(self) -> str:
        """It changes with anything that its maker is shown, such as a price or a choice."""
        asked = [(it.parameter.name, _offered(it), it.how_many) for it in (*self.listed, *self.written)]
        said = self.offer.command, plain(self.offer.label), plain(self.offer.about), self.fixed, asked
        return sha256(repr(said).encode()).hexdigest()[:10]

    @property
    def has_small_print(self) -> bool:
        return bool(self.offer.about or any(each.ask.notes for each in self.listed))

    def request(self, tap: Tap, texts: Mapping[str, str]) -> Request | None:
        """None while there is more to ask."""
        if tap.verb != Verb.PLAY or len(tap.words) <= len(self.listed) or (self.written and not texts):
            return None
        filled = {each.parameter.name: [texts.get(each.parameter.name, "")] for each in self.written}
        filled |= {it.parameter.name: chosen for it, chosen in self._answers(tap)}
        for name, value in self.fixed:
            filled.setdefault(name, []).append(value)
        return request_from(self.offer.command, filled)

    def _answers(self, tap: Tap) -> list[tuple[Question, list[str]]]:
        return [(it, _chosen(it, answer)) for it, answer in zip(self.listed, tap.words[1:], strict=False)]

    def _verb_after(self, answers: int) -> Verb:
        is_whole = answers == len(self.listed) and not self.written
        return Verb.PLAY if is_whole and not self.has_small_print else Verb.STEP

    def button(self, tap: Tap) -> Button:
        verb = (
            Verb.WRITE if self.written and not self.listed and not self.offer.about else self._verb_after(0)
        )
        return Button(self.offer.label, tap._replace(verb=verb, words=[self.key]), self.offer.rank == FIRST)

    def menu(self, tap: Tap, prompt: Words) -> Menu:
        """For its next question."""
        question = self.listed[len(tap.words) - 1]
        found = [
            Choice(it, str(at), question.ask.notes.get(it, "")) for at, it in enumerate(_offered(question))
        ]
        shown = found[tap.page * MOST_CHOICES :][:MOST_CHOICES]
        most = len(shown) if question.how_many is None else min(question.how_many or 1, len(shown))
        least = 1 if question.how_many is None else most
        return Menu(prompt, tap._replace(verb=self._verb_after(len(tap.words))), shown, least, most)

    @property
    def is_one_menu(self) -> bool:
        """Choosing from one short list is all there is to it."""
        if len(self.listed) != 1 or self.written or self.has_small_print:
            return False
        return len(self.listed[0].legal) <= MOST_CHOICES and not self.listed[0].ask.optional

    def asking(self, tap: Tap) -> list[Message]:
        """The move as far as it has been chosen, and what comes next."""
        so_far = [(it.label, join(", ", chosen)) for it, chosen in self._answers(tap)]
        rows: list[Row]
        if len(tap.words) <= len(self.listed):
            question = self.listed[len(tap.words) - 1]
            rows = [self.menu(tap, question.label), *in_rows(list(self._beside(tap, question)))]
        else:
            so_far += [(it.label, join(", ", it.legal)) for it in self.written]
            label, verb = ("Write the rest", Verb.WRITE) if self.written else ("Play it", Verb.PLAY)
            rows = [[Button(label, tap._replace(verb=verb), is_likeliest=True)]]
        told = titled("move", self.offer.label, self.offer.about, labelled(so_far))
        return with_rows(page_of(drawn([told])), *rows)

    def _beside(self, tap: Tap, question: Question) -> Iterator[Button]:
        def answering(places: Iterable[int]) -> Tap:
            return tap._replace(
                verb=self._verb_after(len(tap.words)), words=[*tap.words, _answer(places)], page=0
            )

        offered = _offered(question)
        if question.ask.usual and question.example and set(question.example) <= set(offered):
            yield Button(join(", ", question.example), answering(map(offered.index, question.example)))
        if question.ask.optional:
            yield Button("Leave it out", answering([]))
        yield from _turning(tap._replace(verb=Verb.STEP), len(offered))

    def dialog(self, tap: Tap) -> Dialog:
        boxes = [
            Box(
                each.parameter.name,
                each.label,
                "\n".join(each.example) if each.ask.usual else "",
                required=not each.ask.optional,
                has_lines=each.parameter.typed_as == list[str] or is_prose(each.parameter),
            )
            for each in self.written[:MOST_BOXES]
        ]
        return Dialog(self.offer.label, tap._replace(verb=Verb.PLAY), boxes)


def _turning(tap: Tap, count: int) -> Iterator[Button]:
    """To the next page of a long menu, and from the last to the first."""
    if (pages := -(-count // MOST_CHOICES)) > 1:
        yield Button(f"More ({tap.page + 1} of {pages})", tap._replace(page=(tap.page + 1) % pages))


def plays_of(found: Iterable[Offer]) -> list[Play]:
    """Each once, the likeliest first."""
    return list({each.key: each for each in map(Play, sorted(found, key=lambda it: it.rank))}.values())


def play_meant(context: Context, key: str) -> Play:
    """One of the actor's own, or else one that the channel shows. The service says whether that is theirs."""
    for play in plays_of(offers(context)):
        if play.key == key:
            return play
    for play in plays_of(offers(Context(context.view, Actor(), Options(), context.host))):
        if play.key == key:
            offer = play.offer
            example = {name: as_texts(value) for name, value in offer.arguments.items()}
            request = request_from(offer.command, example | {"--party": as_texts(offer.party)})
            admitted(Context(context.view, context.actor, request.options, context.host), request)
            return play
    raise MovedOn(context.view.head.number)


def controls(plays: Sequence[Play], tap: Tap, *more: Button, in_pages: bool = False) -> list[Row]:
    """The likely moves each have a menu or a button, and the rest share a menu.

    If that is `in_pages`, `tap` says which. Otherwise what it has no room for is left to "My moves".
    """
    start = tap._replace(page=0)
    likely = [each for each in plays if each.offer.rank != RARE]
    menus = [each for each in likely if each.is_one_menu and each.offer.rank == FIRST][:MOST_MENUS]
    short = (each for each in likely if length(plain(each.offer.label)) <= LONGEST_BUTTON)
    buttons = list(islice((each for each in short if each not in menus), MOST_BUTTONS))
    rest = [each for each in plays if each not in menus and each not in buttons]
    rows: list[Row] = [each.menu(start._replace(words=[each.key]), each.offer.label) for each in menus]
    rows += in_rows([each.button(start) for each in buttons])
    if shown := rest[tap.page * MOST_CHOICES :][:MOST_CHOICES]:
        choices = [Choice(each.offer.label, each.key, each.offer.about) for each in shown]
        rows.append(Menu("Other moves" if rows else "Moves", start._replace(verb=Verb.STEP), choices))
    return [*rows, *in_rows([*more, *(_turning(tap, len(rest)) if in_pages else ())])]


def _lying(game: InPlay) -> Block:
    return titled("game", game.title, Cards(game.layout), *game.remarks)


def board(context: Context) -> list[Message]:
    """For the channel: the games in progress, any result that leaves a choice, and everyone's moves in them."""
    games = games_in_play(context.view, gm=False)
    playing = {each.part for each in games}
    found = [it for it in offers(context) if it.game in playing or (game_of(it.game) and it.rank != RARE)]
    if over := {each.game for each in found} - playing:
        latest = {each.part: each for each in reversed(results(context.view, gm=False)) if each.part in over}
        games += latest.values()
    if not (games or found):
        return []
    rows = controls(plays_of(found), Tap(Verb.MOVES).at(context.view.head), MY_MOVES)
    return with_rows(page_of(drawn([*map(_lying, games)] or ["These moves are still open."])), *rows)


def own_moves(context: Context, page: int) -> list[Message]:
    """The games as this actor sees them, their hands, and every move of theirs."""
    view = context.view
    blocks = [_lying(each) for each in games_in_play(view, gm=context.gm)]
    for pc in context.seat.pcs if context.seat else ():
        if held := hands_held(view, pc, context.audience):
            blocks.append(titled("hands", named(view, pc), *hands_report(held).blocks))
    helps = [each for part in hints(context).values() for each in part]
    blocks += [each.words for each in helps if not (each.read or each.of_secrets)]
    more = [
        Button(words, Tap(Verb.READ, suggest(read.command, read.example, party=read.party).words))
        for words, read, _ in helps
        if read
    ][:MOST_ADVICE]
    if not (context.seat or context.gm):
        more.append(Button("With secrets", Tap(Verb.MOVES, secrets=True)))
    plays = plays_of(offers(context))
    blocks.append("Your moves:" if plays else "You have no move just now.")
    tap = Tap(Verb.MOVES, secrets=context.gm, page=page).at(view.head)
    return with_rows(page_of(drawn(blocks, gm=not context.seat)), *controls(plays, tap, *more, in_pages=True))
