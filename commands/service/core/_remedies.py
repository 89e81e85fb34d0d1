"""Where the words of each part's remedies are. A refusal imports only those that it needs."""

from ledger.errors import Remedies


def remedies_of(part: str) -> Remedies:
    match part:
        case "amend":
            from commands.service.core.amend import REMEDIES
        case "campaign" | "file":
            from commands.service.folder import REMEDIES
        case "chance":
            from commands.service.core.roll import REMEDIES
        case "character":
            from commands.service.core._characters import REMEDIES
        case "consequence":
            from commands.service.core.consequence import REMEDIES
        case "counter":
            from commands.service.core.counter import REMEDIES
        case "date":
            from commands.service.core.day import REMEDIES
        case "debt":
            from commands.service.core.debt import REMEDIES
        case "deck":
            from commands.service.core.deck import REMEDIES
        case "dispute":
            from commands.service.core.dispute import REMEDIES
        case "effect":
            from commands.service.core.effect import REMEDIES
        case "item":
            from commands.service.core.item import REMEDIES
        case "journal":
            from commands.service.core.undo import REMEDIES
        case "money":
            from commands.service.core.pay import REMEDIES
        case "name":
            from commands.service.renaming import REMEDIES
        case "note":
            from commands.service.core.note import REMEDIES
        case "party":
            from commands.service.core.party import REMEDIES
        case "prep":
            from commands.service.core.reveal import REMEDIES
        case "request":
            from commands.service.core.request import REMEDIES
        case "rules":
            from commands.service.core.do import REMEDIES
        case "schedule":
            from commands.service.core.schedule import REMEDIES
        case "session":
            from commands.service.core.session import REMEDIES
        case "setting":
            from commands.service.core.house import REMEDIES
        case "thread":
            from commands.service.core.thread import REMEDIES
        case _:
            raise LookupError(f'The part "{part}" has no remedies.')
    return REMEDIES
