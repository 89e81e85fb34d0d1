"""Where the party stands with each NPC, and what is still to come."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import partial

from ledger.consequences.consequence import Consequence
from ledger.consequences.wait import obstacles, waiting
from ledger.journal.encoding import Json
from ledger.world.calendar import today
from ledger.world.names import WORLD, everyone, in_use, kind_of
from projections.consequences.consequences import involving
from projections.documents.answer import Answer
from projections.documents.tables import WHEN, Column, Kind, Table
from projections.engine.views import Reports, reports_of, subjects
from projections.history.overturned import overturned
from projections.money.postings import Postings
from projections.reports.listing import Listing
from projections.reports.scope import AMONG, Scope, StepRow, when

CONSEQUENCES = (
    Column("id", Kind.NUMBER),
    *WHEN,
    Column("who"),
    Column("other"),
    Column("kind", quiet=True),
    Column("status"),
    Column("owed", Kind.MONEY),
    Column("ends_on", Kind.NUMBER),
    Column("declared", Kind.FLAG, quiet=True),
    Column("terms"),
)
OUTCOMES = ("won", "lost", "abandoned")
STANDING = (
    Column("npc"),
    Column("party"),
    *(Column(outcome, Kind.NUMBER, quiet=outcome == "abandoned") for outcome in OUTCOMES),
    Column("last_day", Kind.NUMBER),
    Column("paid", Kind.MONEY),
    Column("approachable", Kind.FLAG),
    Column("pending", Kind.LIST),
    Column("overturned", Kind.LIST),
)


def consequence_rows(scope: Scope, found: Iterable[Consequence]) -> list[Json]:
    day, rows = today(scope.view), []
    # In a long wait, a trigger leaves each on its own day.
    is_ruled = scope.view.has_played("rules")
    steps = scope.steps("consequence.arose", only=("fell IS NOT NULL",)) if is_ruled else ()
    triggered = {step.values["id"] for step in steps}
    for each in found:
        pending = each.is_pending(day)
        rows.append(
            when(scope.model.query("SELECT * FROM entries WHERE entry = ?", each.entry)[0])
            | ({"day": each.day} if each.number in triggered else {})
            | {"id": each.number, "who": scope.name(each.who), "other": scope.name_if(each.other)}
            | {"kind": each.terms["kind"], "status": "pending" if pending else each.closed or "ended"}
            | {"owed": (pending and each.owed) or None, "ends_on": each.ends_on, "declared": each.declared}
            | {"terms": scope.formatter.terms(each.terms) + (" [declared]" if each.declared else "")}
        )
    return scope.in_story_order(rows)


def consequences(scope: Scope, *, past: bool = False) -> Answer:
    scope = scope.at_its_end()
    found = [
        each
        for each in involving(scope.view, None, scope.wanted.party, past=past)
        if set(scope.wanted.about) <= {each.who, each.other, *each.bars}
    ]
    table = Table("consequences", CONSEQUENCES, consequence_rows(scope, found))
    if past:
        return scope.report("Consequences", [table], if_empty="There have been none.")
    return scope.report("Pending consequences", [table], if_empty="None is pending.")


def standing(scope: Scope) -> Answer:
    """The filters narrow the attempts and the payments. What is pending is as it was at their end."""
    scope = scope.at_its_end(keep_range=True)
    view, wanted = scope.view, scope.wanted
    npcs = [ref for ref in wanted.about if kind_of(ref) == "npc"]
    scope = scope.narrowed(about=tuple(ref for ref in wanted.about if ref not in npcs))
    attempts: dict[tuple[str, str], list[StepRow]] = defaultdict(list)
    outcomes = {key: outcome for each in subjects() for key, outcome in reports_of(each).attempts.items()}
    for step in scope.steps(*outcomes):
        for npc in step.values["addressed"] if scope.admits([step.entry]) else ():
            attempts[step.party, npc].append(step)
    pending: dict[tuple[str, str | None], list[Consequence]] = defaultdict(list)
    for each in involving(view, None):
        for person in {each.who, each.other, *each.bars}:
            pending[each.party, person].append(each)
    paid, wrong = _paid_to_npcs(scope), _overturned_with_npcs(scope)
    barred = {pair for pair in waiting(view) if obstacles(view, *pair)}
    pairs = [
        (party.key, npc.key)
        for npc in everyone(view, "npc")
        for party in in_use(view, "party")
        if (npc.key in npcs if npcs else not npc.retired) and wanted.party in (None, party.key)
    ]
    rows = [
        {"npc": scope.name(pair[1]), "party": scope.name(pair[0]), **_record(attempts[pair], outcomes)}
        | {"paid": paid[pair], "approachable": pair not in barred}
        | {
            "pending": [scope.formatter.terms(each.terms) for each in pending[pair]],
            "overturned": wrong[pair],
        }
        for pair in pairs
    ]
    return scope.report(
        "Standing with each NPC",
        [Table("standing", scope.fitted(STANDING), rows)],
        if_empty="There are no NPCs.",
    )


def _record(attempts: list[StepRow], outcomes: Mapping[str, str]) -> Json:
    counts = Counter(outcomes[step.key] for step in attempts)
    last_day = max((step.day for step in attempts), default=None)
    return {**{outcome: counts[outcome] for outcome in OUTCOMES}, "last_day": last_day}


def _overturned_with_npcs(scope: Scope) -> dict[tuple[str, str], list[str]]:
    """They still count in the other columns, until they are put right."""
    found = defaultdict(list)
    for row in scope.entries(AMONG, str(sorted(overturned(scope.view)))):
        for ref in row["refs"].split():
            found[row["party"], ref].append(f"entry {row['entry']}")
    return found


def _paid_to_npcs(scope: Scope) -> Counter[tuple[str, str]]:
    """By the players' side, less what the NPC paid them."""
    postings, (chosen, parameters) = Postings(scope), scope.chosen_postings
    sql = f"""SELECT party, holder, sum(amount) FROM postings JOIN entries USING (entry)
        WHERE holder GLOB 'npc:*' AND other NOT GLOB 'npc:*' AND other != 'world' AND {postings.live} AND {chosen}
        GROUP BY party, holder"""
    paid = Counter({(party, npc): total for party, npc, total in scope.model.query(sql, *parameters)})
    for _, move in postings.moved:
        for npc, other, amount in (
            (move.taker, move.giver, move.amount),
            (move.giver, move.taker, -move.amount),
        ):
            if kind_of(npc) == "npc" and kind_of(other) not in ("npc", WORLD) and postings.chooses(move):
                paid[scope.view.timeline.entry(move.place.entry).header.party, npc] += amount
    postings.read(each.key for each in everyone(scope.view, "npc"))
    return paid


REPORTS = Reports(
    listings={
        "consequences": Listing(CONSEQUENCES, partial(consequences, past=True)),
        "standing": Listing(STANDING, standing),
    }
)
