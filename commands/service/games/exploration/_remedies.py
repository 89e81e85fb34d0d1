"""The words of the remedies for exploration."""

from ledger.errors import Remedies

REMEDIES: Remedies = {
    "explore.add_pc": "{party} has no PC to take on the cards: add one with `pc add NAME`.",
    "explore.buy_wares": "Name goods with --for, and portions with --ingredient. For anything else, use `pay`.",
    "explore.end_next": "Next is `explore end`.",
    "explore.finish_job": "Finish it with `explore end`, or drop it with `explore abandon --why REASON`.",
    "explore.flip_another": "Try `explore flip {cell}`.",
    "explore.flip_first": "Turn it with `explore flip {cell}`.",
    "explore.flip_next": "Next is `explore flip`.",
    "explore.give_reason": 'For example: `--why "the river rose"`.',
    "explore.go_home": "Go home with `explore end`.",
    "explore.name_amount": "Give the amount after the payer.",
    "explore.name_cell": "Its cells run from A1 to {last}. A card from the table goes after --cards.",
    "explore.name_goods": 'For example: `--for "a net"`, or `--ingredient spice=2`.',
    "explore.name_pc": "For example: `explore resolve PC`.",
    "explore.name_stat": "Give --stat. {name} has {stats}.",
    "explore.no_category": "Leave out --category.",
    "explore.no_modifiers": "Leave out --stat and --bonus.",
    "explore.no_outcome": "Leave out --outcome.",
    "explore.no_prize": "Leave out --portions and --reward.",
    "explore.no_stat": "Leave out --stat.",
    "explore.pay_elsewhere": "Merchants are the Jacks. For a purchase made elsewhere, use `pay`.",
    "explore.pay_the_price": "Leave out the amount to pay that. After haggling, the GM can give --overrule.",
    "explore.smaller_grid": "Give a smaller --grid.",
    "explore.start": "Take one with `explore start --stars 1`.",
    "explore.trade_or_pass": "Trade with `explore buy`, or walk on with `explore resolve --outcome passed`.",
    "explore.undo_slip": "If that was a slip, `undo ENTRY` takes it back.",
    "pantry.add_bought": "`pantry add` stocks what it brought.",
    "pantry.add_missing": "Forage for more, or record what came from elsewhere with `pantry add {category}={count}`.",
    "pantry.fill": "Forage with `explore start`, or `pantry add`.",
}
