"""A character's open uses, kept up to date roll by roll.

A roll that is the newest, as nearly all are, is assessed by itself and added to its skill's tally. A reroll, an edit
or a ruling has that skill added up again. Only a roll that could change how others are grouped starts everything
afresh. All three ways give the same result, so the order in which messages arrived never matters.
"""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

from skillkeeper.campaign.assessment import AssessedUse, Assessor
from skillkeeper.campaign.rerolls import RollGroup, RollGroups
from skillkeeper.campaign.roll_lines import RollLine, open_line
from skillkeeper.campaign.skill_uses import AlikeUses, SkillUses
from skillkeeper.core.tally import SkillTotal
from skillkeeper.ledger.records import RollRecord


class OpenUses:
    """As the GM sees them, or if `public`, without secret rolls and secret tags."""

    def __init__(self, assessor: Assessor, rolls: Mapping[str, RollRecord], *, public: bool) -> None:
        self._assessor = assessor
        self._rolls = rolls  # The member's own, so it also has those that are noted.
        self._public = public
        self._noted: list[RollRecord] = []
        self._in_order: list[AssessedUse] | None = None
        self._start_afresh()

    def note(self, roll: RollRecord) -> None:
        """A roll that is new or has changed. Nothing is done about it until `catch_up`."""
        self._noted.append(roll)

    def catch_up(self, assessor: Assessor) -> None:
        if assessor is not self._assessor:
            self._assess_again(assessor)
        if not self._noted:
            return
        noted, self._noted = self._noted, []
        changed: dict[str, RollGroup] = {}
        for roll in noted:
            if (groups := self._groups.put(roll)) is None:
                self._start_afresh()
                return
            changed |= {group.rolls[0].id: group for group in groups}
        self._take(changed.values())

    @property
    def oldest_first(self) -> Sequence[AssessedUse]:
        if self._in_order is None:
            self._in_order = list(self._by_id.values())
        return self._in_order

    def newest_lines(self, uses: int) -> dict[str, RollLine]:
        """By roll id, for the rolls of that many uses."""
        known, newest = self._lines, islice(reversed(self._by_id.values()), uses)
        return {roll.id: known.get(use.id) or self.line(use) for use in newest for roll in use.rolls}

    def of_roll(self, roll_id: str) -> AssessedUse | None:
        group = self._groups.by_roll.get(roll_id)
        return self._by_id[group.rolls[0].id] if group else None

    def line(self, use: AssessedUse) -> RollLine:
        if use.id not in self._lines:
            self._lines[use.id] = self._new_line(use)
        return self._lines[use.id]

    def alike(self) -> list[AlikeUses]:
        """Those that count."""
        return [alike for _, skill in sorted(self._skills.items()) for alike in skill.alike.values()]

    def _start_afresh(self) -> None:
        self._groups = RollGroups(self._rolls.values(), public=self._public)
        self._add_up(self._assess(group) for group in self._groups.groups)

    def _assess_again(self, assessor: Assessor) -> None:
        """There may be thousands of rolls that name no skill, and most edits of a sheet mean nothing to them."""
        unchanged = assessor.unchanged_matches(self._assessor)
        self._assessor = assessor
        groups = self._groups.by_roll
        self._add_up([use if use.match_key in unchanged else self._assess(groups[use.id]) for use in self.oldest_first])

    def _add_up(self, uses: Iterable[AssessedUse]) -> None:
        self._by_id = {use.id: use for use in uses}
        self._in_order = None
        self._skills: dict[str, SkillUses] = {}
        self._lines: dict[str, RollLine] = {}
        self.totals: dict[str, SkillTotal] = {}
        # What the rolls of the last `catch_up` did: the uses whose lines have changed, or None if any may have.
        self.last_changed: set[str] | None = None
        self.questions_changed = True
        for use in self._by_id.values():
            if use.skill:
                self._add_to_skill(use)

    def _take(self, groups: Iterable[RollGroup]) -> None:
        changed, skills_to_redo = set[str](), set[str]()
        self._in_order, self.questions_changed = None, False
        for use in map(self._assess, groups):
            before = self._by_id.get(use.id)
            self._by_id[use.id] = use
            changed.add(use.id)
            if before:
                skills_to_redo.update(skill.id for skill in (before.skill, use.skill) if skill)
            else:
                changed.update(self._add_to_skill(use))
            if use.question or (before and before.question):
                self.questions_changed = True
        for skill_id in skills_to_redo:
            changed.update(self._redo_skill(skill_id))
        for use_id in changed:
            self._lines.pop(use_id, None)
        self.last_changed = changed

    def _add_to_skill(self, use: AssessedUse) -> list[str]:
        if use.skill is None:
            return []
        if use.skill.id not in self._skills:
            self._skills[use.skill.id] = SkillUses(self._assessor.tally(use.skill), self._assessor.tally(use.skill))
        skill = self._skills[use.skill.id]
        changed = skill.add(use)
        if use.use:
            named = self.totals[use.skill.id].skill if use.skill.id in self.totals else use.skill
            self.totals[use.skill.id] = SkillTotal(named, skill.proposed.amount)
        return changed

    def _redo_skill(self, skill_id: str) -> list[str]:
        """Returns the ids of the uses whose lines have changed."""
        uses = [use for use in self._by_id.values() if use.skill and use.skill.id == skill_id]
        lines_before = [self.line(use) for use in uses]
        self._skills.pop(skill_id, None)
        self.totals.pop(skill_id, None)
        for use in uses:
            self._add_to_skill(use)
        return [use.id for use, line in zip(uses, lines_before, strict=True) if self._new_line(use) != line]

    def _new_line(self, use: AssessedUse) -> RollLine:
        skill, gm = self._skills.get(use.skill.id) if use.skill else None, not self._public
        return skill.line(use, gm=gm) if skill else open_line(use, None, first=False, gm=gm)

    def _assess(self, group: RollGroup) -> AssessedUse:
        return self._assessor.assess_group(group, public=self._public)
