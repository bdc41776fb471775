"""The stored form of the sheet. Its keys are ids, since Foundry would split a name at every dot.

flags.skillkeeper.forge.scores.<characteristic id>    7.1
flags.skillkeeper.forge.skills.<skill id>             {name, kind, level, base}
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, fields
from fractions import Fraction
from functools import partial

from skillkeeper.core.documents import Document, dig
from skillkeeper.core.errors import Refusal, Unreadable
from skillkeeper.core.numbers import read_number
from skillkeeper.core.sheet_update import SheetUpdate
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.growth import HIGHEST_LEVEL, TOP_BASE
from skillkeeper.games.forge.rules.records import KINDS, MOST_SKILLS, NAME_CHARACTERS, read_score
from skillkeeper.games.forge.rules.sheet import Change, Learned, ScoreChange, SkillChange

SHEET = "flags.skillkeeper.forge"
_ID = re.compile(r"[A-Za-z0-9]{1,40}")
_read_level = partial(read_number, low=1, high=HIGHEST_LEVEL)
_read_base = partial(read_number, low=0, high=TOP_BASE)


def path_of(entry: tuple[str, ...]) -> str:
    return ".".join((SHEET, *entry))


def read_scores(actor: Document) -> dict[str, Fraction]:
    return {key: _figure(read_score, score, "scores", key) for key, score in _entries(actor, "scores").items()}


def read_skills(actor: Document) -> dict[str, Learned]:
    skills = {}
    for key, stored in _entries(actor, "skills").items():
        if not isinstance(stored, dict):
            raise _damaged("skills", key)
        name, kind, level, base = (stored.get(field.name) for field in fields(Learned))
        if name is kind is level is base is None:
            continue  # Removed, or its learning was undone: an update empties fields, and never deletes them.
        if not isinstance(name, str) or not 0 < len(name) <= NAME_CHARACTERS:
            raise _damaged("skills", key, "name")
        if kind not in KINDS:
            raise _damaged("skills", key, "kind")
        skills[key] = Learned(
            name,
            kind,
            1 if level is None else int(_figure(_read_level, level, "skills", key, "level")),
            None if base is None else int(_figure(_read_base, base, "skills", key, "base")),
        )
    if len(skills) > MOST_SKILLS:
        raise Unreadable(say("forge.skills.tooMany", most=MOST_SKILLS))
    return skills


def updates(actor: Document, changes: Sequence[Change]) -> list[SheetUpdate]:
    skills = [_skill_update(actor, change) for change in changes if isinstance(change, SkillChange)]
    scores = [change for change in changes if isinstance(change, ScoreChange)]
    return [_scores_update(actor, scores), *skills] if scores else skills


def _skill_update(actor: Document, change: SkillChange) -> SheetUpdate:
    after = asdict(change.learned) if change.learned else {field.name: None for field in fields(Learned)}
    entry = ("skills", change.skill)
    return SheetUpdate(entry=entry, label=change.label, before=_stored(actor, entry, after), after=after)


def _scores_update(actor: Document, changes: Sequence[ScoreChange]) -> SheetUpdate:
    after = {change.characteristic: None if change.score is None else float(change.score) for change in changes}
    entry = ("scores",)
    label = say("forge.characteristics.title")
    return SheetUpdate(entry=entry, label=label, before=_stored(actor, entry, after), after=after)


def _stored(actor: Document, entry: tuple[str, ...], after: Document) -> Document:
    stored = dig(actor, path_of(entry))
    return {field: dig(stored, field) for field in after}


def _entries(actor: Document, part: str) -> Document:
    stored = dig(actor, path_of((part,)))
    if stored is None:
        return {}
    if not isinstance(stored, dict) or not all(isinstance(key, str) and _ID.fullmatch(key) for key in stored):
        raise _damaged(part)
    return {key: value for key, value in stored.items() if value is not None}


def _figure(read: Callable[[object], Fraction], stored: object, *place: str) -> Fraction:
    try:
        return read(stored)
    except Refusal as refusal:
        raise Unreadable(say("form.error", label=path_of(place), cause=refusal.text)) from None


def _damaged(*place: str) -> Unreadable:
    return Unreadable(say("forge.damaged.sheet", field=path_of(place)))
