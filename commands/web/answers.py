"""Giving a form's command to the service, and wording what comes back: a receipt, a refusal, or a call for a card."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from markupsafe import Markup

from commands.service.actors import Actor, NotAllowed
from commands.service.admission import command_for
from commands.service.catalogue import command_named
from commands.service.changes import MovedOn
from commands.service.declaring import Kind
from commands.service.host import Request
from commands.service.parameters import REQUIRED
from commands.service.suggestions import remedy_parts
from commands.web.file_commands import RESCUES, FileCommands, Upload
from commands.web.files import WITH_SECRETS, handles_files
from commands.web.forms import FOR_THE_PLAYERS, LONG_READS, Filled, has_form, one, request_from, titled
from commands.web.happenings import cards_of
from commands.web.html import AFTER, COMMAND, KEY, address, render
from commands.web.keys import Keys, Use
from commands.web.lines import Button, button, sections, with_buttons
from commands.web.links import GM, Viewer, kept_file
from commands.web.live_table import LiveTable
from commands.web.shortcuts import tailored_form
from ledger.chance.notation import faces_of
from ledger.engine.supply import Impossible, Missing
from ledger.errors import BadInput, LedgerError, Refused, Remedy
from ledger.history.undo import is_secret
from ledger.journal.entry import Head
from ledger.store.location import without_passwords
from projections.documents.text import plain

LONGEST_KEY = 64
MOST_FACES_TO_TAP = 20
MOST_LINES_SHOWN = 2000


class Answer(NamedTuple):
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

    def ask(self, viewer: Viewer, filled: Filled) -> Answer | Spreadsheet:
        """A command's form, and for a read that has all it needs, its answer too."""
        name, actor = one(filled, COMMAND), self.table.actor(viewer)
        if viewer == GM and name in RESCUES:
            return Answer(render("form", form=self.file_commands.rescue_form(name, filled)))
        command, campaign = command_named(name), self.table.campaign
        command_for(actor, Request(name, {}), campaign.host._replace(local=viewer == GM and has_form(name)))
        with campaign.reading(actor) as context:
            form = tailored_form(context, name, filled)
        needed = [each.name for each in command.parameters if each.default is REQUIRED]
        if form.is_change or not all(any(filled.get(each, ())) for each in needed):
            return Answer(render("form", form=form))
        request = request_from(name, filled)
        if name in FOR_THE_PLAYERS:
            actor = actor._replace(secrets=viewer == GM and bool(one(filled, WITH_SECRETS)))
        if name in LONG_READS:
            lines = self.table.give_locally(request, secrets=actor.secrets).lines
        else:
            lines = campaign.view(actor, request).lines
        if request.arguments.get("csv"):
            return Spreadsheet(f"{name.split()[-1]}.csv", "".join(f"{plain(line)}\n" for line in lines))
        has_csv = any(each.name == "csv" for each in command.parameters)
        as_csv = address(name, {**filled, "csv": "on"}) if has_csv else None
        shown = lines[:MOST_LINES_SHOWN]
        left_out = max(0, len(lines) - MOST_LINES_SHOWN)
        return Answer(render("report", form=form, lines=shown, left_out=left_out, as_csv=as_csv))

    def explain(self, viewer: Viewer, filled: Filled) -> Answer:
        """Why an entry came out as it did."""
        number, campaign, actor = (
            number_in(filled, "entry") or 0,
            self.table.campaign,
            self.table.actor(viewer),
        )
        with campaign.reading(actor) as context:
            entry = context.view.entry(number)
            layouts = cards_of(context, entry)
            is_hidden = not context.gm and is_secret(context.view, entry)
        is_own = entry.header.seat and entry.header.author == viewer.player
        replay = sections(campaign.view(actor, Request("replay", {"what": str(number)})).lines)
        may = {"may_undo": (is_own or viewer == GM) and not is_hidden, "may_amend": viewer == GM}
        return Answer(render("why", entry=number, layouts=layouts, sections=replay, **may))

    def change(self, viewer: Viewer, filled: Filled) -> Answer:
        def perform() -> Answer:
            request = request_from(one(filled, COMMAND), filled)
            after = number_in(filled, AFTER)
            actor = self.table.actor(viewer)
            receipt = self.table.campaign.perform(actor, request, after=after)
            entry = receipt.entries[-1].number if receipt.entries else None
            # A game in progress is on the felt already.
            told = [each for each in sections(receipt.report.lines) if not each.is_in_progress]
            is_hidden = receipt.report.data.get("secret") is True and not actor.secrets
            may_undo = viewer == GM and len(receipt.entries) == 1 and request.command != "undo"
            to_undo = entry if may_undo and not is_hidden else None
            return Answer(render("receipt", sections=told, entry=to_undo, gm=viewer == GM))

        try:
            return self._once(viewer, filled, perform)
        except Missing as missing:
            if not missing.ask_the_table:
                raise
            return _picker(missing, filled)

    def handle_files(self, filled: Filled, upload: Upload | None) -> Answer:
        name = one(filled, COMMAND)
        if not handles_files(name):
            raise BadInput(f"`{name}` takes no upload, and writes no file.")
        records = name == "run" or command_named(name).kind is Kind.CHANGE

        def perform() -> Answer:
            report, is_preview, download = self.file_commands.run(filled, upload)
            lines = report.lines[:MOST_LINES_SHOWN]
            if is_preview:
                verb = "Restore it" if name == "restore" else "Bring it in"
                return Answer(render("preview", sections=sections(lines), verb=verb), is_preview=True)
            if records:
                return Answer(render("receipt", sections=sections(lines), entry=None, gm=True))
            told = [list(with_buttons(line)) for line in lines if line]
            return Answer(render("written", title=titled(name), lines=told, download=download))

        return self._once(GM, filled, perform) if records else perform()

    def _once(self, viewer: Viewer, filled: Filled, perform: Callable[[], Answer]) -> Answer:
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

    def _earlier_answer(self, use: Use, now: Head) -> Answer | None:
        """None if the form recorded nothing, or a restored backup has taken that away."""
        with self.table.campaign.reading(Actor()) as context:
            if use.head.number > now.number or context.view.entry(use.head.number).head != use.head:
                return None
        if use.is_settled:
            told = sections([f"That is recorded already, as entry {use.head.number}."])
            return Answer(render("receipt", sections=told, entry=None, gm=False))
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


def _picker(missing: Missing, filled: Filled) -> Answer:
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
    return Answer(html)


def refusal(error: LedgerError, viewer: Viewer | None, filled: Filled) -> Answer:
    """The rule, the entry in the way, and each remedy as a button. The GM may overrule from here."""
    advice = [list(_advice(each, viewer, one(filled, COMMAND))) for each in error.advice]
    is_rule = isinstance(error, Refused) and not isinstance(error, NotAllowed | MovedOn | Impossible)
    may_overrule = is_rule and viewer == GM and KEY in filled and not one(filled, "--overrule")
    html = render(
        "refusal",
        error=error,
        message=without_passwords(error.message),
        advice=advice,
        carried=_carried(filled) if may_overrule else [],
    )
    return Answer(html, 403 if isinstance(error, NotAllowed) else 409 if isinstance(error, Refused) else 400)


def _advice(advice: str | Remedy, viewer: Viewer | None, refused: str) -> Iterator[str | Button]:
    for part in [advice] if isinstance(advice, str) else remedy_parts(advice):
        if isinstance(part, str):
            yield part
            continue
        offered = button(part.words)
        # A player would get only the same form again, emptied.
        leads_on = part.words != tuple(refused.split())
        if offered and (viewer == GM or (offered.for_players and leads_on)):
            yield offered
        else:
            yield f'"{part.command}"'
