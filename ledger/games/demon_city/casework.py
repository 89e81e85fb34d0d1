"""Opening a case, adding to its deck, revealing its secrets and closing it."""

from collections import Counter
from collections.abc import Sequence

from ledger.cards.dealing import fresh_pile, shuffle
from ledger.cards.pile import Pile
from ledger.cards.tarot import TAROT
from ledger.engine.action import Action, Hidden, action
from ledger.engine.decision import Decision
from ledger.engine.view import View
from ledger.errors import BadInput, Refused, Remedy, choose, within
from ledger.games.demon_city import outcomes, rules
from ledger.games.demon_city.case import (
    HORROR,
    PLACE,
    ROLES,
    Case,
    LatestCase,
    Tie,
    deck_of,
    latest_case,
    make_public,
    open_case,
    pile_key,
)
from ledger.games.demon_city.fate import lapse_fates
from ledger.games.demon_city.offers import lapse_offers
from ledger.games.demon_city.scene import TABLE, Scene, end_combat, scene_of
from ledger.games.demon_city.texts import check_tarot
from ledger.world.names import LONGEST_NAME, add_named, fold, name_of, require
from ledger.world.parties import in_party

# The zone that a card passes through as it leaves the stock for good.
GONE = "gone"
# Each is a card, and the text of a `Tie`.
Ties = tuple[tuple[str, Hidden], ...]
UNSEEN_TIES = (str(Tie(HORROR, "unseen")), str(Tie(PLACE, "unseen")))


def _cards_given(ties: Ties, listed: Sequence[str]) -> list[str]:
    cards = [*(card for card, _ in ties), *listed]
    check_tarot(cards)
    if twice := [card for card, copies in Counter(listed).items() if copies > 1]:
        raise Refused("G5", f"{twice[0]} is listed twice, and the tarot has only one.")
    for _, hidden in ties:
        tie = Tie.read(hidden.value)
        choose(tie.role, ROLES, "role for a card")
        within(len(fold(tie.name)), 1, LONGEST_NAME, f"The length of a {tie.role}'s name")
    return rules.in_deck_order(cards)


def _tie(decision: Decision, case: Case, ties: Ties) -> None:
    made = [[card, decision.digest_of(hidden)] for card, hidden in ties]
    for card, secret in made:
        case.tie(card, secret)
    if made:
        decision.explain("horror.tied", "H8", ties=made)


def _close(decision: Decision, case: Case, note: str) -> None:
    scene = decision.rely_on(Scene, decision.party)
    if scene.combat:
        end_combat(decision, scene)
    if scene.lying:
        shuffle(decision, deck_of(decision, decision.party))
        scene.clear()
    case.close(decision.number)
    decision.announce("horror.closed", "H7", case=case.key, note=note)


@action("horror.open")
class Open(Action):
    STAND_INS = UNSEEN_TIES

    name: str
    ties: Ties
    cards: tuple[str, ...] = ()
    theme: str | None = None

    def perform(self, decision: Decision) -> outcomes.Opened:
        deck = _cards_given(self.ties, self.cards)
        if (earlier := latest_case(decision, decision.party)) and earlier.is_open:
            message = (
                f"{name_of(decision, decision.party)} is still on the case {name_of(decision, earlier.key)}."
            )
            hint = in_party(decision, decision.party, Remedy("horror.close"))
            decision.refuse("H1", message, hint, entry=earlier.opened)
            _close(decision, earlier, "")
        if not any(Tie.read(hidden.value).role == HORROR for _, hidden in self.ties):
            decision.refuse("H1", "A case needs a horror.", Remedy("horror.give_horror"))
        filled = self._fill(decision, deck)
        case = decision.rely_on(Case, add_named(decision, "case", self.name))
        case.open(decision.party, decision.number)
        decision.rely_on(LatestCase, decision.party).take_on(case.key)
        pile = fresh_pile(decision, pile_key(decision.party), "tarot", rules.in_deck_order([*deck, *filled]))
        decision.announce("horror.opened", "H1", case=case.key, size=pile.left)
        if filled:
            decision.explain("horror.filled", "H1", theme=self.theme, cards=filled)
        _tie(decision, case, self.ties)
        lapse_offers(decision)
        return outcomes.Opened(name_of(decision, case.key), pile.left, lapse_fates(decision))

    def _fill(self, decision: Decision, deck: list[str]) -> list[str]:
        missing = rules.missing_values(deck)
        if self.theme is not None:
            theme = choose(self.theme, rules.THEMES, "theme")
            return [rules.filler(theme, wanted) for wanted in missing]
        if missing:
            decision.refuse(
                "H1",
                f"The deck needs each value from 1 to 10, and lacks {', '.join(map(str, missing))}.",
                Remedy("horror.fill_deck"),
            )
        return []


def repeats_a_tie(view: View, case: Case, ties: Ties) -> bool:
    """Whether a card stands for one of these already. The answer is as secret as the case's ties."""
    return any(
        fold(hidden.value) == fold(view.secret(secret).value)
        for card, hidden in ties
        for secret in case.secrets_of(card)
    )


@action("horror.add")
class Add(Action):
    STAND_INS = UNSEEN_TIES

    ties: Ties = ()
    cards: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> outcomes.CardsAdded:
        case, pile = open_case(decision, decision.party), deck_of(decision, decision.party)
        given = _cards_given(self.ties, self.cards)
        if not given:
            raise BadInput("No card was given.", Remedy("horror.give_cards"))
        if there := [card for card in self.cards if card in pile.cards]:
            raise Refused(
                "G5",
                f"{there[0]} is in the deck already.",
                in_party(decision, decision.party, Remedy("horror.see_deck")),
            )
        decision.within = decision.load(Scene, decision.party).combat
        added = [card for card in given if card not in pile.cards]
        if added:
            pile.add(added)
        decision.announce("horror.added", "H1", case=case.key, cards=added, size=len(pile.cards))
        _tie(decision, case, self.ties)
        return outcomes.CardsAdded(added, len(pile.cards))


def removable(pile: Pile, scene: Scene) -> list[str]:
    """The cards that are not carried (H3), and that the deck does not need for one of its values (H1)."""
    missing = rules.missing_values(pile.cards)
    free = (card for card in pile.cards if card not in scene.all_carried())
    return [card for card in free if rules.missing_values(set(pile.cards) - {card}) == missing]


@action("horror.remove")
class Remove(Action):
    """What the cards stand for plays no part in this, or a refusal would give it away."""

    cards: tuple[str, ...]
    why: str = ""

    def perform(self, decision: Decision) -> outcomes.CardsRemoved:
        case, pile = open_case(decision, decision.party), deck_of(decision, decision.party)
        scene, cards = scene_of(decision), _cards_given((), self.cards)
        self._check(decision, pile, scene, cards)
        for card in cards:
            origin = TABLE if card in pile.zone(TABLE) else GONE
            if origin == GONE:
                pile.draw(GONE, "chosen", card=card)
            pile.drop(card, origin)
        scene.remove(cards)
        decision.announce(
            "horror.removed", "H1", case=case.key, cards=cards, size=len(pile.cards), why=self.why
        )
        for trigger in case.triggers:
            if needed := [card for card in trigger["cards"] if card in cards]:
                decision.explain("horror.stranded", "H8", id=trigger["id"], cards=needed)
        return outcomes.CardsRemoved(cards, len(pile.cards))

    def _check(self, decision: Decision, pile: Pile, scene: Scene, cards: list[str]) -> None:
        def hint(key: str) -> Remedy:
            return in_party(decision, decision.party, Remedy(key))

        if not cards:
            raise BadInput("No card was given.")
        for card in cards:
            if card not in pile.cards:
                raise Refused("G5", f"{card} is not in the deck.", hint("horror.see_deck"))
            if card in scene.all_carried():
                raise Refused("H3", f"{card} is being carried into a Clash.", hint("horror.drop_carried"))
        lacking = rules.missing_values(set(pile.cards) - set(cards))
        if lost := [str(each) for each in lacking if each not in rules.missing_values(pile.cards)]:
            message = f"The deck needs each value from 1 to 10, and would lack {', '.join(lost)}."
            decision.refuse("H1", message, hint("horror.replace_first"))


@action("horror.reveal", permanent=True)
class Reveal(Action):
    """With no cards, everything that the case's cards stand for."""

    case: str
    cards: tuple[str, ...] = ()

    def perform(self, decision: Decision) -> outcomes.Revealed:
        name, case = require(decision, self.case, "case").name, decision.rely_on(Case, self.case)
        check_tarot(self.cards)
        decision.side_with(case.party)
        hidden, hint = case.hidden_ties, Remedy("horror.see_ties", case=name)
        if plain := [card for card in self.cards if card not in dict(hidden)]:
            raise Refused("H8", f"{plain[0]} has no secret to reveal in {name}.", hint)
        if not hidden:
            raise Refused("H8", f"{name} has no secret left to reveal.", hint)
        revealed = []
        for card, secret in sorted(hidden, key=lambda tie: TAROT.index(tie[0])):
            if card in self.cards or not self.cards:
                tie = Tie.read(make_public(decision, case, secret))
                decision.announce("horror.revealed", "H8", case=case.key, card=card, **tie._asdict())
                revealed.append(outcomes.RevealedTie(card, tie.role, tie.name))
        return outcomes.Revealed(name, revealed)


@action("horror.close")
class Close(Action):
    note: str = ""

    def perform(self, decision: Decision) -> outcomes.Closed:
        case = open_case(decision, decision.party)
        scene_of(decision)
        _close(decision, case, self.note)
        decision.explain("horror.downtime", "H7")
        return outcomes.Closed(name_of(decision, case.key))
