"""The skill list as a CSV file, out and in."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, zip_longest

from skillkeeper.core.errors import Refusal, Unreadable
from skillkeeper.core.names import name_key, tidy
from skillkeeper.core.spreadsheet import unguarded, write_csv
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.records import KINDS, MOST_SKILLS, ListedSkill, Settings, id_for
from skillkeeper.games.forge.rules.skill_list import text_readers

# For each field, the heading that is written, then the others that are understood.
HEADINGS = {
    "name": ("Name", "Skill", "Skill name"),
    "kind": ("Kind", "Type", "Category", "Skill type"),
    "slots": ("Slots", "Slot", "Slot cost", "Skill slots", "Cost"),
    "base_formula": ("Base formula", "Base", "Formula", "Skill base"),
    "max_level_formula": ("Maximum level", "Max level", "Max", "Maximum level formula", "Max level formula"),
    "bonus_per_level": ("Bonus per level", "Bonus amount", "Bonus", "Per level"),
    "bonus_label": ("Bonus label", "Bonus name", "Bonus to"),
    "bonus_to_chance": ("Adds to chance", "Bonus to chance"),
    "declared": ("Success", "Roll", "Rolled"),
    "description": ("Description", "Skill description", "Desc"),
}
_KINDS = {kind: kind for kind in KINDS} | {"levelled": "leveled", "percent": "percentage", "percentile": "percentage"}
_YES_OR_NO = {"yes": True, "no": False, "true": True, "false": False, "y": True, "n": False, "1": True, "0": False}
_DECLARED = {"d100": False, "declared": True, "1d100": False, "rolled": False, "declare": True}
_HEADER_WITHIN = 50  # Rows.


@dataclass(frozen=True)
class Imported:
    skills: Sequence[ListedSkill]
    ignored_columns: Sequence[str]
    emptied: Sequence[ListedSkill]  # Those that would be otherwise, if empty cells cleared what is there.


def write_skills(skills: Sequence[ListedSkill]) -> bytes:
    def row(listed: ListedSkill) -> list[object]:
        cells = listed.model_dump() | {
            "bonus_per_level": f"{listed.bonus_per_level:g}",
            "bonus_to_chance": "yes" if listed.bonus_to_chance else "no",
            "declared": "declared" if listed.declared else "d100",
        }
        return [cells[field] for field in HEADINGS]

    return write_csv([[headings[0] for headings in HEADINGS.values()], *map(row, skills)])


def read_skills(content: bytes, settings: Settings) -> Imported:
    """A skill whose name is on the list already keeps its id, and its values wherever the file gives none.

    Raises `Unreadable`, naming the row and the cause.
    """
    _check_encoding(content)
    header, rows = _find_header(content)
    fields = [_FIELDS.get(_plain(heading)) for heading in header]
    readers = text_readers(settings) | {
        "kind": partial(_one_of, _KINDS, len(KINDS), None),
        "bonus_to_chance": partial(_one_of, _YES_OR_NO, 2, False),
        "declared": partial(_one_of, _DECLARED, 2, False),
    }
    listed = {name_key(skill.name): skill for skill in settings.skills}
    ids = {skill.id for skill in settings.skills}
    skills: list[ListedSkill] = []
    emptied: list[ListedSkill] = []
    row_of: dict[str, int] = {}
    for number, cells in rows:
        if not any(cells) or cells == header:
            continue
        values, blanks = _read_row(number, cells, header, fields, readers)
        name = str(values["name"])
        key = name_key(name)
        if key in row_of:
            raise Unreadable(say("forge.csv.twice", row=number, name=name, first=row_of[key]))
        if len(skills) == MOST_SKILLS:
            raise Unreadable(say("forge.skills.tooMany", most=MOST_SKILLS))
        row_of[key] = number
        if key in listed:
            skills.append(ListedSkill.model_validate(listed[key].model_dump() | values))
            if (cleared := ListedSkill.model_validate(skills[-1].model_dump() | blanks)) != skills[-1]:
                emptied.append(cleared)
        else:
            values |= blanks
            values.setdefault("bonus_to_chance", _plain(str(values.get("bonus_label", ""))) in _CHANCE_LABELS)
            skills.append(ListedSkill.model_validate(values | {"id": id_for(key, ids)}))
            ids.add(skills[-1].id)
    if not skills:
        raise Unreadable(say("forge.csv.noSkills"))
    ignored = [heading for heading, field in zip(header, fields, strict=True) if heading and not field]
    return Imported(skills, ignored, emptied)


def _read_row(
    number: int,
    cells: Sequence[str],
    header: Sequence[str],
    fields: Sequence[str | None],
    readers: Mapping[str, Callable[[str], object]],
) -> tuple[dict[str, object], dict[str, object]]:
    """By field, the values of the cells that hold something, and what the empty ones stand for."""
    # Even an empty one: it is all that shows where an unquoted decimal comma has pushed the cells along.
    if len(cells) > len(header):
        raise Unreadable(say("forge.csv.extraCells", row=number))
    values: dict[str, object] = {}
    blanks: dict[str, object] = {}
    for (heading, cell), field in zip(zip_longest(header, cells, fillvalue=""), fields, strict=False):
        if field:
            typed = "" if cell in ("-", "–", "—") and field not in _OWN_TEXT else cell
            try:
                (values if typed else blanks)[field] = readers[field](typed)
            except Refusal as refusal:
                raise Unreadable(say("forge.csv.cell", row=number, column=heading, cause=refusal.text)) from None
    return values, blanks


def _check_encoding(content: bytes) -> None:
    """Here and in `_rows`, a line at a time: no other thread would run while a large file was decoded whole."""
    for number, line in enumerate(io.BytesIO(content), 1):
        try:
            line.decode()
        except UnicodeDecodeError:
            raise Unreadable(say("forge.csv.encoding", row=number)) from None


def _find_header(content: bytes) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The headings, and the rows below them. The separator is the one under which some row has both needed headings."""
    for separator in ",;\t|":
        rows = _rows(content, separator)
        try:
            header = next((row for row in islice(rows, _HEADER_WITHIN) if {"name", "kind"} <= _fields_in(row[1])), None)
        except Unreadable:
            continue
        if header:
            number, headings = header
            named = [heading for heading in headings if _plain(heading) in _FIELDS]
            for index, heading in enumerate(named):
                if _fields_in([heading]) <= _fields_in(named[:index]):
                    raise Unreadable(say("forge.csv.columnTwice", row=number, column=heading))
            return headings, rows
    raise Unreadable(say("forge.csv.noHeader"))


def _rows(content: bytes, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Numbered as a spreadsheet shows them."""
    lines = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", newline="")
    # Strict, because a quote that is never closed would otherwise swallow the rows below it without a word.
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [tidy(unguarded(cell)) for cell in cells]
    except csv.Error:
        raise Unreadable(say("forge.csv.quotes", row=number + 1)) from None


def _one_of(words: Mapping[str, object], shown: int, blank: object, typed: str) -> object:
    """The first `shown` of the words are the usual ones. With `blank` None the cell may not be empty."""
    value = words.get(_plain(typed)) if typed else blank
    if value is None:
        raise Refusal(say("forge.csv.word", typed=typed[:40], words=list(words)[:shown]))
    return value


def _plain(text: str) -> str:
    return re.sub(r"[\W_]", "", text.casefold())


def _fields_in(headings: Sequence[str]) -> set[str | None]:
    return {_FIELDS.get(_plain(heading)) for heading in headings}


_FIELDS = {_plain(heading): field for field, headings in HEADINGS.items() for heading in headings}
_OWN_TEXT = ("name", "bonus_label")
_CHANCE_LABELS = ("chance", "tochance", "success", "tosuccess", "chanceofsuccess", "successchance")
