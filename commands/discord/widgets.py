"""The bot's plain values as discord.py's objects."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ui

from commands.discord.controls import (
    LONGEST_BUTTON,
    LONGEST_CHOICE,
    LONGEST_TITLE,
    LONGEST_WRITTEN,
    Choice,
    Dialog,
    Menu,
    Message,
    fitted,
)


def view_of(message: Message) -> ui.View:
    view = ui.View(timeout=None)
    for at, row in enumerate(message.rows):
        if isinstance(row, Menu):
            view.add_item(_select(row, at))
            continue
        for label, tap, is_likeliest in row:
            style = discord.ButtonStyle.primary if is_likeliest else discord.ButtonStyle.secondary
            view.add_item(
                ui.Button(style=style, label=fitted(label, LONGEST_BUTTON), custom_id=tap.id, row=at)
            )
    # discord.py would keep a live one for ever. Every tap is answered from its id alone.
    view.stop()
    return view


def _select(menu: Menu, row: int) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=fitted(label, LONGEST_CHOICE), value=value, description=fitted(note, LONGEST_CHOICE) or None
        )
        for label, value, note in menu.choices
    ]
    return ui.Select(
        custom_id=menu.tap.id,
        placeholder=fitted(menu.prompt, LONGEST_CHOICE),
        options=options,
        min_values=menu.least,
        max_values=menu.most,
        row=row,
    )


def modal_of(dialog: Dialog) -> ui.Modal:
    modal = ui.Modal(title=fitted(dialog.title, LONGEST_TITLE), custom_id=dialog.tap.id)
    for name, label, value, required, has_lines in dialog.boxes:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=name,
            # Part of a list of names would pass for the whole.
            default=value if 0 < len(value) <= LONGEST_WRITTEN // 2 else None,
            required=required,
            style=discord.TextStyle.paragraph if has_lines else discord.TextStyle.short,
        )
        modal.add_item(ui.Label(text=fitted(label, LONGEST_TITLE), component=box))
    modal.stop()
    return modal


def choices_of(choices: Sequence[Choice]) -> list[discord.app_commands.Choice[str]]:
    return [
        discord.app_commands.Choice(name=fitted(it.label, LONGEST_CHOICE), value=it.value) for it in choices
    ]
