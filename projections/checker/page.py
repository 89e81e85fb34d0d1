"""Putting the checker's scripts and tables into one page."""

from functools import cache

from ledger.cards.playing import STANDARD, WITH_JOKERS
from ledger.cards.tarot import TAROT
from ledger.engine.aggregate import not_always_reverted
from ledger.history.claims import DEEP, declared_claims
from ledger.registry import RULES, games
from projections.documents.standalone import assets, standalone_page

SCRIPTS = ("values.js", "hashes.js", "dice.js", "steps.js", "record.js", "form.js")


@cache
def checker_page() -> str:
    """The whole page. It is the same for every campaign."""
    tables = {
        "decks": {"standard": STANDARD, "jokers": WITH_JOKERS, "tarot": TAROT},
        "rules": RULES,
        "reverted": not_always_reverted(),
        "owners": {part: name for name, game in games() for part in game.parts},
        "claims": {
            key: [str(claim) for claim in claims if claim.check != DEEP]
            for key, claims in declared_claims().items()
        },
    }
    style = assets("projections.chronicle", ["base.css"]) + assets(__package__, ["checker.css"])
    return standalone_page(assets(__package__, ["page.html"]), style, assets(__package__, SCRIPTS), tables)
