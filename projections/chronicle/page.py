"""Putting the data, the styles and the scripts into one page."""

from ledger.cards.tarot import MAJORS
from ledger.play.founding import CAMPAIGN
from ledger.world.calendar import today
from projections.cards.felt import games_in_play
from projections.chance.reports import dice_rolled, luck_report
from projections.chronicle.chapters import Chapters
from projections.chronicle.people import SheetOf, people, report_tables
from projections.documents.html import Html
from projections.documents.standalone import assets, standalone_page
from projections.model.query import card_names, renamed
from projections.model.words import ACE, OPTIONAL, UNSPACED
from projections.reports.scope import Scope
from projections.rulebook import built_in_rules

STYLES = ("base.css", "page.css", "cards.css")
SCRIPTS = (
    "elements.js",
    "cards.js",
    "record.js",
    "search.js",
    "entries.js",
    "timeline.js",
    "charts.js",
    "reports.js",
    "pages.js",
    "places.js",
    "main.js",
)
# A phone's preview of an attachment runs no script, so the latest entries are in the page itself too.
WITHOUT_SCRIPT = 300


def page(scope: Scope, sheet_of: SheetOf) -> str:
    """`sheet_of` gives what `pc show` says of a character."""
    cast = people(scope, sheet_of)
    chapters = Chapters(scope, [person["id"] for person in cast])
    head = scope.view.head
    facts = {
        "name": scope.name_of(CAMPAIGN),
        "day": today(scope.view),
        "count": head.number,
        "seal": head.seal,
    }
    data = {
        **facts,
        **chapters.data(),
        "majors": MAJORS,
        "people": cast,
        "reports": report_tables(scope, cast),
        "dice": Html().blocks(luck_report(dice_rolled(scope)).blocks, level=2),
        "inPlay": {
            str(game.entry): game.layout for game in games_in_play(scope.view, gm=scope.gm) if game.layout
        },
        "rules": {id_: rule._asdict() for id_, rule in built_in_rules().items()},
        "search": {
            "optional": OPTIONAL,
            "unspaced": UNSPACED,
            "ace": ACE,
            "cards": card_names(),
            "renamed": [list(each) for each in renamed(scope.model, head.number)],
        },
    }
    template, style, script = (assets(__package__, names) for names in (["page.html"], STYLES, SCRIPTS))
    style += assets("projections.documents", ["documents.css"])
    latest = chapters.latest(WITHOUT_SCRIPT)
    return standalone_page(template, style, script, data, **facts, gm=scope.gm, latest=latest)
