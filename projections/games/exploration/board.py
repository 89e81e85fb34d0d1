"""A job as it lies on the table, and what can be done next."""

from ledger.cards.playing import suit_of
from ledger.engine.view import View
from ledger.games.exploration import prompts, rules
from ledger.games.exploration.job import Job, call_for_a_pc
from ledger.games.exploration.restaurant import Restaurant
from ledger.journal.encoding import Json
from ledger.typed import quote
from ledger.world.names import name_of
from ledger.world.parties import party_option
from ledger.world.sheet import members
from projections import text
from projections.games.exploration.pantry import spelled
from projections.report import Report
from projections.tables import HOUSE_DEFAULT

FACE_DOWN = "##"
MEANINGS = {
    "H": "ingredients, in an easy spot",
    "D": "ingredients, in a risky spot",
    "S": "a social encounter",
    "C": "an event",
}


def meaning(card: str) -> str:
    tier = rules.tier_of(card)
    return f"a tier {tier} {rules.kind_of_card(card)}" if tier else MEANINGS[suit_of(card) or ""]


def sourced(row: Json) -> str:
    return str(row["text"] or "The table has no row for it.") + f" ({HOUSE_DEFAULT})" * bool(
        row["house_default"]
    )


def grid(job: Job) -> list[str]:
    """A card that still has to be resolved is starred."""

    def shown(cell: str) -> str:
        return (
            text.card(job.cards[cell]) + "*" * (cell not in job.outcomes) if cell in job.cards else FACE_DOWN
        )

    def padded(cell: str) -> str:
        # One width for every column, so that the grid holds still as cards are flipped.
        return cell + " " * (len("10H*") - text.width(cell))

    letters = ["", *(padded(cell[0]) for cell in job.grid[0])]
    rows = ([str(number), *(padded(shown(cell)) for cell in row)] for number, row in enumerate(job.grid, 1))
    return text.columns([letters, *rows], right=[0])


def progress(job: Job) -> list[str]:
    if not job.needs:
        return [f"Gathered: {spelled(job.gathered)}."] if job.gathered else []
    counts = (f"{name} {job.gathered.get(name, 0)} of {count}" for name, count in sorted(job.needs.items()))
    return [f"Needed: {', '.join(counts)}." + " That is everything." * (not job.missing)]


def _ways_to_resolve(view: View, job: Job, cell: str) -> list[str]:
    pcs, kind = members(view, job.key), rules.kind_of_card(job.cards[cell])
    pc = quote(name_of(view, pcs[0])) if len(pcs) == 1 else "PC"
    if kind == rules.MERCHANT:
        return [f"buy {pc} AMOUNT --for GOODS"]
    if kind in rules.ENDINGS:
        return [f"resolve {pc}", f"resolve {pc} --outcome {'|'.join(rules.ENDINGS[kind])}"]
    stat = f" --stat {'|'.join(rules.STATS)}" * (kind != rules.SOCIAL)
    category = f" --category {quote(next(iter(job.missing), 'NAME'))}" * (kind == rules.INGREDIENTS)
    return [f"resolve {pc}{stat}{category}"]


def next_moves(view: View, job: Job) -> Report:
    if not job.is_open:
        return Report({"next": []})
    onward = ["flip"] * bool(job.face_down) + ["end"] * (
        not job.face_down or bool(job.cards and not job.missing)
    )
    pressing = job.latest(job.waiting, lambda card: rules.kind_of_card(card) != rules.MERCHANT)
    if job.waiting and job.waiting[-1] == job.flipped[-1] != pressing:
        moves = _ways_to_resolve(view, job, job.waiting[-1]) + onward
    else:
        moves = _ways_to_resolve(view, job, pressing) if pressing else onward
    party = party_option(view, job.key)
    commands = [f"campaign explore {move}{party}" for move in moves]
    either = " or ".join(f"`{command}`" for command in commands)
    if call := call_for_a_pc(view, job.key):
        return Report({"next": [f"campaign pc add NAME{party}", *commands]}, [call, f"Then: {either}."])
    return Report({"next": commands}, [f"Next: {either}."])


def _cell(view: View, job: Job, cell: str) -> Json:
    card = job.cards[cell]
    return {
        "cell": cell,
        "card": card,
        "kind": rules.kind_of_card(card),
        "tier": rules.tier_of(card),
        "outcome": job.outcomes.get(cell),
        **prompts.described(prompts.prompt_for(view, card)),
    }


def layout(job: Job) -> Report:
    cards = [[job.cards.get(cell) for cell in row] for row in job.grid]
    return Report({"grid": cards}, [f"  {line}" for line in grid(job)])


def board(view: View, job: Job, *, whole: bool = False) -> Report:
    """With `whole`, the resolved cards are listed too."""
    cells, restaurant = [_cell(view, job, cell) for cell in job.flipped], view.load(Restaurant, job.key)
    moves, party = next_moves(view, job), name_of(view, job.key)
    data = {
        "kind": "job",
        "party": party,
        **{
            key: getattr(job, key)
            for key in ("status", "entry", "title", "stars", "needs", "gathered", "missing")
        },
        "tier": restaurant.tier,
        **layout(job).data,
        "cells": cells,
        "waiting": job.waiting,
        **moves.data,
    }
    listed = [
        f"{each['cell']} {text.card(each['card'])}, {meaning(each['card'])}: {each['outcome'] or sourced(each)}"
        for each in cells
        if whole or not each["outcome"]
    ]
    called = f', "{job.title}"' * bool(job.title)
    state = "is on" if job.is_open else job.status
    title = f"{party} {state} a {job.stars}-star job{called} (entry {job.entry})"
    return Report(data, text.section(title, [*grid(job), *listed, *progress(job), *moves.lines]))
