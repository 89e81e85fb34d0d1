"""Remedies for items."""

from commands.service.suggestions import Remedies

REMEDIES: Remedies = {
    "item.differs": "Give this one a name of its own, or change them all with `item set {item}`.",
    "item.name_price": "Give --price, for the whole lot.",
    "item.name_purse": "Name whose money it is with --purse.",
    "item.not_stocked": "Stock it first with `item add {item} --to {who}`, or leave out --from to buy it from world.",
    "item.say_whose": "Say whose with --from.",
    "item.set_something": "Give --value or --note.",
    "item.short": "`item show {item}` tells where it went. The GM can record missing ones with `item add {item} --to {who}`.",
}
