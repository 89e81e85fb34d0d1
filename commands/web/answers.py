"""Giving a form's command to the service, and wording what comes back: a receipt, a refusal, or a call for a card."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from pathlib import Path
from shutil import copyfileobj
from tempfile import TemporaryDirectory
from typing import BinaryIO, NamedTuple

from markupsafe import Markup

from commands.service.actors import NotAllowed
from commands.service.admission import command_for
from commands.service.catalogue import command_named
from commands.service.changes import MovedOn
from commands.service.host import Request
from commands.service.parameters import REQUIRED
from commands.service.suggestions import remedy_parts
from commands.web.forms import (
    ADD_RULES,
    LONG_READS,
    Filled,
    has_form,
    has_preview,
    request_from,
    takes_upload,
)
from commands.web.happenings import cards_of
from commands.web.html import AFTER, COMMAND, KEY, render
from commands.web.lines import Button, button, sections
from commands.web.links import GM, Viewer
from commands.web.live_table import LiveTable
from commands.web.shortcuts import tailored_form
from ledger.chance.notation import faces_of
from ledger.chance.supply import Impossible, Missing
from ledger.errors import BadInput, LedgerError, Refused, Remedy
from ledger.store.location import without_passwords

KEYS_REMEMBERED = 1000
LONGEST_KEY = 64
MOST_FACES_TO_TAP = 20
MOST_LINES_SHOWN = 2000


class Answer(NamedTuple):
    html: Markup
    status: int = 200


def one(filled: Filled, name: str) -> str:
    """The field's last value, or nothing."""
    return (filled.get(name) or [""])[-1]


def number_in(filled: Filled, name: str) -> int | None:
    text = one(filled, name)
    if text and not (text.isascii() and text.isdecimal() and len(text) <= 12):
        raise BadInput(f'"{text}" is not the number of an entry.')
    return int(text) if text else None


class Answers:
    def __init__(self, table: LiveTable) -> None:
        self.table = table
        # The entry that each form recorded, by its one-time key.
        self._recorded: OrderedDict[tuple[Viewer, str], int] = OrderedDict()

    def ask(self, viewer: Viewer, filled: Filled) -> Answer:
        """A command's form, and for a read that has all it needs, its answer too."""
        name, campaign, actor = one(filled, COMMAND), self.table.campaign, self.table.actor(viewer)
        command = command_named(name)
        command_for(actor, Request(name, {}), campaign.host._replace(local=viewer == GM and has_form(name)))
        with campaign.reading(actor) as context:
            form = tailored_form(context, name, filled)
        needed = [each.name for each in command.parameters if each.default is REQUIRED]
        if form.is_change or not all(any(filled.get(each, ())) for each in needed):
            return Answer(render("form", form=form))
        request = request_from(name, filled)
        if name in LONG_READS:
            lines = self.table.give_locally(request, secrets=actor.secrets).lines
        else:
            lines = campaign.view(actor, request).lines
        shown = lines[:MOST_LINES_SHOWN]
        left_out = max(0, len(lines) - MOST_LINES_SHOWN)
        return Answer(render("report", form=form, lines=shown, left_out=left_out))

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
        is_own = entry.header.seat and entry.header.author == viewer.player
        replay = sections(campaign.view(actor, Request("replay", {"what": str(number)})).lines)
        return Answer(
            render("why", entry=number, layouts=layouts, sections=replay, may_undo=is_own or viewer == GM)
        )

    def change(self, viewer: Viewer, filled: Filled) -> Answer:
        def perform() -> tuple[int | None, Answer]:
            request = request_from(one(filled, COMMAND), filled)
            after = number_in(filled, AFTER)
            receipt = self.table.campaign.perform(self.table.actor(viewer), request, after=after)
            entry = receipt.entries[-1].number if receipt.entries else None
            # A game in progress is on the felt already.
            told = [each for each in sections(receipt.report.lines) if not each.is_in_progress]
            to_undo = (
                entry if viewer == GM and len(receipt.entries) == 1 and request.command != "undo" else None
            )
            return entry, Answer(render("receipt", sections=told, entry=to_undo, gm=viewer == GM))

        try:
            return self._once(viewer, filled, perform)
        except Missing as missing:
            if not missing.ask_the_table:
                raise
            return _picker(missing, filled)

    def upload(self, filled: Filled, name: str, content: BinaryIO) -> Answer:
        """Any preview, until the form says to go ahead. The file is sent each time, so none is kept here."""
        request = request_from(one(filled, COMMAND), {**filled, "file": [_plain_name(name)]})
        if not takes_upload(request.command):
            raise BadInput(f"`{request.command}` takes no upload.")
        is_preview = has_preview(request.command) and not one(filled, "_confirmed")

        def perform() -> tuple[int | None, Answer]:
            with TemporaryDirectory() as folder:
                file = Path(folder, _plain_name(name))
                with file.open("wb") as copy:
                    copyfileobj(content, copy)
                arguments = request.arguments | (
                    {"file": str(file)}
                    if request.command == ADD_RULES
                    else {"file": file, "dry_run": is_preview}
                )
                try:
                    report = self.table.give_locally(request._replace(arguments=arguments))
                except LedgerError as error:
                    error.message = error.message.replace(str(file), file.name)
                    raise
            told = sections(line.replace(str(file), file.name) for line in report.lines[:MOST_LINES_SHOWN])
            if is_preview:
                return None, Answer(render("preview", sections=told))
            return self.table.campaign.head().number, Answer(
                render("receipt", sections=told, entry=None, gm=True)
            )

        return self._once(GM, filled, perform)

    def _once(
        self, viewer: Viewer, filled: Filled, perform: Callable[[], tuple[int | None, Answer]]
    ) -> Answer:
        """A form that has been recorded is not recorded again."""
        key = viewer, one(filled, KEY)
        if not 0 < len(key[1]) <= LONGEST_KEY:
            raise BadInput("That form has no key of its own.", "Load the page again.")
        with self.table.lock:
            if key in self._recorded:
                told = sections([f"That is recorded already, as entry {self._recorded[key]}."])
                return Answer(render("receipt", sections=told, entry=None, gm=False))
            entry, answer = perform()
            if entry is not None:
                self._recorded[key] = entry
                if len(self._recorded) > KEYS_REMEMBERED:
                    self._recorded.popitem(last=False)
        return answer


def _plain_name(name: str) -> str:
    """A file's own name, with no folder in it."""
    last = "".join(each for each in name.replace("\\", "/").rpartition("/")[2] if each.isprintable())
    return last.strip(". ")[-60:] or "upload"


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
    advice = [list(_advice(each, viewer)) for each in error.advice]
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


def _advice(advice: str | Remedy, viewer: Viewer | None) -> Iterator[str | Button]:
    for part in [advice] if isinstance(advice, str) else remedy_parts(advice):
        if isinstance(part, str):
            yield part
        elif (offered := button(part.words)) and (viewer == GM or offered.for_players):
            yield offered
        else:
            yield f'"{part.command}"'
