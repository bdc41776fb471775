"""What the three kinds of step share: new points for one character, with all that follows from them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from skillkeeper.core.frozen import replace
from skillkeeper.core.steps import CharacterResult, HistoryEntry, KeptAnswer
from skillkeeper.core.text import say
from skillkeeper.games.gurps.rules.followers import leads_after
from skillkeeper.games.gurps.rules.guesses import Knowledge, LinkGuess
from skillkeeper.games.gurps.rules.levels import Calculation
from skillkeeper.games.gurps.rules.names import Finder
from skillkeeper.games.gurps.rules.outside_changes import as_accepted, miscount_without
from skillkeeper.games.gurps.rules.point_history import Move, PointHistory, unmoved, with_changes, with_snapshot
from skillkeeper.games.gurps.rules.records import (
    Allowance,
    Balance,
    GurpsCharacter,
    PointChanges,
    Profile,
    SetLevel,
    Snapshots,
)
from skillkeeper.games.gurps.rules.set_levels import extras_after
from skillkeeper.games.gurps.rules.sheet import GurpsSkill
from skillkeeper.games.gurps.rules.sheet_changes import (
    Change,
    SkillChange,
    TotalsChange,
    WeaponChange,
    bonuses_to_keep,
    changed_entries,
    outdated_guesses,
    skill_change,
    totals_change,
)
from skillkeeper.games.gurps.rules.study import hours_kept, with_hours_kept
from skillkeeper.games.gurps.rules.wording import hours_figure, level_text, new_level_text


@dataclass(frozen=True)
class Changes:
    known: Knowledge
    after: Calculation
    skills: Sequence[GurpsSkill]  # Those that the step is about. Others may follow them.
    paid: bool = False  # Whether the points come out of the unspent ones.
    hours: Mapping[str, Fraction] = field(default_factory=dict)  # By skill id, the hours of study to keep from now on.

    @property
    def character(self) -> GurpsCharacter:
        return self.known.character

    @cached_property
    def all(self) -> list[Change]:
        entries = changed_entries(self.known, self.after, [*outdated_guesses(self.known), *self.known.corrected])
        skills = [change for change in entries if isinstance(change, SkillChange)]
        shift = 0 if self.paid else sum(change.points - change.skill.points for change in skills)
        totals = totals_change(skills, self.character.sheet, shift)
        return [*entries, *([totals] if totals.shifts else [])]

    def of(self, skill: GurpsSkill) -> SkillChange:
        return self._by_skill.get(skill.id) or skill_change(skill, self.known, self.after)

    def following(self) -> list[Change]:
        """All but the changes to the skills that the step is about."""
        own = {skill.id for skill in self.skills}
        return [change for change in self.all if not (isinstance(change, SkillChange) and change.skill.id in own)]

    def hours_moved(self) -> Iterator[HistoryEntry]:
        kept = hours_kept(self.character) if self.hours else {}
        for skill, after in self.hours.items():
            if after != (before := kept.get(skill, Fraction())):
                label = say("gurps.study.hoursOf", skill=self.character.sheet.by_id[skill].name)
                yield HistoryEntry(label=label, before=str(hours_figure(before)), after=str(hours_figure(after)))

    def result(self, allowances: Sequence[Allowance]) -> CharacterResult[Change]:
        links, counted = list(self._links_to_keep()), self.character.sheet.counted
        if counted is not None:
            counted += sum(change.points - change.skill.points for change in self._by_skill.values())
        return CharacterResult(
            self.character.id,
            Balance(
                allowances=tuple(held for held in allowances if held.points),
                edits=self._edits,
                counted=counted,
                set_levels=tuple(self._set_levels()),
                study=with_hours_kept(self.character, self.hours),
            ),
            self.all,
            [*map(_history_entry, self._by_skill.values()), *self.hours_moved()],
            replace(self._profile(links), miscount=miscount_without(self.character, [])),
            [KeptAnswer(guess.link, guess.label, guess.skill.ref if guess.skill else None) for guess in links],
        )

    @cached_property
    def _by_skill(self) -> dict[str, SkillChange]:
        return {change.skill.id: change for change in self.all if isinstance(change, SkillChange)}

    @cached_property
    def _accepted(self) -> GurpsCharacter:
        return as_accepted(self.character)

    @cached_property
    def _edits(self) -> tuple[PointChanges, ...]:
        moves = [(Move(one.skill.ref, one.skill.points, one.points), one.guessed) for one in self._by_skill.values()]
        return with_changes(self._accepted.balance.edits, moves, paid=self.paid)

    def _set_levels(self) -> Iterator[SetLevel]:
        for skill, extra in extras_after(self.after).items():
            change = self.of(self.character.sheet.by_id[skill])
            name, points, level = change.skill.name, change.points, change.level
            yield SetLevel(id=skill, name=name, extra=extra, points=points, level=level, relative=change.relative)

    def _snapshots(self) -> Snapshots:
        """With the state before the step too, which an import may have brought."""
        character, snapshots = self._accepted, PointHistory(self._accepted).snapshots
        before, total = unmoved(character), character.sheet.totals.get("total")
        after = [replace(move, after=self.after.points[move.skill.id]) for move in before]
        if after == before:
            return snapshots
        snapshots = with_snapshot(snapshots, before, character.balance.edits, total)
        shift = sum(change.shifts.get("total", 0) for change in self.all if isinstance(change, TotalsChange))
        return with_snapshot(snapshots, after, self._edits, None if total is None else total + shift)

    def _links_to_keep(self) -> Iterator[LinkGuess]:
        """Those that the GM has corrected, and those that have moved something, which the card then shows."""
        moved = {*self._by_skill, *(change.weapon.id for change in self.all if isinstance(change, WeaponChange))}
        for guess in self.known.links if self.known.by_gm else ():
            used = (
                guess.skill is not None and guess.skill.id in moved and any(one.id in moved for one in guess.followers)
            )
            if (used and not guess.chosen) or guess.skill != guess.guessed:
                yield guess

    def _profile(self, links: Collection[LinkGuess]) -> Profile:
        profile, known = self.character.profile, self.known
        answered = {guess.link for guess in links}
        accepted = {link: skill for link, skill in profile.guessed_links.items() if link not in answered}
        accepted |= {guess.link: guess.skill.id for guess in links if guess.skill and guess.skill == guess.guessed}
        asked_about = Finder(guess.skill for guess in known.defaults.values())
        defaults = [kept for kept in profile.defaults if asked_about.find(kept) is None]
        defaults += [guess.given for guess in known.defaults.values() if guess.given]
        entries = [change for change in self.all if not isinstance(change, TotalsChange)]
        leads = leads_after(known, entries) if entries else profile.leads
        return replace(
            profile,
            leads=leads,
            snapshots=self._snapshots(),
            guessed_links=accepted,
            defaults=tuple(defaults),
            weapon_bonuses=profile.weapon_bonuses | bonuses_to_keep(known, entries),
        )


def _history_entry(change: SkillChange) -> HistoryEntry:
    skill = change.skill
    return HistoryEntry(
        label=skill.name,
        before=level_text(skill),
        after=new_level_text(change),
        skill=None if skill.kind == "technique" else skill.ref,
        value_before=skill.level or 0,
        value_after=change.level or 0,
    )
