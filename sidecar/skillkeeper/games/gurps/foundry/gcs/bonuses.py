"""What a GCS file's traits, skills and equipment add to the levels and points of skills and spells."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from skillkeeper.core.documents import Document, children, text
from skillkeeper.core.numbers import as_int
from skillkeeper.games.gurps.foundry.gcs.contents import TRAIT_LISTS, FileSkill, is_container
from skillkeeper.games.gurps.foundry.gcs.criteria import ANY, Criterion, SkillIndex
from skillkeeper.games.gurps.foundry.gcs.file import GcsFile, Node, nodes
from skillkeeper.games.gurps.rules.names import skill_key

_KINDS = ("skill_bonus", "skill_point_bonus", "spell_bonus", "spell_point_bonus")
# By self-control number, what a spendthrift trait takes off Merchant.
_MERCHANT_PENALTIES = {6: -4, 9: -3, 12: -2, 15: -1}


@dataclass(frozen=True)
class Selection:
    """The skills or spells that a bonus is for."""

    spells_by: str  # For spells, what `name` is tested on. Empty for skills.
    name: Criterion
    speciality: Criterion = ANY
    optional_speciality: Criterion = ANY
    tags: Criterion = ANY

    def covers(self, skill: FileSkill) -> bool:
        if self.spells_by == "college_name":
            named = self.name.accepts_list(skill.row.colleges)
        elif self.spells_by == "power_source_name":
            named = self.name.accepts(skill_key(skill.node.field("power_source")))
        else:
            named = self.spells_by == "all_colleges" or self.name.accepts(skill.name)
        return (
            named
            and self.speciality.accepts(skill.speciality)
            and self.optional_speciality.accepts(skill.optional_speciality)
            and self.tags.accepts_list(skill.node.labels)
        )


@dataclass(frozen=True)
class Bonus:
    selection: Selection
    amount: int
    per_level: bool = False
    in_points: bool = False


class Bonuses:
    def __init__(self, skills: Sequence[FileSkill], index: SkillIndex) -> None:
        self._spells = [skill for skill in skills if skill.row.kind == "spell"]
        self._index = index
        self._covered: dict[Selection, list[FileSkill]] = {}

    def covered(self, selection: Selection) -> Sequence[FileSkill]:
        if selection not in self._covered:
            if selection.spells_by or selection.tags != ANY or selection.optional_speciality != ANY:
                self._index.count_loose_match()
            among = (
                self._spells if selection.spells_by else self._index.candidates(selection.name, selection.speciality)
            )
            self._covered[selection] = list(filter(selection.covers, among))
        return self._covered[selection]

    def totals(self, file: GcsFile) -> tuple[Counter[str], Counter[str]]:
        """The levels and the points that are added, by the id of each skill and spell."""
        amounts: Counter[tuple[Selection, bool]] = Counter()
        holders = [node for node in file.rows(*TRAIT_LISTS, "skills", "spells") if not node.disabled]
        for holder in (*holders, *(item for item in file.rows("equipment") if item.equipped)):
            for bonus in bonuses_of(holder):
                amounts[bonus.selection, bonus.in_points] += bonus.amount
        levels, points = Counter[str](), Counter[str]()
        for (selection, in_points), amount in amounts.items():
            for skill in self.covered(selection):
                (points if in_points else levels)[skill.row.id] += amount
        return levels, points


def level_of(holder: Node) -> int:
    return max(0, as_int(holder.data.get("levels", holder.data.get("level"))) or 0)


def bonuses_of(holder: Node) -> Iterator[Bonus]:
    """Its own, and those of its modifiers."""
    is_trait = holder.path.startswith(TRAIT_LISTS)
    sources = [] if is_container(holder) and not holder.path.startswith("equipment") else [(holder, level_of(holder))]
    for modifier in nodes(holder.data.get("modifiers"), ""):
        if not modifier.disabled:
            own_level = is_trait and not modifier.data.get("use_level_from_trait")
            sources.append((modifier, max(is_trait and not own_level, level_of(modifier if own_level else holder))))
    for source, level in sources:
        for feature in children(source.data, "features"):
            switched_off = feature.get("switchable") and not holder.data.get("switched_on")
            if not switched_off and (bonus := _bonus(feature, holder, level)):
                yield bonus
    if holder.data.get("cr_adj") == "major_cost_of_living_increase":
        yield Bonus(
            Selection("", Criterion("is", "merchant")), _MERCHANT_PENALTIES.get(as_int(holder.data.get("cr")) or 0, 0)
        )


def _bonus(feature: Document, holder: Node, level: int) -> Bonus | None:
    kind = text(feature.get("type"))
    if kind not in _KINDS or feature.get("selection_type", "skills_with_name") != "skills_with_name":
        return None
    stored = [feature.get(name) for name in ("name", "specialization", "optional_specialization")]
    criteria = (Criterion.read(value, holder) for value in (*stored, feature.get("tags", feature.get("category"))))
    spells_by = (text(feature.get("match")) or "all_colleges") if kind.startswith("spell") else ""
    per_level = bool(feature.get("per_level"))
    amount = (as_int(feature.get("amount")) or 0) * (level if per_level else 1)
    return Bonus(Selection(spells_by, *criteria), amount, per_level, "point" in kind)
