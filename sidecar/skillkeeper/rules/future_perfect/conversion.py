"""Putting the Future Perfect skill list on sheets that were made with another."""

from skillkeeper.rules.future_perfect import skill_list as names
from skillkeeper.rules.future_perfect.changes import AddEdge, PutSkill, Redirect, RemoveSkill
from skillkeeper.rules.future_perfect.edges import GUTS_EDGE, is_met
from skillkeeper.rules.future_perfect.growth import Growth
from skillkeeper.rules.future_perfect.model import Character, Settings, Skill, Table
from skillkeeper.rules.future_perfect.skill_list import name_key
from skillkeeper.rules.future_perfect.wording import arrow, attribute_name, die_name
from skillkeeper.rules.future_perfect.working import marks_grid
from skillkeeper.rules.steps import Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Block, Line, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

_THIEVERY = "thievery"


class _Conversion:
    """The changes on offer for one sheet, each with a control, and the effect of those that the GM takes."""

    def __init__(self, character: Character, settings: Settings, form: Form) -> None:
        self.sheet = character.sheet
        self.settings = settings
        self.form = form
        self.growth = Growth(character)
        self.controls: list[Block] = []
        self.new_names: dict[str, str] = {}  # By skill id.
        for skill in self.sheet.skills:
            self._convert(skill)
        self._mend_mentions()

    def _convert(self, skill: Skill) -> None:
        keys = {name_key(skill.name), name_key(skill.swid)}
        if skill.language:
            self._language(skill)
        elif GUTS_EDGE.key in keys:
            self._guts(skill)
        elif _THIEVERY in keys and skill.name not in (names.SECURITY, names.SLEIGHT_OF_HAND):
            self._thievery(skill)
        elif skill.name != names.SLEIGHT_OF_HAND:
            guns = names.SMALL_ARMS if self.settings.split_firearms else names.FIREARMS
            for name in (guns, names.MEDICAL, names.PERFORMING_ARTS, names.SECURITY):
                if self.sheet.named(name) is skill:
                    self._offer(skill, name)

    def _offer(self, skill: Skill, name: str) -> None:
        target = self._as(skill, name)
        if target == skill or not self._tick(skill.id, arrow(*_described(skill, target))):
            return
        self._put(skill, target)
        if name == names.SMALL_ARMS and not self.sheet.named(names.GUNNERY) and skill.die:
            label = say("future-perfect.list.gunnery", die=die_name(skill.die))
            if self._tick("gunnery", label, default=False):
                self.growth.of(self.sheet.meant(names.GUNNERY)).die = skill.die

    def _thievery(self, skill: Skill) -> None:
        free = [name for name in (names.SECURITY, names.SLEIGHT_OF_HAND) if not self.sheet.named(name)]
        if not free:
            return
        options: list[tuple[str, Text]] = [("", say("future-perfect.list.keep")), *((name, name) for name in free)]
        if len(free) > 1:
            options.append(("+".join(free), say("future-perfect.list.both", die=die_name(skill.die))))
        label = say("future-perfect.list.becomes", skill=skill.name)
        choice = self.form.choice(self._field(skill.id), label, options)
        self.controls.append(choice)
        if choice.value:
            first, *others = choice.value.split("+")
            self._put(skill, self._as(skill, first))
            for name in others:
                self.growth.of(self.sheet.meant(name)).die = skill.die

    def _guts(self, skill: Skill) -> None:
        if not self._tick(skill.id, say("future-perfect.list.removeGuts", skill=skill.name)):
            return
        self.growth.record(skill.name, die_name(skill.die), say("future-perfect.list.removed"), RemoveSkill(skill))
        if any(edge.key == GUTS_EDGE.key for edge in self.sheet.edges):
            return
        qualifies = all(is_met(each, self.growth.character) for each in GUTS_EDGE.requirements)
        if self._tick("guts-edge", say("future-perfect.list.gutsEdge"), default=qualifies):
            self.growth.gain(say("future-perfect.edge.gutsName"), AddEdge(None))

    def _language(self, skill: Skill) -> None:
        target = skill.model_copy(
            update={"attribute": "smarts", "die": self.growth.language_die, "follows_smarts": True}
        )
        rolls = say("future-perfect.rollsSmarts")
        before = say("future-perfect.withDie", name=skill.name, die=die_name(skill.die))
        if skill.die and target != skill and self._tick(skill.id, arrow(before, rolls)):
            self.growth.record(skill.name, die_name(skill.die), rolls, PutSkill(target))

    def _mend_mentions(self) -> None:
        """Follows this step's renames, and earlier ones: a weapon fresh from a compendium still asks for Shooting."""
        holders: dict[str, dict[str, None]] = {}
        for mention in self.sheet.mentions:
            holders.setdefault(mention.skill, {})[mention.holder] = None
        for old, users in holders.items():
            skill = self.sheet.named(old)
            if skill is None or old == (new := self.new_names.get(skill.id, skill.name)):
                continue
            label = say("future-perfect.list.redirect", holders=list(users), old=old, new=new)
            if skill.id in self.new_names:
                self.controls.append(Line(label, "muted"))
            elif not self._tick(f"mentions/{old}", label):
                continue
            self.growth.record(say("future-perfect.list.holders", holders=list(users)), old, new, Redirect(old, new))

    def _as(self, skill: Skill, name: str) -> Skill:
        attribute = self.settings.security_attribute if name == names.SECURITY else skill.attribute
        return skill.model_copy(update={"name": name, "attribute": attribute})

    def _put(self, skill: Skill, target: Skill) -> None:
        if target.name != skill.name:
            self.new_names[skill.id] = target.name
        # The swid is what keeps Edges' requirements, and this skill's past rolls, pointing at it.
        target = target.model_copy(update={"swid": skill.swid or name_key(target.name)})
        self.growth.record(say("future-perfect.column.skill"), *_described(skill, target), PutSkill(target))

    def _tick(self, name: str, label: Text, default: bool = True) -> bool:
        tick = self.form.tick(self._field(name), label, default)
        self.controls.append(tick)
        return tick.value

    def _field(self, name: str) -> str:
        return f"{self.growth.character.id}/{name}"


def _described(before: Skill, after: Skill) -> tuple[Text, Text]:
    def linked(skill: Skill) -> Text:
        if skill.attribute is None or before.attribute == after.attribute:
            return skill.name
        return say("future-perfect.list.linked", skill=skill.name, attribute=attribute_name(skill.attribute))

    return linked(before), linked(after)


def _plan(table: Table, form: Form) -> Plan:
    blocks: list[Block] = [Line(say("future-perfect.list.hint"), "muted")]
    card: list[Block] = []
    results = []
    for character in table.characters:
        conversion = _Conversion(character, table.settings, form)
        blocks.append(Section(character.name, conversion.controls or [Line(say("future-perfect.list.done"), "muted")]))
        result = conversion.growth.result()
        if result.changes:
            results.append(result)
            card.append(Section(character.name, [marks_grid(result.marks)], folded=True))
    return Plan(
        blocks,
        lambda _: Resolution(results, card),
        refusal="" if results else say("future-perfect.list.nothing"),
        summary=say("future-perfect.list.summary", count=len(results)),
    )


CONVERSION = Procedure(
    "skill-list", say("future-perfect.list.title"), say("future-perfect.list.commit"), _plan, "party"
)
