"""What has been whispered, for those who may read it."""

from collections.abc import Iterable

from ledger.engine.view import View
from ledger.engine.whispered import Whispered
from ledger.secrets.prep import Prep
from ledger.secrets.whispers import standing_whispers
from ledger.world.calendar import today
from projections.documents.answer import Answer
from projections.documents.blocks import lined_up, section
from projections.documents.templates import say
from projections.documents.text import Words, as_known_to, entry_number, listed
from projections.engine.formatting import Formatter, Phrase
from projections.history.untold import UNTOLD
from projections.secrets.unrevealed import as_told

MOST_IN_STATUS = 3
# A player's whisper is news for so many game days.
RECENT = 7


def words_of(formatter: Formatter, told: Whispered) -> Words:
    return as_known_to(formatter.name_of, as_told(formatter, told.steps, told.names, in_full=False))


def phrase(formatter: Formatter, digest: str, by: str = "") -> Words:
    told = (
        Whispered.from_stored(formatter.reveal(digest)) if formatter.reveal else formatter.heard().get(digest)
    )
    if told is None:
        return say("{} whispers to the GM.", by) if by else UNTOLD
    return say(
        "{}Whisper {}: {}",
        "(redacted) " * (digest in formatter.wordings.withheld),
        f"from {by}" if by else "to " + listed(told.players),
        words_of(formatter, told),
    )


PHRASES: dict[str, Phrase] = {"whisper.told": lambda t, v: phrase(t, v["whisper"])}


def latest_of_each(heard: Iterable[Whispered]) -> list[Whispered]:
    """A secret may have been told again, or amended. Oldest first."""
    return sorted({each.secret: each for each in heard}.values(), key=lambda each: each.entry)


def whispered_since(view: View, entry: int) -> list[tuple[int, Words]]:
    """What the GM has told this view's player after that entry, each with its own. Oldest first."""
    if not (heard := [each for each in latest_of_each(view.heard().values()) if each.entry > entry]):
        return []
    own = {int(each.key) for each in standing_whispers(view) if each.by}
    return [(it.entry, words_of(Formatter.of(view), it)) for it in heard if it.entry not in own]


def status(view: View, party: str | None) -> Answer:
    """Only that a player has whispered, which the log tells everyone."""
    latest = [each for each in standing_whispers(view) if each.by][-MOST_IN_STATUS:]
    kept = view.load_each(Prep, (each.key for each in latest))
    shown = [
        it for it, prep in zip(latest, kept, strict=True) if prep.secret and prep.day > today(view) - RECENT
    ]
    rows = ((entry_number(int(it.key)), say("{} (`show {} --gm`)", it.by, int(it.key))) for it in shown)
    return Answer(
        {"whispers": [{"entry": int(it.key), "by": it.by} for it in shown]},
        section("whispers", "Whispered to the GM", lined_up(rows, right=[0])),
    )


def secrets_told(view: View, about: str | None = None) -> list[tuple[int, Words]]:
    """To this view's player, each with its entry. Notes are listed with their other notes."""
    heard = (it for it in latest_of_each(view.heard().values()) if it.note is None)
    return [(it.entry, words_of(Formatter.of(view), it)) for it in heard if not about or about in it.names]


def sheet(view: View, ref: str, gm: bool) -> Answer:
    told = secrets_told(view, ref)
    rows = lined_up(((entry_number(entry), words) for entry, words in told), right=[0])
    listing = {"whispered": [{"entry": entry, "text": words} for entry, words in told]} if told else {}
    return Answer(listing, section("whispered", "Whispered to you", rows))
