"""What a character's own sheet says, and lists of characters."""

from typing import NamedTuple

from ledger.engine.view import View
from ledger.money.purse import Purse, balance_of
from ledger.values import Inline
from ledger.world.names import Named, everyone, kind_of
from ledger.world.parties import has_several_parties
from ledger.world.sheet import Sheet
from projections.documents.answer import Answer
from projections.documents.blocks import either, lined_up
from projections.documents.spans import Blank, Suggestion
from projections.documents.templates import say
from projections.documents.text import Words
from projections.engine.formatting import named, priced


class Character(NamedTuple):
    name: str
    kind: str
    retired: bool
    party: Words | None
    player: str | None
    details: Inline[dict[str, str | int]]
    skills: dict[str, int]
    balance: int
    fields: dict[str, str]


def character_of(view: View, ref: str) -> Character:
    who, sheet = view.load(Named, ref), view.load(Sheet, ref)
    party = sheet.party and named(view, sheet.party)
    return Character(
        who.name,
        kind_of(ref),
        who.retired,
        party,
        sheet.detail("player"),
        sheet.details,
        sheet.skills,
        balance_of(view, ref),
        sheet.fields,
    )


def skills_text(skills: dict[str, int]) -> str:
    return ", ".join(f"{name} {tier}" for name, tier in skills.items())


def characters(view: View, kind: str, party: str | None, *, retired: bool) -> Answer:
    refs = [each.key for each in everyone(view, kind) if retired or not each.retired]
    view.load_each(Purse, refs)
    chosen = [sheet.key for sheet in view.load_each(Sheet, refs) if party in (None, sheet.party)]
    found = [character_of(view, ref) for ref in chosen]
    several = has_several_parties(view)
    rows = (
        (
            named(view, ref) + (" (retired)" if each.retired else ""),
            each.player or "",
            each.party if several and each.party else "",
            priced(view, each.balance),
            skills_text(each.skills),
        )
        for ref, each in zip(chosen, found, strict=True)
    )
    none = say("None. Add one with {}.", Suggestion(f"{kind} add", (Blank("NAME"),)))
    return Answer({f"{kind}s": found}, either(lined_up(rows, right=[3]), none))
