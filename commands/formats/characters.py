"""Characters from a spreadsheet, one a row."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from commands.formats.amounts import Amounts
from commands.formats.documents import whole
from commands.formats.grid import Line, body, find_header, label, read_grid
from commands.formats.items import BLANKS, warn_of_coins
from commands.formats.money.columns import AMOUNT, BALANCE, Column, money_column
from commands.formats.own_columns import Own, OwnColumns
from commands.formats.source import Source, some
from ledger.cards.reading import TAROT_CARDS
from ledger.errors import BadInput, choose, did_you_mean
from ledger.folding import fold
from ledger.money.coins import Coinage
from ledger.world.characters import all_details, game_skills
from ledger.world.names import PEOPLE

OTHER_NAMES = {
    "name": ("character", "character name", "pc", "npc", "pc name", "npc name"),
    "kind": ("pc/npc", "type"),
    "party": (),
    "skills": (),
    "player": ("player name", "played by"),
    "about": ("description",),
    "heart": ("heart card",),
    "level": ("lvl", "character level"),
}
FIELDS = {name: name for name in all_details()} | {
    each: name for name, more in OTHER_NAMES.items() for each in (name, *more)
}
OWN_NAMES = ("character name", "pc name", "npc name", "character")
# These also stand for passive perception, spell points and the like.
DOUBTFUL_COINS = ("pp", "ep", "sp", "cp")
KINDS = {"pc": "pc", "npc": "npc", "player": "pc", "player character": "pc", "non-player character": "npc"}


class Character(NamedTuple):
    row: int
    name: str
    kind: str | None
    party: str
    skills: dict[str, int]
    details: dict[str, Any]
    purse: int
    own: Own


class Roster:
    """`skills` are the headers of further columns that hold a skill, and `skip` of those to leave out."""

    def __init__(
        self,
        source: Source,
        coinage: Coinage,
        skills: Sequence[str],
        skip: Sequence[str],
        decimal: str | None,
    ) -> None:
        lines = read_grid(source, _header_score)
        at = find_header(lines, _header_score) or 0
        header, lines = lines[at], lines[at:]
        self._fields = _field_columns(source, header, lines[1:])
        lines, names = body(source, lines, 0), [label(cell) for cell in header.cells]
        if missing := [each for each in (*skills, *skip) if label(each) not in names]:
            raise BadInput(
                f'{source.name} has no column "{missing[0]}".',
                f"It has {some(list(filter(None, header.cells)))}.",
            )
        wanted = {*game_skills(), *map(label, skills)}
        self._skills = {name: column for column, name in enumerate(names) if name in wanted}
        self._kind = KINDS.get(names[self._fields["name"]].split()[0])
        self._purse = _purse_columns(source, coinage, header)
        self._amounts = Amounts(
            source, coinage, (line.cell(each.at) for each in self._purse for line in lines), decimal
        )
        used = {*self._skills.values(), *self._fields.values(), *(column.at for column in self._purse)}
        lines = _without_remarks(source, lines)
        rest = {at: cell for at, cell in enumerate(header.cells) if cell and at not in used}
        skipped = set(map(label, skip))
        self.own = OwnColumns(
            source, {at: cell for at, cell in rest.items() if label(cell) not in skipped}, lines
        )
        self.unused = [cell for at, cell in rest.items() if at not in self.own.used]
        for name in rest.values():
            if label(name) not in skipped and (
                guess := did_you_mean(name, [*game_skills(), *all_details()], 0.8)
            ):
                source.warn(f'No game uses the column "{name}". {guess}')
        self.characters = self._characters(source, lines)
        warn_of_coins(source, coinage, [thing for each in self.characters for thing in each.own.gear])

    def _characters(self, source: Source, lines: Sequence[Line]) -> list[Character]:
        found: dict[str, Character] = {}
        for line in lines:
            with source.at(line.number):
                character = self._character(line)
                if (twin := found.setdefault(fold(character.name), character)) is not character:
                    raise BadInput(f"{character.name} is in row {twin.row} too.")
        if not found:
            raise BadInput(f"{source.name} has a header, but no rows under it.")
        return list(found.values())

    def _character(self, line: Line) -> Character:
        line = line._replace(cells=["" if cell in BLANKS else cell for cell in line.cells])
        cells = {field: line.cell(at) for field, at in self._fields.items() if line.cell(at)}
        if "name" not in cells:
            raise BadInput("It has no name.")
        tiers = {name: whole(line.cell(at), name) for name, at in self._skills.items() if line.cell(at)}
        for pair in filter(str.strip, re.split("[,;|\n]", cells.get("skills", ""))):
            if not (match := re.fullmatch(r"(.+?)\s*[=:( ]\s*([+-]?[0-9]{1,9})\)?", pair.strip())):
                raise BadInput(
                    f'"{pair.strip()}" is not a skill and its tier.', 'Write them like "orator=2, grokist=1".'
                )
            tiers[fold(match[1])] = int(match[2])
        purse = sum(self._amounts.read(line.cell(column.at), column.coin) for column in self._purse)
        if purse < 0:
            raise BadInput(
                "A purse cannot start below zero.", "Leave it empty, and record the debt with `campaign pay`."
            )
        kind = self._kind
        if typed := cells.get("kind"):
            kind = KINDS.get(fold(typed).strip(".")) or choose(typed, PEOPLE, "kind of character")
        details = {name: _detail(name, cells[name]) for name in all_details() if name in cells}
        return Character(
            line.number,
            " ".join(cells["name"].split()),
            kind,
            cells.get("party", ""),
            tiers,
            details,
            purse,
            self.own.read(line),
        )


def _without_remarks(source: Source, lines: Sequence[Line]) -> list[Line]:
    kept = []
    for line in lines:
        first = next(filter(None, line.cells))
        total = label(first) in ("total", "totals") or (label(first) == "sum" and line is lines[-1])
        if total or re.match("#(?![0-9])", line.cells[0]):
            source.warn(f'Row {line.number} ("{first}") is not a character, and was left out.')
        else:
            kept.append(line)
    return kept


def _header_score(line: Line) -> int:
    return len({FIELDS[name] for name in map(label, line.cells) if name in FIELDS})


def _field_columns(source: Source, header: Line, lines: Sequence[Line]) -> dict[str, int]:
    names = [label(cell) for cell in header.cells]
    # "Type" may as well be a kind of creature.
    if "type" in names and not any(fold(line.cell(names.index("type"))) in KINDS for line in lines):
        names[names.index("type")] = ""
    fields = {FIELDS[name]: names.index(name) for name in reversed(names) if name in FIELDS}
    if "name" not in fields:
        raise BadInput(
            f'{source.name} has no column headed "name".', "Add a header such as name,player,level,purse."
        )
    # Beside "Character", a plain "Name" is the player's.
    if "name" in names and (own := [names.index(each) for each in OWN_NAMES if each in names]):
        source.warn(f'The characters are named by "{header.cell(own[0])}", and not by "Name".')
        return {"player": names.index("name"), **fields, "name": own[0]}
    return fields


def _purse_columns(source: Source, coinage: Coinage, header: Line) -> list[Column]:
    found = (
        money_column(coinage, at, re.sub("(?i)purse", "money", cell)) for at, cell in enumerate(header.cells)
    )
    columns = [each for each in found if each and each.role in (AMOUNT, BALANCE) and not each.is_price]
    columns = [each for each in columns if each.role == AMOUNT] or columns
    places = {column.at for column in columns}
    for column in list(columns):
        name, alone = label(column.name), not places & {column.at - 1, column.at + 1}
        doubtful = name in DOUBTFUL_COINS and name != coinage.shown[0]
        if doubtful and alone and (name == "pp" or len(places) > 1):
            columns.remove(column)
            source.warn(f'"{column.name}" is not beside other coins, so it is not taken for money.')
    coins = [column.coin for column in columns]
    if len(columns) > 1 and (None in coins or len(set(coins)) < len(coins)):
        names = some([f'"{header.cells[column.at]}"' for column in columns])
        raise BadInput(
            f"In {source.name}, {names} may hold the same money.", "Rename or remove all but the purse."
        )
    return columns


def _detail(name: str, cell: str) -> Any:
    allowed = all_details()[name].choices
    if isinstance(allowed, range):
        number = whole(cell, name)
        if number not in allowed:
            raise BadInput(f"The {name} must be from {allowed[0]} to {allowed[-1]}, not {number}.")
        return number
    if name == "heart":
        return TAROT_CARDS.card(cell)
    if name == "alignment":
        # Of "Chaotic Good" or "CG", only the side of law and chaos matters to a game here.
        word = re.split("[ -]", fold(cell).removeprefix("true "))[0]
        word = {"tn": "n"}.get(word, word[0] if re.fullmatch("[lnc][gne]", word) else word)
        return choose(word, allowed or (), name)
    return cell
