"""Remedies for the GM's own decks."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "deck.look": "Check what was typed. With --gm, the deck or the game shows what is face down.",
    "deck.name_cards": "Name some, or move all that someone holds with --from.",
    "deck.say_whose": "Say whose with --from.",
    "deck.show": "`deck show {deck}` shows where its face-up cards are.",
}
