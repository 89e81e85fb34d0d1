"""Forms that are cut to fit: the common ones, a player's own, and those that depend on what they are about."""

from collections.abc import Callable

from commands.service.actors import Seat
from commands.service.arguments import entry_number, names_of
from commands.service.catalogue import command_named
from commands.service.choices import listing_for, listing_of
from commands.service.context import Context
from commands.service.filling import EITHER, as_texts, label_for
from commands.service.house_rules.moves import cards_held
from commands.service.house_rules.taking import slot_of
from commands.service.notebook import Notebook
from commands.service.suggestions import arguments_of
from commands.web.forms import Field, Filled, Form, form_for, one, with_listing
from commands.web.numbered import entry_told, with_number_told
from commands.web.openings import game_openings
from commands.web.shortcuts import FOR_PLAYERS, FOR_THE_GM, NOTE, ROLL, SPEND, UNFOLDED, Shortcut
from commands.web.sifting import sifted, with_the_only_one
from ledger.amending.actions import AMOUNT, COUNT, amendable, quantities
from ledger.counters.counter import CHARACTER, PARTY, Counter
from ledger.engine.view import View
from ledger.history.undo import is_secret
from ledger.items.item import ITEM, Singled, carried_by, owner_of
from ledger.journal.entry import Entry
from ledger.rules.book import NAMED, NUMBER, FileMove, Taken, file_moves
from ledger.world.names import WORLD, Named, in_use, name_of
from ledger.world.notes import tellings
from ledger.world.wording import Wording
from projections.documents.templates import say

USUAL_DICE = ("d20", "d4", "d6", "d8", "d10", "d12", "d100", "2d6", "3d6")
# The parameters that say who acts, which for a player must be their own PC.
ACTING = ("by", "holder", "origin", "payer", "pc", "pcs")
_SHORTCUTS = {each.command: each for each in (*FOR_THE_GM, *FOR_PLAYERS)}


def tailored_form(context: Context, name: str, filled: Filled) -> Form:
    """The command's form. Nothing is chosen in it that could be the wrong choice."""
    if name in _SHORTCUTS:
        form = _common_form(context, _SHORTCUTS[name], filled)
    elif name in _ABOUT_SOMETHING:
        form = _ABOUT_SOMETHING[name](context, filled)
    elif any(each.name == name for each in game_openings()):
        form = _opening_form(context, name, filled)
    else:
        form = form_for(context, name, filled, shown=UNFOLDED.get(name, ()))
    if not form.is_change:
        return form

    chosen = {each.name: each.values for each in form.fields}

    def fitted(field: Field) -> Field:
        field = with_number_told(context, form.command, _with_entry_told(context, field))
        field = sifted(context, form.command, field, chosen)
        field = _narrowed(context.view, context.seat, name, field) if context.seat else field
        return with_the_only_one(form.command, field, for_a_player=context.seat is not None)

    return form._replace(fields=list(map(fitted, form.fields)), more=list(map(fitted, form.more)))


def _narrowed(view: View, seat: Seat, command: str, field: Field) -> Field:
    """Without the names and things that are other people's, which would only be refused."""
    if field.name in ACTING or (command, field.name) == ("levels spend", "name"):
        kind = next(
            each for each in command_named(command).parameters if each.name == field.name
        ).declared.type
        if kind and "pc" in kind.named:
            # A retired PC's purse and things are still their player's.
            pcs = [it for it in view.load_each(Named, seat.pcs) if not it.retired or WORLD in kind.named]
            return with_listing(field, listing_of([each.name for each in pcs]), closed=True)
    if command in ("item give", "item use") and field.name == "name":
        held = view.load_each(Named, (each.item for pc in seat.pcs for each in carried_by(view, pc)))
        return with_listing(field, listing_of([each.name for each in held]), closed=True)
    return field


def _with_entry_told(context: Context, field: Field) -> Field:
    """A form that was opened for one entry says what that entry is."""
    if field.name not in ("entry", "--corrects") or not field.values:
        return field
    number = entry_number(context.view, field.values[-1])
    kind = "fixed" if field.name == "entry" else field.kind
    return field._replace(kind=kind, values=[str(number)], help=entry_told(context, number))


def _opening_form(context: Context, name: str, filled: Filled) -> Form:
    """Until the game can begin, it is the form for what is missing."""
    command = command_named(name)
    if command.needs_first and not context.seat and (first := command.needs_first(context.view)):
        form = form_for(
            context, first.command, {key: as_texts(each) for key, each in arguments_of(first).items()}
        )
        return form._replace(help=say("This must come first. {}", form.help))
    return form_for(context, name, filled, shown=[each.name for each in command.parameters])._replace(
        verb="Begin"
    )


def _common_form(context: Context, shortcut: Shortcut, filled: Filled) -> Form:
    name = shortcut.command
    if name == "counter add":
        counters = [each.name for each in in_use(context.view, "counter")]
        if not counters:
            form = form_for(context, "counter new", {"name": ["XP"]})
            return form._replace(title="Start keeping XP", verb="Keep it")
        filled = {"name": [each for each in counters if each.upper() == "XP"], **filled}
    shown = [*shortcut.shown, *([shortcut.own] if context.seat and shortcut.own else ())]
    form = form_for(context, name, filled, shown=shown)
    fields = [found for each in form.fields if (found := _tailored(context, shortcut, each))]
    # A tap on a die sends the form, so everything else comes first.
    fields.sort(key=lambda field: field.kind == "dice")
    return form._replace(title=shortcut.label, fields=fields, verb=shortcut.verb or shortcut.label)


def _tailored(context: Context, shortcut: Shortcut, field: Field) -> Field | None:
    if shortcut is ROLL and field.name == "notation":
        return field._replace(choices=USUAL_DICE, kind="dice")
    if shortcut is NOTE and field.required:
        return field._replace(kind="lines")
    if field.name == "whose":
        field = field._replace(label="Whose", help="If none is chosen, each PC who is present.")
    found = _players_own(context, context.seat, shortcut, field) if context.seat else field
    if found and shortcut is SPEND and found.required and len(found.choices) == 1 and not found.values:
        return found._replace(values=found.choices)
    return found


def _players_own(context: Context, seat: Seat, shortcut: Shortcut, field: Field) -> Field | None:
    """A player's PC is filled in only if they have just one in play."""
    view = context.view
    playing = [each.name for each in view.load_each(Named, seat.pcs) if not each.retired]
    if field.name == shortcut.own:
        if not (playing or field.required):
            return None
        return field._replace(values=field.values or (playing if len(playing) == 1 else ()))
    if shortcut is SPEND and field.name == "whose":
        counted = (each.key for each in view.all(Singled))
        things = [name_of(view, item) for item in counted if owner_of(view, item) in seat.pcs]
        if len(playing) < 2 and not (field.values or things):
            return None
        field = field._replace(help="Leave it out for a counter of the party's.", many=len(field.values) > 1)
        return with_listing(field, listing_of([*playing, *things]), closed=True)
    if shortcut is SPEND and field.name == "name":
        counters = (each for each in in_use(view, "counter") if not context.is_locked(each.key))
        own = [
            each.name for each in counters if view.load(Counter, each.key).scope in (CHARACTER, PARTY, ITEM)
        ]
        return with_listing(field, listing_of(own), closed=True)
    return field


def _note_as_it_stands(context: Context, entry: Entry) -> Wording | None:
    """So that a long one need not be typed again."""
    view = context.view
    if context.seat or len(tellings(view, entry.number)) > 1 or (is_secret(view, entry) and not context.gm):
        return None
    note = Notebook(context).standing(entry.number)
    return note.wording if note and not note.redacted else None


def _amend_form(context: Context, filled: Filled) -> Form:
    """Only what that entry has."""
    typed = one(filled, "entry")
    if not typed:
        return form_for(context, "amend", filled, shown=UNFOLDED["amend"])
    entry = context.view.entry(entry_number(context.view, typed))
    names = amendable(context.view, entry)
    if now := _note_as_it_stands(context, entry):
        names, filled = ["text", "title"], {"text": [now.text], "title": [now.title], **filled}
    lacking = {"amount", "count", "purpose", "text", "title", *([] if "amount" in names else ["owe"])} - set(
        names
    )
    if all(len(quantities(entry.steps, name)) < 2 for name in (AMOUNT, COUNT)):
        lacking.add("which")
    form = form_for(context, "amend", filled, shown=[*names, "why"])
    return form._replace(
        fields=[each for each in form.fields if each.name not in lacking],
        more=[each for each in form.more if each.name not in lacking],
    )


def _ruling_form(context: Context, filled: Filled) -> Form:
    form, ways = form_for(context, "dispute rule", filled), ("uphold", "overturn")
    chosen = [each for each in ways if filled.get(each)] or filled.get(EITHER, ())
    captions = {each: label_for(each) for each in ways}
    meaning = "Uphold sides with the entry, which stands. Overturn sides with the player, and lists how to put it right."
    either = Field(EITHER, "Ruling", "text", meaning, chosen[:1], True, ways, typed=False, captions=captions)
    first, *rest = (each for each in form.fields if each.name not in ways)
    return form._replace(
        fields=[first, either, *rest], more=[each for each in form.more if each.name not in ways]
    )


def _move_form(context: Context, filled: Filled) -> Form:
    """A rule file's move is chosen first, since the fields are those that it takes."""
    moves = {it.name: it for it in file_moves(context.view).values() if it.for_players or not context.seat}
    form = form_for(context, "do", filled)
    move = moves.get(one(filled, "move"))
    if move is None:
        chooser = with_listing(form.fields[0], listing_of(list(moves)), closed=True)
        return form._replace(fields=[chooser], more=[], is_change=False, verb="Next")
    taken = [_taken_field(context, move, each, filled) for each in move.takes]
    return form._replace(
        title=label_for(move.name),
        help=move.about,
        fields=[Field("move", "Move", "fixed", values=[move.name]), *taken],
        verb="Play",
    )


def _taken_field(context: Context, move: FileMove, taken: Taken, filled: Filled) -> Field:
    slot = slot_of(move, taken)
    kind = "lines" if taken.several else "number" if taken.kind == NUMBER else "text"
    field = Field(slot, label_for(taken.name), kind, "", filled.get(slot, ()), True, many=taken.several)
    own = context.seat.pcs if context.seat else ()
    if own and taken == move.mover:
        playing = [each.name for each in context.view.load_each(Named, own) if not each.retired]
        return with_listing(field, listing_of(playing), closed=True)
    if taken.kind in NAMED:
        listing = listing_for(context, names_of(*NAMED[taken.kind]), retired=False)
        return with_listing(field, listing, closed=True)
    held = [card for pc in own for card in cards_held(context, move, taken, name_of(context.view, pc)) or ()]
    return with_listing(field, listing_of(taken.words or held), closed=True)


_ABOUT_SOMETHING: dict[str, Callable[[Context, Filled], Form]] = {
    "amend": _amend_form,
    "dispute rule": _ruling_form,
    "do": _move_form,
}
