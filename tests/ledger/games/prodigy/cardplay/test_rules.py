import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.games.prodigy.cardplay.rules import Conditions, PlayedCard, best_pairing, why_it_beats
from tests.support import card_oracle as oracle


@pytest.mark.parametrize(
    ("mine", "theirs", "by_default", "if_outrank"),
    [
        ("9C", "9C", True, True),
        ("AC", "KC", True, True),
        ("8C", "9C", False, False),
        ("AS", "2C", False, False),
        ("2H", "AC", True, True),
        ("2H", "KH", True, False),
        ("AH", "KH", True, True),
        ("2C", "JK", True, True),
        ("JK", "2C", False, False),
        ("JK", "JK", False, False),
    ],
)
def test_p5_what_beats_what_when_hearts_are_trump(mine, theirs, by_default, if_outrank):
    for outrank, expected in ((False, by_default), (True, if_outrank)):
        assert bool(why_it_beats(PlayedCard.of(mine), theirs, Conditions("H", 50, 0, outrank))) == expected


@settings(max_examples=250)
@given(oracle.deals(most=5), st.sampled_from([0, 50, 100, 1000]), st.booleans(), st.data())
def test_p9_the_ledger_sets_the_cards_as_a_brute_force_does(deal, purse, outrank, data):
    theirs, played, _ = deal
    forms = [(card, card[-1], int(card[-1] in "HD" and card[0] == "4")) for card in played]
    every = list(oracle.pairings(forms, theirs, 50, purse, outrank))
    named = data.draw(st.sampled_from(every))
    named = (*named[:1], *[None] * (len(theirs) - 1))

    def merit(pairing):
        beaten = [oracle.value(card) for card, at in zip(theirs, pairing, strict=True) if at is not None]
        return (
            -len(beaten),
            -sum(beaten),
            oracle.paid(forms, pairing, 50),
            [99 if at is None else at for at in pairing],
        )

    expected = min((each for each in every if named[0] in (None, each[0])), key=merit)
    arguments = [PlayedCard.of(card, at)._replace(raised=by) for at, (card, _, by) in enumerate(forms)]
    assert best_pairing(arguments, theirs, named, Conditions(theirs[0][-1], 50, purse, outrank)) == expected
