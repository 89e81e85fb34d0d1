"""When the party last met someone, and what is still open between them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from ledger.engine.view import View
from ledger.journal.entry import Entry
from ledger.journal.steps import Step, own_day
from ledger.registry import game_of, part_of
from ledger.world.names import everyone, kind_of
from projections.consequences.consequences import involving
from projections.documents.answer import Answer
from projections.documents.blocks import labelled, section
from projections.documents.templates import say
from projections.documents.text import Words, counted, join, names_in
from projections.dues.wording import when
from projections.engine.formatting import named, priced
from projections.engine.views import part_views
from projections.model.wording import gather_strings
from projections.past.standing import counted_later, standing_in

if TYPE_CHECKING:
    from projections.model.read_model import ReadModel

PLAYERS_SIDE = ("pc", "party", "account")
# The starts of the keys of the core's steps in which two sides deal with each other. So does any step of a game.
MEETINGS = (
    "consequence.paid",
    "consequence.part_paid",
    "consequence.refused",
    "debt.",
    "deck.passed",
    "item.",
    "money.",
    "schedule.added",
)
# These are many, and never have such a step of their own, so their entries need not be read.
NEVER = ("calendar.", "note.", "session.", "amend.")
READ_AT_ONCE = 20


class Meeting(NamedTuple):
    party: Words
    entry: int
    day: int
    session: int | None


class StillOpen(NamedTuple):
    """Between them and the players' side. The first two are sums of money, and the rest are counts."""

    owed_to_them: int
    owed_by_them: int
    schedules: int
    threads: int
    consequences: int


class WithTheParty(NamedTuple):
    # One for each party that has met them.
    last_met: list[Meeting]
    still_open: StillOpen


def _is_dealing(step: Step) -> bool:
    """What falls due happens by itself, wherever anyone is."""
    part = part_of(step.key)
    is_played = game_of(part) and not part_views(part).is_backstory
    return not own_day(step) and bool(is_played or step.key.startswith(MEETINGS))


def _is_meeting(entry: Entry, row: Any, ref: str) -> bool:
    involved: set[str] = set()
    gather_strings([step.values for step in entry.steps if _is_dealing(step)], involved)
    # A move in a contest need not name both sides again.
    sides = row["refs"].split() if row["within"] else involved
    return ref in involved and any(
        each.startswith(tuple(f"{kind}:" for kind in PLAYERS_SIDE)) for each in sides
    )


def _meetings(view: View, model: "ReadModel", ref: str, party: str) -> Iterator[Any]:
    """Rows of `entries`, the last recorded first."""
    ours = " OR ".join(f"instr(' ' || refs, ' {kind}:')" for kind in PLAYERS_SIDE)
    sql = f"""SELECT entry, on_day, in_session, position, within, refs FROM mentions CROSS JOIN entries USING (entry)
        WHERE ref = ?1 AND party = ?2 AND entry <= ?3 AND {standing_in(view)}
        AND ({ours}) {"".join(f" AND action NOT GLOB '{each}*'" for each in NEVER)}
        ORDER BY entry DESC LIMIT {READ_AT_ONCE}"""
    until = max(view.head.number, *counted_later(view), 0)
    while rows := model.query(sql, ref, party, until):
        entries = {each.number: each for each in view.entries(row["entry"] for row in rows)}
        yield from (row for row in rows if _is_meeting(entries[row["entry"]], row, ref))
        until = rows[-1]["entry"] - 1


def _last_meeting(view: View, model: "ReadModel", ref: str, party: str) -> Meeting | None:
    """The last in the story. One that was recorded late may belong before those that it follows."""
    found = []
    for row in _meetings(view, model, ref, party):
        found.append(row)
        if row["position"] == row["entry"]:
            break
    last = max(found, key=lambda row: (row["position"], row["on_day"], row["entry"]), default=None)
    return last and Meeting(named(view, party), last["entry"], last["on_day"], last["in_session"])


def _is_ours(side: Words) -> bool:
    return any(kind_of(name.ref) in PLAYERS_SIDE for name in names_in(side))


def _still_open(view: View, ref: str) -> StillOpen:
    # A campaign that has no dues never loads these.
    to_them = by_them = schedules = threads = 0
    if view.has_played("debt"):
        from projections.dues.debts import debts_of

        debts = debts_of(view, ref)
        to_them = sum(each.amount for each in debts if _is_ours(each.debtor))
        by_them = sum(each.amount for each in debts if _is_ours(each.creditor))
    if view.has_played("schedule"):
        from projections.dues.schedules import schedules_of

        schedules = sum(_is_ours(each.payer) or _is_ours(each.payee) for each in schedules_of(view, ref))
    if view.has_played("thread"):
        from projections.dues.threads import threads_of

        threads = len(threads_of(view, ref))
    return StillOpen(to_them, by_them, schedules, threads, len(involving(view, ref)))


def _in_words(view: View, found: StillOpen) -> Words:
    counts = zip(found[2:], ("regular payment", "thread", "consequence"), strict=True)
    parts = [
        say("the party owes them {}", priced(view, found.owed_to_them)) if found.owed_to_them else "",
        say("they owe the party {}", priced(view, found.owed_by_them)) if found.owed_by_them else "",
        *(counted(count, noun) for count, noun in counts if count),
    ]
    return join("; ", parts)


def with_the_party(view: View, model: "ReadModel", ref: str) -> Answer:
    """For an NPC or a faction. Their dossier goes on to list what this sums up."""
    parties = everyone(view, "party")
    met = [found for each in parties if (found := _last_meeting(view, model, ref, each.key))]
    still_open = _still_open(view, ref)
    facts: list[tuple[Words, Words]] = [
        (
            say("Last met by {}", each.party) if parties[1:] else "Last met",
            say("{}[, in game session {}] (entry {:entry})", when(view, each.day), each.session, each.entry),
        )
        for each in met
    ]
    facts.append(("Still open", _in_words(view, still_open) or ("nothing" if met else "")))
    return Answer(WithTheParty(met, still_open), section("with_the_party", "With the party", labelled(facts)))
