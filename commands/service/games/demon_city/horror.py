"""`horror`."""

from typing import Annotated

from commands.service.arguments import PC, PERSON, NewName, Pc, Purpose, Why, named, names_of
from commands.service.context import Context, Recorded
from commands.service.declaring import Group, any_player, owner_of
from commands.service.games.demon_city import _typed as typed
from commands.service.games.demon_city._foes import foe_meant
from commands.service.games.demon_city._next import next_line, what_next
from commands.service.games.demon_city._typed import (
    CARDS,
    SITUATION,
    TABLE,
    THEME,
    VALUES,
    Horrors,
    People,
    Places,
)
from commands.service.parameters import Argument, Option
from commands.service.renaming import add_rename
from ledger.engine.action import Action, Hidden, Outcome
from ledger.errors import BadInput, Refused, Remedy
from ledger.games.demon_city import MEANINGS, casework, clash, combat, divination, triggers
from ledger.games.demon_city.case import Case, latest_case, open_case
from ledger.games.demon_city.foes import TRAP
from ledger.games.demon_city.outcomes import Defeated
from ledger.games.demon_city.scene import Scene
from ledger.values import as_json
from ledger.world.parties import in_party, party_playing
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer, warning
from projections.documents.blocks import apart
from projections.documents.templates import say
from projections.games.demon_city.cases import case_report
from projections.games.demon_city.fate import offers_report, open_offers, unlisted_rewards
from projections.games.demon_city.secrets import with_secrets

horror = Group("Cases, Throws and combat with the Horror's Deck (Demon City).", "show")

Foe = Annotated[
    str,
    Argument(metavar="FOE", help="One of the case's horrors, or any NPC.", type=names_of("npc")),
]
Opponent = Annotated[str, Argument("FOE", named("npc", TRAP), "A foe who has thrown.")]
Cards = tuple[str, ...] | None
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


def _case(context: Context, named: str | None) -> Case:
    if named is not None:
        return context.view.load(Case, named)
    party = _party(context)
    case = latest_case(context.view, party)
    if case is None:
        raise Refused("H1", "No case has been opened.", in_party(context.view, party, Remedy("horror.open")))
    return case


def _receipt(context: Context, recorded: Recorded[Outcome]) -> Answer:
    """The report of a play, with any secrets that the GM asked for, and what can follow it."""
    entry, outcome, report = recorded
    if context.gm:
        report.data |= as_json(with_secrets(context.view, entry.steps, outcome))
    if isinstance(outcome, Defeated):
        report.add(unlisted_rewards(context.view, outcome.offered))
    return report.add(what_next(context, entry.header.party))


def _play(context: Context, action: Action, party: str | None = None) -> Answer:
    return _receipt(context, context.perform(action, party))


@horror.change("open")
def open_(
    context: Context,
    name: NewName,
    horrors: Horrors = None,
    people: People = None,
    places: Places = None,
    theme: Annotated[
        str | None,
        Option(metavar="SUIT", type=THEME, help="Fill the missing values from this suit, or from majors."),
    ] = None,
    deck: Annotated[
        Cards, Option(metavar="CARDS", type=CARDS, joined=", ", help="Other cards, listed by hand.")
    ] = None,
) -> Answer:
    """Open a case and build its deck. What the cards stand for is kept secret."""
    return _play(context, casework.Open(name, typed.ties(horrors, people, places), deck or (), theme))


@horror.change("add")
def add(
    context: Context,
    added: Annotated[
        Cards, Argument("CARD", CARDS, "Cards that stand for nothing special.", joined=" ")
    ] = None,
    horrors: Horrors = None,
    people: People = None,
    places: Places = None,
) -> Answer:
    """Add cards to the open case, or give one that it has something to stand for."""
    ties, party, view = typed.ties(horrors, people, places), _party(context), context.view
    case, failure = open_case(view, party), None
    secrets = [secret for card, _ in ties for secret in case.secrets_of(card)]
    if casework.repeats_a_tie(view, case, ties):
        hint = in_party(view, party, Remedy("horror.see_secrets"))
        failure = BadInput("One of those cards stands for that already.", hint)
    report = _play(context, casework.Add(ties, added or ()), party)
    context.rests_on(secrets, failure)
    return report


@horror.change("remove")
def remove(
    context: Context, removed: Annotated[tuple[str, ...], Argument("CARD", CARDS, joined=" ")], why: Why = ""
) -> Answer:
    """Take cards out of the open case. Fate cards and offers that name them stay."""
    return _play(context, casework.Remove(removed, why), _party(context))


@horror.change("throw", chance=True)
def throw(
    context: Context,
    foe: Foe,
    count: Count = 1,
    damage: Annotated[bool, Option("--damage", help="A damage Throw, which uses no carried card.")] = False,
    trap: Trap = False,
    purpose: Purpose = "",
) -> Answer:
    """Gather the table and throw for a foe.

    Carried cards count, but are left out of --cards.
    """
    party = _party(context)
    case = open_case(context.view, party)
    armed, fallen = list(case.triggers), list(context.view.load(Scene, party).fallen)
    with foe_meant(context, case, foe, trap=trap) as thrower:
        carried = () if damage else context.view.load(Scene, party).due(thrower)
        typed.check_count(count, context.options.cards, carried)
        thrown = context.perform(combat.Throw(thrower, count, damage, purpose), party)
    # Even a trigger that does not fire tells something of whose Throws it waits for.
    context.rests_on(
        each["foe"] for each in armed if each["foe"] and triggers.is_among(each, thrown.outcome.cards)
    )
    if thrower in fallen:
        thrown.report.add(warning(f"{thrown.outcome.foe} has been defeated, and is throwing again. (H9)"))
    return _receipt(context, thrown)


@horror.change("clash", players=owner_of("pc"), chance=True)
def clash_(
    context: Context,
    pc: Pc,
    foe: Opponent,
    count: Annotated[
        int | None, Argument(metavar="COUNT", help="How many d10s the PC throws. Default: 1.")
    ] = None,
    values: Annotated[
        tuple[int, ...] | None,
        Option(
            metavar="VALUES",
            type=VALUES,
            joined=" ",
            gm_only=True,
            is_chance=bool,
            help="What the PC threw at the table.",
        ),
    ] = None,
) -> Answer:
    """Set a PC's values against a foe's latest Throw of the round. The highest single value wins."""
    if values and count not in (None, len(values)):
        raise BadInput(say("COUNT is {}, and --values gives {}.", count, len(values)), "Leave COUNT out.")
    thrown = (
        clash.Clash(pc, foe, values) if values else clash.Clash(pc, foe, count=1 if count is None else count)
    )
    return _play(context, thrown, _party(context, pc))


@horror.change("settle")
def settle(
    context: Context,
    pc: Pc,
    foe: Opponent,
    winner: Annotated[str, Option(metavar="NAME", type=named("pc", "npc", TRAP), help="The PC or the foe.")],
) -> Answer:
    """Say who wins a tied Clash."""
    return _play(context, clash.Settle(pc, foe, winner), _party(context, pc))


@horror.change("round")
def round_(context: Context) -> Answer:
    """Begin combat or its next round, and show everyone the carried cards."""
    return _play(context, combat.Round(), _party(context))


@horror.change("end")
def end(context: Context) -> Answer:
    """End the combat. Carried cards are dropped."""
    return _play(context, combat.End(), _party(context))


@horror.change("defeat")
def defeat(
    context: Context,
    foe: Foe,
    blow: Annotated[str, Option(metavar="PC", help="Who made the decisive move.", type=PC)],
    trap: Trap = False,
    note: Note = "",
) -> Answer:
    """Record a foe's defeat, which offers cards from the table as fate cards."""
    party = _party(context, blow)
    with foe_meant(context, open_case(context.view, party), foe, trap=trap) as beaten:
        return _play(context, combat.Defeat(beaten, blow, note), party)


@horror.change("trigger")
def trigger(
    context: Context,
    on: Annotated[tuple[str, ...], Argument("CARDS", CARDS, "A card, or several that must be in one Throw.")],
    text: Annotated[str, Argument(metavar="TEXT", help="What happens. It is secret until it fires.")],
    foe: Annotated[str | None, Option("--foe", metavar="FOE", help="Only in this foe's Throws.")] = None,
    trap: Trap = False,
    when: Annotated[
        str,
        Option(
            metavar="SITUATION", type=SITUATION, help="any, combat, clash, damage, or outside (of combat)."
        ),
    ] = "any",
    once: Annotated[bool, Option("--once", help="Remove it when it has fired.")] = False,
    private: Annotated[bool, Option("--private", help="Keep the text secret even then.")] = False,
) -> Answer:
    """Set something to happen when a card or a combination is thrown."""
    party = _party(context)
    if foe is None:
        return _play(context, triggers.SetTrigger(on, Hidden(text), None, when, once, private), party)
    with foe_meant(context, open_case(context.view, party), foe, trap=trap) as whose:
        return _play(
            context, triggers.SetTrigger(on, Hidden(text), Hidden(whose), when, once, private), party
        )


@horror.change("disarm")
def disarm(context: Context, number: Annotated[int, Argument(metavar="TRIGGER")]) -> Answer:
    """Remove a trigger, by its number."""
    return _play(context, triggers.Disarm(number), _party(context))


@horror.change("lookup", chance=True)
def lookup(
    context: Context,
    count: Count = 1,
    table: Annotated[
        str, Option(metavar="NAME", type=TABLE, help="A lookup table, by card or by value from 0 to 10.")
    ] = MEANINGS,
    purpose: Purpose = "",
) -> Answer:
    """Use the deck as a random table. The cards go straight back."""
    typed.check_count(count, context.options.cards)
    return _play(context, divination.LookUp(count, table, purpose), _party(context))


@horror.change("divine", chance=True)
def divine(
    context: Context,
    count: Count = 1,
    by: Annotated[str | None, Option(metavar="NAME", type=PERSON, help="Who reads the cards.")] = None,
    general: Annotated[bool, Option("--general", help="What the cards broadly imply (the default).")] = False,
    specific: Annotated[bool, Option("--specific", help="Reveal what they stand for in this case.")] = False,
    private: Annotated[bool, Option("--private", help="Show a specific reading only with --gm.")] = False,
) -> Answer:
    """Read the deck: a general reading, a specific one, or both."""
    if private and not specific:
        raise BadInput(
            "Only a specific reading can be private.", say("Add --specific, or leave out --private.")
        )
    typed.check_count(count, context.options.cards)
    reading = divination.Divine(count, general or not specific, specific, private, by)
    return _play(context, reading, _party(context, by))


@horror.change("reveal")
def reveal(
    context: Context,
    revealed: Annotated[Cards, Argument("CARD", CARDS, joined=" ")] = None,
    everything: Annotated[bool, Option("--all", help="Every card of the case.")] = False,
    case: Annotated[str | None, Option(metavar="NAME", type=named("case"), help="An earlier case.")] = None,
) -> Answer:
    """Tell the players what a card stands for. This cannot be undone."""
    cards = revealed or ()
    if bool(cards) == everything:
        raise BadInput(say("Either name the cards to reveal, or give --all."))
    return _play(context, casework.Reveal(_case(context, case).key, cards))


@horror.change("close")
def close(context: Context, note: Note = "") -> Answer:
    """Close the case. Fate cards and offers last until the next one opens."""
    return _play(context, casework.Close(note), _party(context))


@horror.read("show", players=any_player)
def show(
    context: Context,
    case: Annotated[str | None, Argument(metavar="CASE", type=named("case"))] = None,
) -> Answer:
    """The deck, the table, the carried cards and the offers. With --gm, the secrets and triggers too."""
    shown = _case(context, case)
    report, latest = case_report(context.view, shown, gm=context.gm), latest_case(context.view, shown.party)
    if latest and latest.key == shown.key:
        report.add(offers_report(context.view, open_offers(context.view, shown.party)))
        following = next_line(context, shown.party)
        report.add(following.shown_as(apart(*following.blocks)))
    return report


add_rename(horror, "case")
