"""What can be done in an open case."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from commands.service.context import Context
from commands.service.games.demon_city._foes import visible_foes
from commands.service.moves import FIRST, RARE, USUAL, Ask, Hint, Move
from ledger.cards.tarot import TAROT
from ledger.effects.waiting import bars
from ledger.engine.view import View
from ledger.games.demon_city import MEANINGS
from ledger.games.demon_city.case import Case, deck_of, open_cases
from ledger.games.demon_city.casework import removable
from ledger.games.demon_city.clash import KINDS, MOST_VALUES
from ledger.games.demon_city.foes import TRAP, foe_name, is_lurking
from ledger.games.demon_city.scene import Scene
from ledger.games.demon_city.triggers import SITUATIONS
from ledger.tables.table import table_names
from ledger.world.names import Named, bearer_of, name_of
from ledger.world.sheet import members
from projections.documents.answer import Answer
from projections.documents.spans import Blank
from projections.documents.templates import say
from projections.games.demon_city import horror

MOST_LIKELY = 12
REVEALS = "The players learn what the cards stand for. That cannot be undone."
HOW_MANY = Ask("How many cards")
NEW_TRAP = Ask("Call the trap", usual=True)
BLOW = Ask("Who made the decisive move")


def moves(context: Context) -> Iterator[Move]:
    view = context.view
    for case in open_cases(view):
        if context.seat:
            # All else is the Host's.
            yield from _clashes(view, view.load(Scene, case.party), context.seat.pcs)
            continue
        yield from combat_moves(view, case, _foes_in_play(context, case))
        for move in (*_readings(view, case), *_preparations(view, case)):
            yield move._replace(prompt=None, party=case.party)


def hints(context: Context) -> Iterator[Hint]:
    """That some cards have a secret is public. Whether any of those is a foe still to come is not."""
    if any(case.hidden_ties for case in open_cases(context.view)):
        yield Hint(
            "With Secrets off, any horror or person who has not appeared yet is left out of the foes.",
            of_secrets=True,
        )


def status(context: Context) -> Answer:
    return horror.status(context.view)


def combat_moves(view: View, case: Case, foes: Mapping[str, str]) -> Iterator[Move]:
    """Clashes, Throws, rounds, defeats and the end. `foes` are by name; a new trap can always be one too."""
    scene, party = view.load(Scene, case.party), case.party
    trap = {"foe": _new_trap_name(view), "trap": True}
    yield from _clashes(view, scene)
    which = Ask("Foe", likely=_likely_foes(case, scene, foes))
    yield from _throws(view, scene, foes, trap, which)
    yield Move(
        "horror round", f"Begin round {scene.round + 1}" if scene.combat else "Begin combat", party=party
    )
    if pcs := [name_of(view, pc) for pc in members(view, party)]:
        blow, prompt = {"blow": pcs[0]}, {"foe": Blank("FOE"), "blow": Blank("PC")}
        if standing := [name for name, foe in foes.items() if not scene.has_offered(foe)]:
            choices = {"foe": standing, "blow": pcs}
            yield Move(
                "horror defeat",
                "Defeat a foe",
                {"foe": standing[0]} | blow,
                choices,
                prompt,
                party,
                asks={"foe": which, "blow": BLOW},
            )
        yield Move(
            "horror defeat",
            "Defeat a new trap",
            trap | blow,
            {"blow": pcs},
            prompt,
            party,
            rank=RARE,
            asks={"foe": NEW_TRAP, "blow": BLOW},
        )
    if scene.combat:
        yield Move("horror end", "End the combat", party=party)
    yield Move("horror close", "Close the case", prompt=None if scene.combat else {}, party=party)


def _foes_in_play(context: Context, case: Case) -> dict[str, str]:
    view = context.view
    foes = {foe_name(view, foe): foe for foe in visible_foes(context, case).values()}
    return {
        name: foe
        for name, foe in foes.items()
        if (bearer_of(view, name, "npc") is None if is_lurking(foe) else not view.load(Named, foe).retired)
    }


def _likely_foes(case: Case, scene: Scene, foes: Mapping[str, str]) -> list[str]:
    """Those on the table, then the case's own, then whoever was added last."""
    on_the_table = {*scene.throws, *(each["foe"] for each in scene.lying)}
    own = set(case.entered.values())

    def remoteness(name: str) -> tuple[bool, ...]:
        foe = foes[name]
        return foe in scene.fallen, foe not in on_the_table, not (foe in own or is_lurking(foe))

    newest_first = list(foes)[::-1]
    return sorted(newest_first, key=remoteness)[:MOST_LIKELY]


def _new_trap_name(view: View) -> str:
    names = (f"Trap {number}" for number in count(1))
    return next(name for name in names if bearer_of(view, name, TRAP) is None)


def _up_to(most: int) -> list[int]:
    return list(range(1, most + 1))


def _clashes(view: View, scene: Scene, only: Sequence[str] | None = None) -> Iterator[Move]:
    """H9: each PC meets a Throw once, and the Host settles ties."""
    pcs = [pc for pc in members(view, scene.key) if only is None or pc in only]
    for pc, foe in scene.ties():
        if pc in pcs:
            sides = {"pc": name_of(view, pc), "foe": name_of(view, foe)}
            for winner in sides.values():
                label = f"Give the tie between {sides['pc']} and {sides['foe']} to {winner}"
                prompt = sides | {"winner": Blank("WINNER")}
                yield Move(
                    "horror settle", label, sides | {"winner": winner}, {}, prompt, scene.key, rank=FIRST
                )
    for foe, throw in scene.throws.items():
        for pc in pcs:
            if pc not in throw["winners"] and not bars(view, pc, KINDS, name_of(view, foe)):
                sides = {"pc": name_of(view, pc), "foe": name_of(view, foe)}
                yield Move(
                    "horror clash",
                    f"{sides['pc']}: Clash with {sides['foe']}, whose best is {max(throw['values'])}",
                    {**sides, "count": 1},
                    {"count": _up_to(MOST_VALUES)},
                    None,
                    scene.key,
                    rank=FIRST,
                    asks={"count": Ask("How many d10s")},
                )


def _throws(
    view: View, scene: Scene, foes: Mapping[str, str], trap: Mapping[str, object], which: Ask
) -> Iterator[Move]:
    """H2: any card that is not carried can be drawn. H3: a Clash starts with those that are due."""

    def throw(label: str, example: Mapping[str, object], most: int, **choices: list[str]) -> Move:
        counts = {"count": _up_to(most)}
        return Move(
            "horror throw",
            label,
            {**example, "count": 1},
            {**choices, **counts},
            {"foe": Blank("FOE")},
            scene.key,
            rank=RARE if "trap" in example and foes else USUAL,
            asks={"count": HOW_MANY}
            | ({"foe": which} if choices else {"foe": NEW_TRAP} if "trap" in example else {}),
        )

    free = len(deck_of(view, scene.key).cards) - len(scene.all_carried())
    for name, foe in foes.items():
        if due := scene.due(foe):
            yield throw(f"Throw for {name}, starting with {due[0]}", {"foe": name}, free + len(due))._replace(
                rank=FIRST
            )
    if not free:
        return
    if others := [name for name, foe in foes.items() if not scene.due(foe)]:
        yield throw("Throw for a foe", {"foe": others[0]}, free, foe=others)
    if names := list(foes):
        yield throw("Throw for a foe's damage", {"foe": names[0], "damage": True}, free, foe=names)
    yield throw("Throw for a new trap", trap, free)
    yield throw("Throw for a new trap's damage", {**trap, "damage": True}, free)


def _readings(view: View, case: Case) -> Iterator[Move]:
    if counts := _up_to(deck_of(view, case.party).left):
        choices = {"count": counts}
        tables = {"table": list(table_names(view))}
        asks = {"count": HOW_MANY}
        yield Move(
            "horror lookup",
            "Draw on a table",
            {"count": 1, "table": MEANINGS},
            {**choices, **tables},
            asks={**asks, "table": Ask("Table", usual=True)},
        )
        yield Move("horror divine", "Give a general reading", {"count": 1}, choices, asks=asks)
        for label, general in (("Give a specific reading", {}), ("Give both readings", {"general": True})):
            yield Move(
                "horror divine",
                label,
                {"count": 1, **general, "specific": True},
                choices,
                asks=asks,
                about=REVEALS,
            )


def _preparations(view: View, case: Case) -> Iterator[Move]:
    """Which cards have a secret, and which triggers are set, is public."""
    deck = list(deck_of(view, case.party).cards)
    if spare := [card for card in TAROT if card not in deck]:
        yield Move(
            "horror add",
            "Add a card to the deck",
            {"added": spare[0]},
            {"added": spare},
            asks={"added": Ask("Cards", several=True)},
        )
    if loose := removable(deck_of(view, case.party), view.load(Scene, case.party)):
        yield Move(
            "horror remove",
            "Take a card out of the deck",
            {"removed": loose[0]},
            {"removed": loose},
            asks={"removed": Ask("Cards", several=True)},
        )
    if deck:
        example = {"on": deck[0], "text": "Something stirs.", "when": SITUATIONS[0]}
        asks = {
            "on": Ask("When one Throw has all of", several=True),
            "text": Ask("What happens"),
            "when": Ask("In which Throws", usual=True),
        }
        yield Move("horror trigger", "Set a trigger", example, {"on": deck, "when": SITUATIONS}, asks=asks)
    if numbers := [trigger["id"] for trigger in case.triggers]:
        on = {str(trigger["id"]): say("On {:cards}", trigger["cards"]) for trigger in case.triggers}
        yield Move(
            "horror disarm",
            "Remove a trigger",
            {"number": numbers[0]},
            {"number": numbers},
            asks={"number": Ask("Trigger", on)},
        )
    if hidden := list(dict.fromkeys(card for card, _ in case.hidden_ties)):
        yield Move(
            "horror reveal",
            "Reveal what a card stands for",
            {"revealed": hidden[0]},
            {"revealed": hidden},
            asks={"revealed": Ask("Cards", several=True)},
            about=REVEALS,
        )
        yield Move("horror reveal", "Reveal what every card stands for", {"everything": True}, about=REVEALS)
