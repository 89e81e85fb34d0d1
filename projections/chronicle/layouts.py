"""How a step's cards lie on the table: rows of cards, each row with a label."""

from collections.abc import Callable, Iterable

from ledger.journal.encoding import Json
from projections.reports.cards import DIGEST
from projections.reports.scope import Scope, Told

Layout = list[Json]
SIDES = {"faction": "Faction", "gm": "GM"}


def row(label: str, cards: Iterable[Json], *, grid: bool = False) -> Json:
    """The rows of a grid keep their cards in columns, however narrow the screen."""
    return {"label": label, "cards": list(cards), **({"grid": True} if grid else {})}


class Layouts:
    """Give it the steps in the order that they were recorded."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self._moves: dict[tuple[int | None, int, str], Json] = {}

    def of(self, step: Told) -> Layout:
        return [each for each in SPECIAL.get(step.key, Layouts.any_cards)(self, step) if each["cards"]]

    def face(self, slot: str | None, note: str | None = None, **marks: bool) -> Json:
        """One card. A face-down one has a name only for the GM."""
        reveal, drawn = self.scope.formatter.reveal, dict[str, object](name=slot)
        if slot and DIGEST.fullmatch(slot):
            drawn = {"name": reveal and reveal(slot), "down": True}
        return {key: value for key, value in (drawn | marks | {"note": note}).items() if value}

    def any_cards(self, step: Told) -> Layout:
        """Most steps name their cards under these keys."""
        lists = {
            key: slots
            for key in ("against", "cards", "undefeated")
            if isinstance(slots := step.values.get(key), list)
        }
        labels = {"against": "Against", "cards": "Played" * ("against" in lists), "undefeated": "Undefeated"}
        return [
            row(labels[key], map(self.face, slots))
            for key, slots in lists.items()
            if all(isinstance(slot, str) for slot in slots)
        ]

    def nothing(self, step: Told) -> Layout:
        return []

    def one_card(self, step: Told) -> Layout:
        return [row("", [self.face(step.values["card"], reversed=step.values.get("reversed", False))])]

    def beaten(self, step: Told) -> Layout:
        winner, loser = step.values["argument"]["card"], step.values["card"]
        return [row("", [self.face(winner, "beats", won=True), self.face(loser, "beaten")])]

    def spread(self, step: Told) -> Layout:
        from ledger.games.prodigy.tarot.rules import MEANINGS, rows_of

        cards = zip(rows_of(step.values["cards"]), rows_of(MEANINGS), strict=True)
        heart = row("", [self.face(step.values["card"], "the heart card", won=True)], grid=True)
        return [heart, *(row("", map(self.face, names, meanings), grid=True) for names, meanings in cards)]

    def horrors_table(self, step: Told) -> Layout:
        from ledger.games.demon_city.scene import Scene

        values, name = step.values, self.scope.name
        lying = self.scope.view.as_of(step.entry).load(Scene, step.party).lying
        carried = {each["card"]: each["foe"] for each in lying if each["due"]}
        thrown = [
            self.face(card, f"worth {worth}" + ", carried" * (card in carried))
            for card, worth in zip(values["cards"], values["values"], strict=True)
        ]
        others = (self.face(card, name(foe)) for card, foe in carried.items() if card not in values["cards"])
        return [row("On the table", thrown), row("Still carried", others)]

    def board(self, step: Told) -> Layout:
        from ledger.games.exploration.job import Job

        job = self.scope.view.as_of(step.entry).load(Job, step.party)
        return [
            row("", (self.face(job.cards.get(cell), cell) for cell in cells), grid=True) for cells in job.grid
        ]

    def deal(self, step: Told) -> Layout:
        hands = (("The faction's hand", "cards"), ("The GM's hand", "against"))
        return [row(label, map(self.face, step.values[key])) for label, key in hands]

    def move(self, step: Told) -> Layout:
        self._moves[step.within, step.values["trick"], step.key] = step.values
        return []

    def trick(self, step: Told) -> Layout:
        cards = []
        for key in ("faction.led", "faction.answered"):
            move = self._moves[step.within, step.values["trick"], key]
            won = move["side"] == step.values["winner"]
            cards.append(self.face(move["card"], SIDES[move["side"]], won=won))
            if move["asset"]:
                cards.append(self.face(move["asset_card"], f"with {self.scope.name(move['asset'])}", won=won))
        return [row(f"Trick {step.values['trick']}", cards)]


SPECIAL: dict[str, Callable[[Layouts, Told], Layout]] = {
    **{f"cardplay.beats_by_{why}": Layouts.beaten for why in ("suit", "trump", "joker", "overrule")},
    **dict.fromkeys(
        ("crawl.met", "explore.flipped", "fate.claimed", "fate.granted", "faction.trump"), Layouts.one_card
    ),
    # The spread, or the Throw, has shown these already.
    **dict.fromkeys(("tarot.row", "horror.carried"), Layouts.nothing),
    **dict.fromkeys(("faction.led", "faction.answered"), Layouts.move),
    "explore.ended": Layouts.board,
    "faction.dealt": Layouts.deal,
    "faction.trick": Layouts.trick,
    "horror.thrown": Layouts.horrors_table,
    "tarot.read": Layouts.spread,
}
