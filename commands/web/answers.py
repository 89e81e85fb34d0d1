"""Giving a form's command to the service, and wording what comes back: a receipt, a refusal, or a call for a card."""

import json
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from typing import NamedTuple

from markupsafe import Markup

from commands.service.actors import Actor, NotAllowed
from commands.service.admission import command_for
from commands.service.catalogue import command_named
from commands.service.context import Context
from commands.service.declaring import Kind
from commands.service.filling import request_from
from commands.service.host import Request
from commands.service.keys import Keys, KeySpent, Use
from commands.service.moves import Move, may_make
from commands.service.parameters import REQUIRED
from commands.service.refusals import refusal
from commands.service.requests.remedy import is_to_ask, line_to_ask
from commands.service.stirring import StirWanted
from commands.web.door import TableDoor
from commands.web.file_commands import RESCUES, FileCommands
from commands.web.files import WITH_SECRETS, handles_files
from commands.web.forms import FOR_THE_PLAYERS, LONG_READS, Filled, Form, has_form, one
from commands.web.html import AFTER, COMMAND, KEY, address, drawn, render
from commands.web.links import GM, Viewer, kept_file
from commands.web.live_table import LiveTable
from commands.web.openings import game_openings
from commands.web.picker import picker
from commands.web.request_forms import ADD, ASK, asked_for, asking_form, asking_page, has_asking_form
from commands.web.tailoring import tailored_form
from ledger.engine.supply import Missing
from ledger.errors import BadInput, LedgerError, Overrulable, Refused
from ledger.history.undo import is_secret, objection_to
from ledger.journal.entry import Entry, Head
from ledger.world.names import WORLD
from projections.documents.blocks import IN_PROGRESS, NEXT, without
from projections.documents.door import Offer
from projections.documents.messages import messages
from projections.documents.portions import portion
from projections.documents.spans import Suggestion
from projections.documents.templates import say
from projections.documents.terminal import Terminal
from projections.engine.formatting import Formatter

LONGEST_KEY = 64
MOST_ROWS_SHOWN = 2000
# Which part of a long answer is wanted, which field's list is searched, and for what.
PART, FIELD, SOUGHT = "_part", "_field", "_sought"
# The GM has read the warning, and goes on.
ANYWAY = "_anyway"
STIR = "_stir"
# These take their subject by name or by a filter, so neither is required, but they have no answer without one.
NEED_A_SUBJECT = ("report history", "report statement")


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
        filled = _without_blanks(filled)
        if not (is_asking := actor.player is not None and ASK in filled):
            host = campaign.host._replace(local=viewer == GM and has_form(name))
            command_for(actor, Request(name, {}), host)
        with campaign.reading(actor) as context:
            if name == ADD:
                return Reply(asking_page(context))
            if is_asking and context.seat:
                form = asking_form(context, context.seat, name, filled)
            else:
                form = tailored_form(context, name, filled)
            if FIELD in filled:
                return _found(form, one(filled, FIELD), one(filled, SOUGHT))
        needed = [each.name for each in command.parameters if each.default is REQUIRED]
        is_blank = name in NEED_A_SUBJECT and filled.keys() == {COMMAND}
        if command.kind is Kind.CHANGE or form.is_change or is_blank or set(needed) - filled.keys():
            return Reply(render("form", form=form))
        try:
            return self._read(viewer, form, filled)
        except (BadInput, Refused) as error:
            # With its form, so that it can be asked again.
            told = refused(error, viewer, filled)
            return Reply(render("form", form=form, refusal=told.html), told.status)

    def _read(self, viewer: Viewer, form: Form, filled: Filled) -> Reply | Spreadsheet:
        name, actor = form.command, self.table.actor(viewer)
        request = request_from(name, filled)
        if name in FOR_THE_PLAYERS:
            actor = actor._replace(secrets=viewer == GM and WITH_SECRETS in filled)
        answer = (
            self.table.give_locally(request, secrets=actor.secrets)
            if name in LONG_READS
            else self.table.campaign.view(actor, request)
        )
        if request.arguments.get("csv"):
            return Spreadsheet(
                f"{name.split()[-1]}.csv", "".join(f"{line}\n" for line in Terminal().lines(answer.blocks))
            )
        has_csv = any(each.name == "csv" for each in command_named(name).parameters)
        part = number_in(filled, PART) or 1
        shown, has_more = portion(answer.blocks, part - 1)
        with self.table.campaign.reading(actor) as context:
            document = drawn(shown, TableDoor(gm=viewer == GM, context=context))
        html = render(
            "report",
            form=form,
            document=document,
            part=part,
            before=address(name, {**filled, PART: part - 1}) if part > 1 else None,
            after=address(name, {**filled, PART: part + 1}) if has_more else None,
            as_csv=address(name, {**filled, "csv": "on"}) if has_csv else None,
            to_copy=messages(shown) if name in FOR_THE_PLAYERS else (),
        )
        return Reply(html)

    def change(self, viewer: Viewer, filled: Filled) -> Reply:
        def perform() -> Reply:
            request = request_from(one(filled, COMMAND), filled)
            request, actor = asked_for(request) if ASK in filled else request, self.table.actor(viewer)
            if viewer == GM and ANYWAY not in filled and (warned := self._warned(actor, request, filled)):
                return warned
            entries, report = self.table.campaign.perform(
                actor, request, after=number_in(filled, AFTER), stir=one(filled, STIR)
            )
            # A game in progress is on the felt already, and so are its moves.
            shown, has_more = portion(without(report.blocks, IN_PROGRESS, NEXT))
            to_undo = None
            # It is recorded, so nothing that goes wrong now may pass for a refusal.
            with suppress(LedgerError), self.table.campaign.reading(actor) as context:
                if len(entries) == 1 and _may_undo(context, entries[0]):
                    to_undo = entries[0].number
            has_ended = request.command == "session end"
            html = render(
                "receipt",
                document=drawn(
                    [*shown, *(["The record has the rest."] * has_more)], TableDoor(gm=viewer == GM)
                ),
                entry=to_undo,
                is_on_the_felt=any(each.name == request.command for each in game_openings()),
                recap=address("report recap", {"number": report.data["session"]}) if has_ended else None,
            )
            return Reply(html)

        try:
            return self.once(viewer, filled, perform)
        except StirWanted as wanted:
            return Reply(Markup('<div data-answer="stir" data-after="{}"></div>').format(wanted.after))
        except Missing as missing:
            if not missing.ask_the_table:
                raise
            with self.table.campaign.reading(self.table.actor(viewer)) as context:
                return Reply(picker(missing, _carried(filled), context))

    def _warned(self, actor: Actor, request: Request, filled: Filled) -> Reply | None:
        command = command_named(request.command)
        if command.forewarning is None:
            return None
        # If it cannot even be weighed, the command itself will say why.
        with suppress(LedgerError), self.table.campaign.reading(actor) as context:
            typed = [each for each in command.parameters if each.name in request.arguments]
            given = {each.name: each.read(context.view, request.arguments[each.name]) for each in typed}
            if blocks := command.forewarning(context.view, given).blocks:
                document, carried = drawn(blocks, TableDoor(gm=True)), [*_carried(filled), (ANYWAY, "yes")]
                return Reply(render("forewarning", document=document, carried=carried), 409, is_preview=True)
        return None

    def once(self, viewer: Viewer, filled: Filled, perform: Callable[[], Reply]) -> Reply:
        """A form that has been recorded is not recorded again."""
        if not 0 < len(one(filled, KEY)) <= LONGEST_KEY:
            raise BadInput("That form has no key of its own.", "Load the page again.")
        with self.table.lock:
            campaign = self.table.campaign
            key = f"{self.table.identity} {viewer.place} {one(filled, KEY)}"
            before, use, said = campaign.head(), self._keys.use_of(key), _digest(filled)
            if use and (earlier := self._earlier_answer(use, before, said)):
                return earlier
            self._keys.note(key, Use(before, False, said))
            try:
                answer = perform()
            except LedgerError:
                self._keys.forget(key)
                raise
            if (after := campaign.head()) == before or answer.is_preview:
                self._keys.forget(key)
            else:
                self._keys.note(key, Use(after, True, said))
        return answer

    def _earlier_answer(self, use: Use, now: Head, said: str) -> Reply | None:
        """None if the form recorded nothing, or a restored backup has taken that away."""
        with self.table.campaign.reading(Actor()) as context:
            if use.head.number > now.number or context.view.entry(use.head.number).head != use.head:
                return None
            if use.is_settled and use.said != said:
                was = Formatter.of(context.view).headline(context.view.entry(use.head.number).steps)
                raise KeySpent(
                    say(
                        "Before you changed it, this was recorded as entry {:entry}: {}", use.head.number, was
                    ),
                    "What it says now is not recorded. Send it again to record that too.",
                )
        if use.is_settled:
            told = drawn([f"That is recorded already, as entry {use.head.number}."])
            return Reply(render("receipt", document=told, entry=None))
        if use.head == now:
            return None
        raise KeySpent(
            "The table stopped during that tap, which may have been recorded. It was not recorded again.",
            "If the record lacks it, send it again.",
            entry=use.head.number + 1,
        )

    def close(self) -> None:
        self.file_commands.close()
        self._keys.close()


def _carried(filled: Filled) -> list[tuple[str, str]]:
    return [(name, value) for name, values in filled.items() for value in values if value]


def _without_blanks(filled: Filled) -> Filled:
    given = {name: [each for each in values if each.strip()] for name, values in filled.items()}
    return {name: values for name, values in given.items() if values}


def _digest(filled: Filled) -> str:
    """Of what the form says."""
    said = sorted(
        each for each in _without_blanks(filled).items() if each[0] not in (KEY, AFTER, ANYWAY, STIR)
    )
    return sha256(json.dumps(said).encode()).hexdigest()


def _found(form: Form, name: str, sought: str) -> Reply:
    """A field's choices that match what is typed into it. They come from the viewer's own form, so none is a secret."""
    field = next((each for each in (*form.fields, *form.more) if each.name == name), None)
    if not (field and field.search):
        raise BadInput("That field has no list to search.")
    found = field.search(sought) if sought else field.choices
    return Reply(render("found", field=field._replace(choices=found, values=())))


def _may_undo(context: Context, entry: Entry) -> bool:
    is_hidden = not context.gm and is_secret(context.view, entry)
    if is_hidden or objection_to(context.view, entry):
        return False
    return may_make(context, Move("undo", "", {"entry": str(entry.number)}))


class _RemedyDoor(TableDoor):
    def offer(self, suggestion: Suggestion) -> Offer | None:
        """Only the GM acts for the world."""
        return super().offer(suggestion) if self.gm or suggestion.arguments[:1] != (WORLD,) else None


def refused(error: LedgerError, viewer: Viewer | None, filled: Filled) -> Reply:
    """The rule, the entry in the way, and each remedy as a button. The GM may overrule from here, if that would work."""
    name = one(filled, COMMAND)
    may_overrule = (
        isinstance(error, Overrulable)
        and viewer == GM
        and KEY in filled
        and any(each.name == "overrule" for each in command_named(name).shared)
    )
    # The remedy of asking is a button that sends the same form, or else one that opens it.
    may_ask = viewer != GM and KEY in filled and line_to_ask(error) is not None
    error.hint = [each for each in error.advice if not is_to_ask(each)]
    has_form_to_ask = isinstance(error, NotAllowed) and KEY not in filled and name and has_asking_form(name)
    html = render(
        "refusal",
        asked=[*(each for each in _carried(filled) if each[0] != STIR), (ASK, "yes")] if may_ask else [],
        form_to_ask=address(name, {**filled, ASK: "yes"}) if has_form_to_ask else None,
        rule=error.rule,
        document=drawn(refusal(error).blocks, _RemedyDoor(gm=viewer == GM, refused=name)),
        carried=_carried(filled) if may_overrule else [],
        is_upload=may_overrule and handles_files(name),
        is_key_spent=isinstance(error, KeySpent),
    )
    return Reply(html, 403 if isinstance(error, NotAllowed) else 409 if isinstance(error, Refused) else 400)
