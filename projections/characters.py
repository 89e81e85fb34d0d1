"""Character sheets."""

from ledger.engine.view import View
from ledger.journal.encoding import Json
from ledger.money.purse import Purse, balance_of, money
from ledger.world.names import Named, everyone, kind_of, name_of
from ledger.world.sheet import Sheet
from projections import consequences
from projections.decks import hands_of
from projections.games import ask_games
from projections.report import Report
from projections.text import columns, heading, section


def _data(view: View, ref: str) -> Json:
    named, sheet = view.load(Named, ref), view.load(Sheet, ref)
    return {
        "name": named.name,
        "kind": kind_of(ref),
        "retired": named.retired,
        "party": sheet.party and name_of(view, sheet.party),
        "player": None,
        **sheet.details,
        "skills": dict(sheet.skills),
        "balance": balance_of(view, ref),
    }


def _skills(skills: dict[str, int]) -> str:
    return ", ".join(f"{name} {tier}" for name, tier in skills.items())


def characters(view: View, kind: str, party: str | None, *, retired: bool) -> Report:
    refs = [each.key for each in everyone(view, kind) if retired or not each.retired]
    view.load_each(Purse, refs)
    found = [_data(view, sheet.key) for sheet in view.load_each(Sheet, refs) if party in (None, sheet.party)]
    several = len(everyone(view, "party")) > 1
    rows = (
        (
            each["name"] + " (retired)" * each["retired"],
            each["player"] or "",
            (each["party"] or "") * several,
            money(view, each["balance"]),
            _skills(each["skills"]),
        )
        for each in found
    )
    return Report(
        {f"{kind}s": found}, columns(rows, right=[3]) or [f"None. Add one with `campaign {kind} add NAME`."]
    )


def character(view: View, ref: str, *, gm: bool) -> Report:
    data, sheet = _data(view, ref), view.load(Sheet, ref)
    facts = {
        "party": data["party"],
        **sheet.details,
        "skills": _skills(sheet.skills),
        "purse": money(view, data["balance"]),
    }
    title = heading(f"{data['name']} ({'retired ' * data['retired']}{data['kind'].upper()})")
    rows = ((name.capitalize(), value) for name, value in facts.items() if value not in (None, ""))
    report = Report(data, [title, *columns(rows, indent="  ")])
    report.add(hands_of(view, ref, gm=gm))
    for share in ask_games("sheet", view, ref, gm):
        report.add(share)
    pending = consequences.listing(view, consequences.involving(view, ref))
    report.add(Report(pending.data, section("Pending consequences", pending.lines)))
    return report.add(consequences.barred(view, person=ref))


def loose_ends(view: View, ref: str) -> Report:
    """G10: what a retired character leaves behind."""
    balance = balance_of(view, ref)
    ends = [f"A purse of {money(view, balance)}: hand it on with `campaign pay`."] * (balance > 0)
    ends += [
        f"Consequence {line.strip()}"
        for line in consequences.listing(view, consequences.involving(view, ref)).lines
    ]
    ends += [f"Cards of the deck {deck}." for deck in hands_of(view, ref, gm=False).data["hands"]]
    ends += [end for share in ask_games("loose_ends", view, ref) for end in share]
    return Report({"loose_ends": ends}, section("Loose ends (G10)", ends))
