"""`horror`."""

from typing import Annotated

from commands.service.arguments import NewName, Purpose, names_of
from commands.service.context import Context
from commands.service.declaring import Group, any_player
from commands.service.games.demon_city import _typed as typed
from commands.service.games.demon_city._typed import Horrors, People, Places, Typed
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.cards.reading import TAROT_CARDS
from ledger.engine.action import Action, Hidden
from ledger.errors import BadInput, Refused, choose
from ledger.games.demon_city import MEANINGS, casework, combat, readings, triggers
from ledger.games.demon_city.case import HOW_TO_OPEN, Case, latest_case, open_case
from ledger.games.demon_city.foes import find_foe
from ledger.games.demon_city.scene import Scene
from ledger.tables.table import table_names
from ledger.world.names import PEOPLE
from ledger.world.parties import for_party, party_playing
from ledger.world.sheet import Sheet
from projections.games.demon_city.cases import case_report, next_moves, with_secrets
from projections.report import Report

horror = Group("Cases, Throws and combat with the Horror's Deck (Demon City).", "show")

Foe = Annotated[
    str,
    Argument(metavar="FOE", help="One of the case's horrors, or any NPC.", type=names_of("npc")),
]
Count = Annotated[int, Argument(metavar="COUNT", help="How many cards.")]
Trap = Annotated[bool, Option("--trap", help="The foe is no creature, and needs no NPC.")]
Note = Annotated[str, Option("--note", metavar="TEXT", help="How it came about, for the record.")]


def _party(context: Context, character: str | None = None) -> str:
    """G7: the party named, or the acting PC's, or the only one with a case open."""

    def has_a_case(party: str) -> bool:
        case = latest_case(context.view, party)
        return case is not None and case.is_open

    own = context.view.load(Sheet, character).party if character else None
    return party_playing(context.view, context.party or own, has_a_case, "a case")


def _case(context: Context, name: str | None) -> Case:
    if name is not None:
        return context.view.load(Case, context.find(name, "case"))
    party = _party(context)
    case = latest_case(context.view, party)
    if case is None:
        raise Refused("H1", "No case has been opened.", for_party(context.view, party, HOW_TO_OPEN))
    return case


def _foe(context: Context, party: str, name: str, trap: bool) -> str:
    return find_foe(context.view, open_case(context.view, party), name, trap=trap)


def _move(context: Context, action: Action, party: str | None) -> Report:
    report = context.do(action, party)
    entry = context.view.entry(report.data["entry"])
    if context.gm:
        with_secrets(context.view, entry.steps, report.data)
    return report.add(next_moves(context.view, entry.header.party))


@horror.change("open")
def open_(
    context: Context,
    name: NewName,
    horrors: Horrors = None,
    people: People = None,
    places: Places = None,
    theme: Annotated[
        str | None, Option(metavar="SUIT", help="Fill the missing values from this suit, or from majors.")
    ] = None,
    deck: Annotated[Typed, Option(metavar="CARDS", help="Other cards, listed by hand.")] = None,
) -> Report:
    """Open a case and build its deck. What the cards stand for is kept secret."""
    ties, cards = typed.ties(horrors, people, places), tuple(TAROT_CARDS.cards(*deck or ()))
    return _move(
        context, casework.Open(name, ties, cards, None if theme is None else typed.theme(theme)), None
    )


@horror.change("add")
def add(
    context: Context,
    added: Annotated[Typed, Argument(metavar="CARD", help="Cards that stand for nothing special.")] = None,
    horrors: Horrors = None,
    people: People = None,
    places: Places = None,
) -> Report:
    """Add cards to the open case, or give one that it has something to stand for."""
    return _move(
        context, casework.Add(typed.ties(horrors, people, places), typed.tarot(added)), _party(context)
    )


@horror.change("throw", chance=True)
def throw(
    context: Context,
    foe: Foe,
    count: Count = 1,
    damage: Annotated[bool, Option("--damage", help="A damage Throw, which uses no carried card.")] = False,
    trap: Trap = False,
    purpose: Purpose = "",
) -> Report:
    """Gather the table and throw for a foe. Carried cards count, but are left out of --cards."""
    party = _party(context)
    thrower = _foe(context, party, foe, trap)
    typed.check_count(
        count, context.options.cards, () if damage else context.view.load(Scene, party).due(thrower)
    )
    return _move(context, combat.Throw(thrower, count, damage, purpose), party)


@horror.change("round")
def round_(context: Context) -> Report:
    """Begin combat or its next round, and show everyone the carried cards."""
    return _move(context, combat.Round(), _party(context))


@horror.change("end")
def end(context: Context) -> Report:
    """End the combat. Carried cards are dropped."""
    return _move(context, combat.End(), _party(context))


@horror.change("defeat")
def defeat(
    context: Context,
    foe: Foe,
    blow: Annotated[str, Option(metavar="PC", help="Who made the decisive move.", type=names_of("pc"))],
    trap: Trap = False,
    note: Note = "",
) -> Report:
    """Record a foe's defeat, which offers cards from the table as fate cards."""
    pc = context.find(blow, "pc")
    party = _party(context, pc)
    return _move(context, combat.Defeat(_foe(context, party, foe, trap), pc, note), party)


@horror.change("trigger")
def trigger(
    context: Context,
    on: Annotated[str, Argument(metavar="CARDS", help="A card, or several that must be in one Throw.")],
    text: Annotated[str, Argument(metavar="TEXT", help="What happens. It is secret until it fires.")],
    foe: Annotated[str | None, Option("--foe", metavar="FOE", help="Only in this foe's Throws.")] = None,
    trap: Trap = False,
    when: Annotated[
        str, Option(metavar="SITUATION", help="any, combat, clash, damage, or outside (of combat).")
    ] = "any",
    once: Annotated[bool, Option("--once", help="Remove it when it has fired.")] = False,
    private: Annotated[bool, Option("--private", help="Keep the text secret even then.")] = False,
) -> Report:
    """Set something to happen when a card or a combination is thrown."""
    party, situation = _party(context), choose(when, triggers.SITUATIONS, "situation")
    whose = None if foe is None else Hidden(_foe(context, party, foe, trap))
    armed = triggers.SetTrigger(typed.tarot([on]), Hidden(text), whose, situation, once, private)
    return _move(context, armed, party)


@horror.change("disarm")
def disarm(context: Context, number: Annotated[int, Argument(metavar="TRIGGER")]) -> Report:
    """Remove a trigger, by its number."""
    return _move(context, triggers.Disarm(number), _party(context))


@horror.change("lookup", chance=True)
def lookup(
    context: Context,
    count: Count = 1,
    table: Annotated[
        str, Option(metavar="NAME", help="A lookup table, by card or by value from 0 to 10.")
    ] = MEANINGS,
    purpose: Purpose = "",
) -> Report:
    """Use the deck as a random table. The cards go straight back."""
    name = choose(table, table_names(context.view), "table")
    typed.check_count(count, context.options.cards)
    return _move(context, readings.LookUp(count, name, purpose), _party(context))


@horror.change("divine", chance=True)
def divine(
    context: Context,
    count: Count = 1,
    by: Annotated[str | None, Option(metavar="NAME", help="Who reads the cards.")] = None,
    general: Annotated[bool, Option("--general", help="What the cards broadly imply (the default).")] = False,
    specific: Annotated[bool, Option("--specific", help="Reveal what they stand for in this case.")] = False,
    private: Annotated[bool, Option("--private", help="Show a specific reading only with --gm.")] = False,
) -> Report:
    """Read the deck: a general reading, a specific one, or both."""
    if private and not specific:
        raise BadInput("Only a specific reading can be private.", "Add --specific, or leave out --private.")
    typed.check_count(count, context.options.cards)
    reader = None if by is None else context.find(by, *PEOPLE)
    reading = readings.Divine(count, general or not specific, specific, private, reader)
    return _move(context, reading, _party(context, reader))


@horror.change("reveal")
def reveal(
    context: Context,
    revealed: Annotated[Typed, Argument(metavar="CARD")] = None,
    everything: Annotated[bool, Option("--all", help="Every card of the case.")] = False,
    case: Annotated[str | None, Option(metavar="NAME", help="An earlier case.")] = None,
) -> Report:
    """Tell the players what a card stands for. This cannot be undone."""
    cards = typed.tarot(revealed)
    if bool(cards) == everything:
        raise BadInput("Either name the cards to reveal, or give --all.")
    return _move(context, casework.Reveal(_case(context, case).key, cards), None)


@horror.change("close")
def close(context: Context, note: Note = "") -> Report:
    """Close the case. Fate cards and offers last until the next one opens."""
    return _move(context, casework.Close(note), _party(context))


@horror.read("show", players=any_player)
def show(
    context: Context,
    case: Annotated[str | None, Argument(metavar="CASE", type=names_of("case"))] = None,
) -> Report:
    """The deck, the table, the carried cards and the offers. With --gm, the secrets and triggers too."""
    return case_report(context.view, _case(context, case), gm=context.gm)


add_rename(horror, "case")
