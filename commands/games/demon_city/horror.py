"""`horror`."""

from typing import Annotated

from typer import Argument, Option

from commands.framework.arguments import NewName, Purpose, names_of
from commands.framework.desk import Desk
from commands.framework.verbs import Noun
from commands.games.demon_city import typed
from commands.games.demon_city.typed import Horrors, People, Places, Typed
from commands.renaming import add_rename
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

commands = Noun()
horror = commands.noun("horror", "Cases, Throws and combat with the Horror's Deck (Demon City).", "show")

Foe = Annotated[
    str,
    Argument(metavar="FOE", help="One of the case's horrors, or any NPC.", autocompletion=names_of("npc")),
]
Count = Annotated[int, Argument(metavar="COUNT", help="How many cards.")]
Trap = Annotated[bool, Option("--trap", help="The foe is no creature, and needs no NPC.")]
Note = Annotated[str, Option("--note", metavar="TEXT", help="How it came about, for the record.")]


def _party(desk: Desk, character: str | None = None) -> str:
    """G7: the party named, or the acting PC's, or the only one with a case open."""

    def has_a_case(party: str) -> bool:
        case = latest_case(desk.view, party)
        return case is not None and case.is_open

    own = desk.view.glance(Sheet, character).party if character else None
    return party_playing(desk.view, desk.party or own, has_a_case, "a case")


def _case(desk: Desk, name: str | None) -> Case:
    if name is not None:
        return desk.view.glance(Case, desk.find(name, "case"))
    party = _party(desk)
    case = latest_case(desk.view, party)
    if case is None:
        raise Refused("H1", "No case has been opened.", for_party(desk.view, party, HOW_TO_OPEN))
    return case


def _foe(desk: Desk, party: str, name: str, trap: bool) -> str:
    return find_foe(desk.view, open_case(desk.view, party), name, trap=trap)


def _move(desk: Desk, action: Action, party: str | None) -> Report:
    report = desk.do(action, party)
    header = desk.view.entry(report.data["entry"]).header
    if desk.gm:
        with_secrets(desk.view, header.steps, report.data)
    return report.add(next_moves(desk.view, header.party))


@horror.change("open")
def open_(
    desk: Desk,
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
    return _move(desk, casework.Open(name, ties, cards, None if theme is None else typed.theme(theme)), None)


@horror.change("add")
def add(
    desk: Desk,
    added: Annotated[Typed, Argument(metavar="CARD", help="Cards that stand for nothing special.")] = None,
    horrors: Horrors = None,
    people: People = None,
    places: Places = None,
) -> Report:
    """Add cards to the open case, or give one that it has something to stand for."""
    return _move(desk, casework.Add(typed.ties(horrors, people, places), typed.tarot(added)), _party(desk))


@horror.change("throw", chance=True)
def throw(
    desk: Desk,
    foe: Foe,
    count: Count = 1,
    damage: Annotated[bool, Option("--damage", help="A damage Throw, which uses no carried card.")] = False,
    trap: Trap = False,
    purpose: Purpose = "",
) -> Report:
    """Gather the table and throw for a foe. Carried cards count, but are left out of --cards."""
    party = _party(desk)
    thrower = _foe(desk, party, foe, trap)
    typed.check_count(count, desk.shared.cards, () if damage else desk.view.glance(Scene, party).due(thrower))
    return _move(desk, combat.Throw(thrower, count, damage, purpose), party)


@horror.change("round")
def round_(desk: Desk) -> Report:
    """Begin combat or its next round, and show everyone the carried cards."""
    return _move(desk, combat.Round(), _party(desk))


@horror.change("end")
def end(desk: Desk) -> Report:
    """End the combat. Carried cards are dropped."""
    return _move(desk, combat.End(), _party(desk))


@horror.change("defeat")
def defeat(
    desk: Desk,
    foe: Foe,
    blow: Annotated[
        str, Option(metavar="PC", help="Who made the decisive move.", autocompletion=names_of("pc"))
    ],
    trap: Trap = False,
    note: Note = "",
) -> Report:
    """Record a foe's defeat, which offers cards from the table as fate cards."""
    pc = desk.find(blow, "pc")
    party = _party(desk, pc)
    return _move(desk, combat.Defeat(_foe(desk, party, foe, trap), pc, note), party)


@horror.change("trigger")
def trigger(
    desk: Desk,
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
    party, situation = _party(desk), choose(when, triggers.SITUATIONS, "situation")
    whose = None if foe is None else Hidden(_foe(desk, party, foe, trap))
    armed = triggers.SetTrigger(typed.tarot([on]), Hidden(text), whose, situation, once, private)
    return _move(desk, armed, party)


@horror.change("disarm")
def disarm(desk: Desk, number: Annotated[int, Argument(metavar="TRIGGER")]) -> Report:
    """Remove a trigger, by its number."""
    return _move(desk, triggers.Disarm(number), _party(desk))


@horror.change("lookup", chance=True)
def lookup(
    desk: Desk,
    count: Count = 1,
    table: Annotated[
        str, Option(metavar="NAME", help="A lookup table, by card or by value from 0 to 10.")
    ] = MEANINGS,
    purpose: Purpose = "",
) -> Report:
    """Use the deck as a random table. The cards go straight back."""
    name = choose(table, table_names(desk.view), "table")
    typed.check_count(count, desk.shared.cards)
    return _move(desk, readings.LookUp(count, name, purpose), _party(desk))


@horror.change("divine", chance=True)
def divine(
    desk: Desk,
    count: Count = 1,
    by: Annotated[str | None, Option(metavar="NAME", help="Who reads the cards.")] = None,
    general: Annotated[bool, Option("--general", help="What the cards broadly imply (the default).")] = False,
    specific: Annotated[bool, Option("--specific", help="Reveal what they stand for in this case.")] = False,
    private: Annotated[bool, Option("--private", help="Show a specific reading only with --gm.")] = False,
) -> Report:
    """Read the deck: a general reading, a specific one, or both."""
    if private and not specific:
        raise BadInput("Only a specific reading can be private.", "Add --specific, or leave out --private.")
    typed.check_count(count, desk.shared.cards)
    reader = None if by is None else desk.find(by, *PEOPLE)
    reading = readings.Divine(count, general or not specific, specific, private, reader)
    return _move(desk, reading, _party(desk, reader))


@horror.change("reveal")
def reveal(
    desk: Desk,
    revealed: Annotated[Typed, Argument(metavar="CARD")] = None,
    everything: Annotated[bool, Option("--all", help="Every card of the case.")] = False,
    case: Annotated[str | None, Option(metavar="NAME", help="An earlier case.")] = None,
) -> Report:
    """Tell the players what a card stands for. This cannot be undone."""
    cards = typed.tarot(revealed)
    if bool(cards) == everything:
        raise BadInput("Either name the cards to reveal, or give --all.")
    return _move(desk, casework.Reveal(_case(desk, case).key, cards), None)


@horror.change("close")
def close(desk: Desk, note: Note = "") -> Report:
    """Close the case. Fate cards and offers last until the next one opens."""
    return _move(desk, casework.Close(note), _party(desk))


@horror.read("show")
def show(
    desk: Desk,
    case: Annotated[str | None, Argument(metavar="CASE", autocompletion=names_of("case"))] = None,
) -> Report:
    """The deck, the table, the carried cards and the offers. With --gm, the secrets and triggers too."""
    return case_report(desk.view, _case(desk, case), gm=desk.gm)


add_rename(horror, "case")
