"""The words of the remedies for Demon City."""

from ledger.errors import Remedies

REMEDIES: Remedies = {
    "fate.choose_first": "{pc} can take a card with `fate claim`, or none with `fate pass`.",
    "fate.give_up": "Say which goes for the new one, with `--give-up CARD`.",
    "fate.grant": "{open_to_them} The GM can declare a card with `fate grant`.",
    "fate.name_card": "Name the card after the PC.",
    "fate.see_holders": "`fate list` shows who has.",
    "fate.see_offers": "`fate list` shows what is on offer.",
    "fate.swap": "Give it up for the new one with --swap.",
    "horror.add_card": "Add it with `horror add {card}`.",
    "horror.close": "Close it with `horror close`.",
    "horror.defeated_already": "`fate list` shows what is on offer. For another foe of that name, add `--overrule REASON`.",
    "horror.drop_carried": "It is free once it is spent, or after `horror defeat` or `horror end`.",
    "horror.fill_deck": "Fill it out from a suit with --theme, or list more cards with --deck.",
    "horror.give_cards": 'Name some, or tie them: `--person "NAME=CARDS"`.',
    "horror.give_horror": 'Give one with `--horror "NAME=CARDS"`.',
    "horror.leave_out_carried": "Carried cards are never drawn, so leave them out of --cards: {cards}.",
    "horror.name_foe": (
        "A name that is still secret must be typed whole. "
        "Add a creature with `npc add`, or give --trap for a foe that is no creature."
    ),
    "horror.no_combat": "`horror round` begins one, and `horror close` ends the case.",
    "horror.not_in_deck": "`horror show` lists the deck, and `horror add` adds to it.",
    "horror.open": "Open one with `horror open NAME --horror NAME=CARDS --theme SUIT`.",
    "horror.replace_first": "First put in another card of that value, with `horror add CARD`.",
    "horror.see_clashes": "`horror show` lists the Clashes of this round.",
    "horror.see_deck": "`horror show` lists it.",
    "horror.see_secrets": "`horror show --gm` lists them.",
    "horror.see_tables": "`table list` lists them.",
    "horror.see_ties": "`horror show {case} --gm` lists what the cards stand for.",
    "horror.throw_first": "`horror throw {foe}` makes a Throw.",
    "horror.use_fate": "`fate use {pc}` spends one. For any other cause, add `--overrule REASON`.",
}
