"""The cards that lie on the table of each of the GM's own decks."""

from collections import Counter
from collections.abc import Iterator

from ledger.cards.decks import TABLE
from ledger.cards.pile import Pile
from ledger.cards.texts import CardTexts
from ledger.engine.view import View
from ledger.journal.steps import Step
from ledger.world.names import everyone
from projections.cards.felt import InPlay, last_touching, steps_touching
from projections.documents.layouts import face, row
from projections.documents.templates import say
from projections.engine.formatting import Formatter

MOST_CARDS = 30
# Cards that were dealt more entries ago than this are no longer news.
REACH = 300


def _brings_cards(step: Step, deck: str, lying: list[str]) -> bool:
    if step.key == "rules.laid":
        return bool(step.values["cards"]) and Counter(step.values["cards"]) <= Counter(lying)
    return step.values.get("deck") == deck and step.values.get("to") == TABLE


def tables(view: View, formatter: Formatter) -> Iterator[InPlay]:
    """As a rule file laid them out, if it did."""
    for deck in everyone(view, "deck"):
        pile = view.load(Pile, deck.key)
        if not (lying := pile.zone(TABLE)):
            continue
        steps = steps_touching(view, pile.id, max(view.head.number - REACH, 0))
        entry, step = next((each for each in steps if _brings_cards(each[1], deck.key, lying)), (0, None))
        if step is None:
            continue
        title = say("{}: on the table", formatter.name(deck.key))
        told = view.entry(last_touching(view, pile.id, entry)).steps
        faces = [face(slot, reveal=formatter.reveal) for slot in lying[-MOST_CARDS:]]
        if step.key == "rules.laid":
            faces = list(map(face, step.values["cards"], step.values["names"]))
            told = view.entry(entry).steps
            title = say("{}", told[0].values["move"].replace("-", " ").capitalize())
        # What a rule file last said of them, such as who has won.
        said = [formatter.tell(each) for each in told if each.key == "rules.said"]
        texts = view.load(CardTexts, deck.key).texts
        shown = dict.fromkeys(each.get("name") for each in faces)
        written = [say("{:card}: {:said}", card, texts[card]) for card in shown if card in texts]
        yield InPlay(entry, title, [row("", faces)], [*said, *written], entry)
