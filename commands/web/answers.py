"""Giving a form's command to the service, and wording what comes back: a receipt, a refusal, or a call for a card."""

from collections.abc import Callable
from typing import NamedTuple

from markupsafe import Markup

from commands.service.actors import Actor, NotAllowed
from commands.service.admission import command_for
from commands.service.catalogue import command_named
from commands.service.changes import MovedOn
from commands.service.host import Request
from commands.service.parameters import REQUIRED
from commands.service.refusals import refusal
from commands.web.door import TableDoor
from commands.web.file_commands import RESCUES, FileCommands
from commands.web.files import WITH_SECRETS
from commands.web.forms import FOR_THE_PLAYERS, LONG_READS, Filled, has_form, one, request_from
from commands.web.html import AFTER, COMMAND, KEY, address, drawn, render
from commands.web.keys import Keys, Use
from commands.web.links import GM, Viewer, kept_file
from commands.web.live_table import LiveTable
from commands.web.shortcuts import tailored_form
from ledger.chance.notation import faces_of
from ledger.engine.supply import Impossible, Missing
from ledger.errors import BadInput, LedgerError, Refused
from ledger.journal.entry import Head
from projections.documents.blocks import IN_PROGRESS, NEXT, excerpt, length, without
from projections.documents.terminal import Terminal

LONGEST_KEY = 64
MOST_FACES_TO_TAP = 20
MOST_ROWS_SHOWN = 2000


class Reply(NamedTuple):
    html: Markup
    status: int = 200
    is_preview: bool = False


class Spreadsheet(NamedTuple):
    name: str
    text: str


def number_in(filled: Filled, name: str) -> int | None:
    text = one(filled, name)
    if text and not (text.isascii() and text.isdecimal() and len(text) <= 12):
        raise BadInput(f'"{text}" is not the number of an entry.')
    return int(text) if text else None


class Answers:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.file_commands = FileCommands(table)
        self._keys = Keys(kept_file("keys.sqlite"))

    def ask(self, viewer: Viewer, filled: Filled) -> Reply | Spreadsheet:
        """A command's form, and for a read that has all it needs, its answer too."""
        name, actor = one(filled, COMMAND), self.table.actor(viewer)
        if viewer == GM and name in RESCUES:
            return Reply(render("form", form=self.file_commands.rescue_form(name, filled)))
        command, campaign = command_named(name), self.table.campaign
        command_for(actor, Request(name, {}), campaign.host._replace(local=viewer == GM and has_form(name)))
        with campaign.reading(actor) as context:
            form = tailored_form(context, name, filled)
        needed = [each.name for each in command.parameters if each.default is REQUIRED]
        if form.is_change or not all(any(filled.get(each, ())) for each in needed):
            return Reply(render("form", form=form))
        request = request_from(name, filled)
        if name in FOR_THE_PLAYERS:
            actor = actor._replace(secrets=viewer == GM and bool(one(filled, WITH_SECRETS)))
        answer = (
            self.table.give_locally(request, secrets=actor.secrets)
            if name in LONG_READS
            else campaign.view(actor, request)
        )
        if request.arguments.get("csv"):
            return Spreadsheet(
                f"{name.split()[-1]}.csv", "".join(f"{line}\n" for line in Terminal().lines(answer.blocks))
            )
        has_csv = any(each.name == "csv" for each in command.parameters)
        as_csv = address(name, {**filled, "csv": "on"}) if has_csv else None
        shown = drawn(excerpt(answer.blocks, 0, MOST_ROWS_SHOWN), TableDoor(gm=viewer == GM))
        left_out = max(0, length(answer.blocks) - MOST_ROWS_SHOWN)
        return Reply(render("report", form=form, document=shown, left_out=left_out, as_csv=as_csv))

    def change(self, viewer: Viewer, filled: Filled) -> Reply:
        def perform() -> Reply:
            request = request_from(one(filled, COMMAND), filled)
            after = number_in(filled, AFTER)
            actor = self.table.actor(viewer)
            receipt = self.table.campaign.perform(actor, request, after=after)
            entry = receipt.entries[-1].number if receipt.entries else None
            # A game in progress is on the felt already, and so are its moves.
            told = drawn(without(receipt.report.blocks, IN_PROGRESS, NEXT), TableDoor(gm=viewer == GM))
            is_hidden = receipt.report.data.get("secret") is True and not actor.secrets
            may_undo = viewer == GM and len(receipt.entries) == 1 and request.command != "undo"
            to_undo = entry if may_undo and not is_hidden else None
            return Reply(render("receipt", document=told, entry=to_undo))

        try:
            return self.once(viewer, filled, perform)
        except Missing as missing:
            if not missing.ask_the_table:
                raise
            return _picker(missing, filled)

    def once(self, viewer: Viewer, filled: Filled, perform: Callable[[], Reply]) -> Reply:
        """A form that has been recorded is not recorded again."""
        if not 0 < len(one(filled, KEY)) <= LONGEST_KEY:
            raise BadInput("That form has no key of its own.", "Load the page again.")
        with self.table.lock:
            campaign = self.table.campaign
            key = f"{self.table.identity} {viewer.place} {one(filled, KEY)}"
            before, use = campaign.head(), self._keys.use_of(key)
            if use and (earlier := self._earlier_answer(use, before)):
                return earlier
            self._keys.note(key, Use(before, is_settled=False))
            try:
                answer = perform()
            except LedgerError:
                self._keys.forget(key)
                raise
            if (after := campaign.head()) == before or answer.is_preview:
                self._keys.forget(key)
            else:
                self._keys.note(key, Use(after, is_settled=True))
        return answer

    def _earlier_answer(self, use: Use, now: Head) -> Reply | None:
        """None if the form recorded nothing, or a restored backup has taken that away."""
        with self.table.campaign.reading(Actor()) as context:
            if use.head.number > now.number or context.view.entry(use.head.number).head != use.head:
                return None
        if use.is_settled:
            told = drawn([f"That is recorded already, as entry {use.head.number}."])
            return Reply(render("receipt", document=told, entry=None))
        if use.head == now:
            return None
        raise BadInput(
            "The table stopped during that tap, which may have been recorded. It was not recorded again.",
            "If the record lacks it, load the page again and repeat it.",
            entry=use.head.number + 1,
        )

    def close(self) -> None:
        self.file_commands.close()
        self._keys.close()


def _carried(filled: Filled) -> list[tuple[str, str]]:
    return [(name, value) for name, values in filled.items() for value in values if value]


def _picker(missing: Missing, filled: Filled) -> Reply:
    """The same form again, with one more of the table's cards or dice to choose."""
    need = missing.need
    faces = [] if need.what == "card" else list(dict.fromkeys(faces_of(need.what)))
    html = render(
        "picker",
        need=need,
        carried=_carried(filled),
        cards=list(dict.fromkeys(missing.cards)),
        faces=faces if len(faces) <= MOST_FACES_TO_TAP else [],
    )
    return Reply(html)


def refused(error: LedgerError, viewer: Viewer | None, filled: Filled) -> Reply:
    """The rule, the entry in the way, and each remedy as a button. The GM may overrule from here."""
    door = TableDoor(gm=viewer == GM, refused=one(filled, COMMAND))
    is_rule = isinstance(error, Refused) and not isinstance(error, NotAllowed | MovedOn | Impossible)
    may_overrule = is_rule and viewer == GM and KEY in filled and not one(filled, "--overrule")
    document = drawn(refusal(error).blocks, door)
    html = render(
        "refusal", rule=error.rule, document=document, carried=_carried(filled) if may_overrule else []
    )
    return Reply(html, 403 if isinstance(error, NotAllowed) else 409 if isinstance(error, Refused) else 400)
