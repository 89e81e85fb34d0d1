"""A table that these rules would misread is refused as it is imported, not in the middle of play."""

from ledger.engine.decision import Decision
from ledger.games.prodigy import ATTRIBUTE_TABLE, CONTEST_SKILLS, CRAWL_TABLE, MONTH_TABLE
from ledger.games.prodigy.contest.skills import check_rows
from ledger.games.prodigy.crawl.encounters import check_tarot_keys
from ledger.games.prodigy.tarot.rules import check_attribute_table
from ledger.tables.table import Table
from ledger.world.names import fold


def on_table(decision: Decision, table: Table) -> None:
    name = fold(table.name)
    if name in CONTEST_SKILLS:
        check_rows(table)
    elif name in (CRAWL_TABLE, MONTH_TABLE):
        check_tarot_keys(table)
    elif name == ATTRIBUTE_TABLE:
        check_attribute_table(table)
