"""Tests, as results on the table."""

from collections.abc import Iterator

from ledger.engine.view import View
from ledger.games.levels.catalogue import effect_with_id
from ledger.games.levels.result import Latest, Result
from ledger.world.names import Named
from projections.cards.felt import InPlay
from projections.documents.templates import say
from projections.engine.formatting import Formatter
from projections.games.levels.levels import headline, tally


def _tests(view: View, formatter: Formatter) -> Iterator[InPlay]:
    """The very last, and any other character's latest that has levels left."""
    tested = (each for each in view.all(Latest) if each.entry and not view.load(Named, each.key).retired)
    results = sorted(
        view.load_each(Result, (str(each.entry) for each in tested)), key=lambda each: each.entry
    )
    for result in results:
        if result.has_unspent or result is results[-1]:
            bought = ((effect_with_id(effect), levels) for effect, levels in result.bought.items())
            remarks = [say("{}: {}", effect.name, effect.text(levels)) for effect, levels in bought]
            if result.has_unspent and result.bought:
                remarks.append(say("Unspent: {}.", tally(result.unspent)))
            yield InPlay(result.entry, headline(formatter, result), [], remarks)


RESULTS = {"levels": _tests}
