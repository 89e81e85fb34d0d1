"""An entry's Why page: how it came out, what has become of it, and what can still be done about it."""

from markupsafe import Markup

from commands.service.admission import carry_out
from commands.service.context import Context
from commands.service.host import Request
from commands.service.prospects import refusal_of
from commands.service.refusals import refusal
from commands.web.door import TableDoor
from commands.web.happenings import cards_of
from commands.web.html import drawn, render
from ledger.amending.actions import amendable
from ledger.cards.pile import Pile
from ledger.engine.view import View
from ledger.history.disputes import OVERTURNED, Dispute
from ledger.history.undo import corrections_of
from ledger.journal.entry import Entry
from ledger.secrets.whispers import Tell
from ledger.world.names import kind_of
from ledger.world.notes import tellings
from ledger.world.wording import Wordings
from projections.documents.blocks import Block, filled, lined_up, section, sentences
from projections.documents.portions import portion
from projections.documents.templates import say
from projections.documents.text import entry_number, listed, rule_id
from projections.history import disputes
from projections.history.corrections import corrections
from projections.history.record import SECRET, UNDONE, lines

# The one refusal of an undo that the GM can overrule.
SHORT_OF_MONEY = "G2"


def why_page(context: Context, number: int, part: int) -> Markup:
    view, is_gm = context.view, context.seat is None
    entry = view.entry(number)
    (line,) = lines(view, [entry], gm=context.gm)
    replay = carry_out(context, Request("replay", {"what": str(number)}))
    ways_back = corrections(view, number).blocks if is_gm and OVERTURNED in line.marks else []
    blocks, has_more = portion(
        [
            *_aftermath(view, entry, gm=context.gm),
            *ways_back,
            section("replay", "Step by step", *replay.blocks),
        ],
        part,
    )
    door = TableDoor(gm=is_gm, context=context)
    is_own = is_gm or (entry.header.seat and entry.header.author == context.author)
    against_undo = refusal_of(context, Request("undo", {"entry": str(number)})) if is_own else None
    is_standing_secret = SECRET in line.marks and UNDONE not in line.marks
    can_be_revealed = is_gm and is_standing_secret and entry.header.action != Tell.NAME
    told, wordings = tellings(view, number), Wordings.of(view)
    is_redacted = any(wordings.is_redacted(each.step.values) for each in told)
    return render(
        "why",
        line=line,
        last=view.head.number,
        layouts=cards_of(context, entry) if _has_cards(entry) and not part else [],
        document=drawn(blocks, door),
        part=part,
        has_more=has_more,
        may_amend=is_gm and amendable(view, entry) and not is_redacted,
        may_redact=is_gm and told and not is_redacted,
        may_undo=is_own and against_undo is None,
        against_undo=against_undo
        and UNDONE not in line.marks
        and drawn(portion(refusal(against_undo).blocks).blocks, door),
        may_overrule=is_gm and against_undo is not None and against_undo.rule == SHORT_OF_MONEY,
        may_reveal=can_be_revealed and _may_reveal(context, number),
    )


def _has_cards(entry: Entry) -> bool:
    """Laying them out needs the read model's details, which most entries need not wait for."""
    return bool(entry.header.within) or any(kind_of(each.originator_id) == Pile.KIND for each in entry.events)


def _may_reveal(context: Context, number: int) -> bool:
    """With Secrets off, a missing button would tell something of the secret."""
    return not context.gm or refusal_of(context, Request("reveal", {"entry": number})) is None


def _aftermath(view: View, entry: Entry, *, gm: bool) -> list[Block]:
    number, overrule = entry.number, entry.header.overrule
    over_it = (each for each in view.all(Dispute) if number in (each.entry, each.opened_in, each.ruled_in))
    later = view.entries(filter(None, [*corrections_of(view, number), view.undone_by(number)]))
    earlier = view.entries(filter(None, [entry.header.undoes or entry.header.corrects]))

    def told(entries: list[Entry]) -> Block:
        return lined_up(((entry_number(it.entry), it.text) for it in lines(view, entries, gm=gm)), right=[0])

    overruled = overrule and say(
        "The GM overruled {}: {:said}", listed(map(rule_id, overrule["rules"])), overrule["reason"]
    )
    return filled(
        [
            section("disputes", "Disputed", sentences(map(disputes.told, disputes.summaries(over_it)))),
            section("changes", "Changed since", told(later)),
            section("changes", "It undid" if entry.header.undoes else "It corrects", told(earlier)),
            section("overrule", "Overruled", overruled or None),
        ]
    )
