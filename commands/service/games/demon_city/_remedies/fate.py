"""Remedies for fate cards."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "fate.choose_first": "{pc} can take a card with `fate claim`, or none with `fate pass`.",
    "fate.give_up": "Say which goes for the new one, with --give-up CARD.",
    "fate.grant": "{open_to_them} The GM can declare a card with `fate grant`.",
    "fate.name_card": "Name the card after the PC.",
    "fate.see_holders": "`fate list` shows who has.",
    "fate.see_offers": "`fate list` shows what is on offer.",
    "fate.swap": "Give it up for the new one with --swap.",
}
