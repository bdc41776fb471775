"""Which of a character's skills are at risk, and in what order they would be lost."""

import re
from collections import Counter
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from skillkeeper.games.gurps.rules.names import listed_key, skill_key, spellings
from skillkeeper.games.gurps.rules.records import GurpsCharacter, Occupation, Profile, Settings
from skillkeeper.games.gurps.rules.rituals import ritual_bases
from skillkeeper.games.gurps.rules.sheet import GROUPS, Coverage, Group, GurpsSheet, GurpsSkill
from skillkeeper.games.gurps.rules.target import Cover

Status = Literal[
    "at_risk",
    "used",
    "occupation",
    "practised",
    "job",
    "studied",
    "exempt",
    "spell",
    "language",
    "untrained",
    "unreadable",
]
_LANGUAGE = re.compile(r"language ?[:(]")


@dataclass(frozen=True)
class Risk:
    status: Mapping[str, Status]  # By skill id.
    uses: Mapping[str, int]
    groups: Mapping[Group, Sequence[GurpsSkill]]  # Only those with a skill at risk, each in its order of loss.

    @property
    def count(self) -> int:
        return sum(map(len, self.groups.values()))

    def after(self, uses: Mapping[str, int], character: GurpsCharacter) -> "Risk":
        """The same with these numbers of uses, by skill id. Every skill that it has as used must be among them."""
        uses = _with_ritual_bases(uses, character)
        if uses.keys() == self.uses.keys():
            return Risk(self.status, uses, self.groups)
        status = {skill_id: "used" if skill_id in uses else status for skill_id, status in self.status.items()}
        groups = {group: [skill for skill in skills if skill.id not in uses] for group, skills in self.groups.items()}
        return Risk(status, uses, {group: skills for group, skills in groups.items() if skills})


def assess(
    character: GurpsCharacter,
    settings: Settings,
    practised: Container[str] = (),
    *,
    by_job: Container[str] = (),
    studied: Container[str] = (),
) -> Risk:
    """The last three are the ids of the skills that one downtime protects."""
    sheet, profile = character.sheet, character.profile
    exempt = sheet.ids(profile.exempt)
    occupation = sheet.ids(profile.occupation_skills) | listed_for_occupation(sheet, profile.occupation, settings)

    def status_of(skill: GurpsSkill) -> Status:
        reasons: tuple[tuple[bool, Status], ...] = (
            (skill.id in exempt, "exempt"),
            (skill.id in occupation, "occupation"),
            (skill.kind == "spell" and not settings.spells_at_risk, "spell"),
            (_LANGUAGE.match(skill_key(skill.name)) is not None, "language"),
            (skill.gap is not None, "unreadable"),
            (skill.points <= 0 or skill.level is None, "untrained"),
            (skill.id in practised, "practised"),
            (skill.id in by_job, "job"),
            (skill.id in studied, "studied"),
        )
        return next((status for applies, status in reasons if applies), "at_risk")

    status = {skill.id: status_of(skill) for skill in sheet.skills}
    ranked = sorted((skill for skill in sheet.skills if status[skill.id] == "at_risk"), key=order_of_loss)
    groups = {group: [skill for skill in ranked if skill.group == group] for group in GROUPS}
    uses = Counter(skill.id for use in character.uses if (skill := sheet.find(use.skill)))
    return Risk(status, {}, {group: skills for group, skills in groups.items() if skills}).after(uses, character)


def _with_ritual_bases(rolled: Mapping[str, int], character: GurpsCharacter) -> dict[str, int]:
    sheet, uses = character.sheet, dict(rolled)
    for spell in sheet.rituals:
        if spell.id in uses:
            bases = sheet.trained_behind(ritual_bases(spell, character))
            uses |= {skill.id: uses.get(skill.id, 0) + uses[spell.id] for skill in bases}
    return uses


def order_of_loss(skill: GurpsSkill) -> tuple[int, int, str, str]:
    return -((skill.level or 0) + skill.load), -skill.points, skill_key(skill.name), skill.id


def listed_for_occupation(sheet: GurpsSheet, occupation: int | None, settings: Settings) -> set[str]:
    listed = {listed_key(name) for job in settings.occupations if job.id == occupation for name in job.skills}
    return {skill.id for skill in sheet.skills if not listed.isdisjoint(spellings(skill.name))} if listed else set()


def unmatched(occupation: Occupation, party: Sequence[GurpsCharacter]) -> list[str]:
    """The names in its list that are no skill of anyone's, and so may be misspelt."""
    known = {spelling for character in party for skill in character.sheet.skills for spelling in spellings(skill.name)}
    return [name for name in occupation.skills if listed_key(name) not in known]


def coverage_in_force(sheet: GurpsSheet, profile: Profile) -> list[Coverage]:
    return list({advantage.key: advantage for advantage in (*sheet.coverage, *profile.coverage)}.values())


def cover_of(character: GurpsCharacter) -> Cover:
    talent: Counter[str] = Counter()
    training: dict[str, str] = {}
    for advantage in coverage_in_force(character.sheet, character.profile):
        for skill_id in character.sheet.ids(advantage.skills) if advantage.level else ():
            if advantage.kind == "talent":
                talent[skill_id] += advantage.level
            else:
                training.setdefault(skill_id, advantage.key)
    return Cover(character.profile.memory or character.sheet.memory, talent, training)
