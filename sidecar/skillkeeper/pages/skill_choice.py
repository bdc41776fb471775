"""The field in which the GM names one of a character's skills."""

from skillkeeper.campaign.member import Member
from skillkeeper.core.play import SkillRef
from skillkeeper.core.text import Text
from skillkeeper.ui.blocks import Field
from skillkeeper.ui.form import Form


def skill_choice(
    form: Form, name: str, label: Text, member: Member, default: SkillRef | None, *, none: Text, in_grid: bool = True
) -> tuple[Field[str], SkillRef | None]:
    """A choice among a character's skills, or `none`; and the skill chosen."""
    sheet = member.character().sheet
    skills = {skill.id: skill for skill in sorted(sheet.usable, key=lambda skill: skill.name.casefold())}
    current = sheet.find(default) if default else None
    if current:
        skills.setdefault(current.id, current)
    options = [("", none), *((skill.id, sheet.label(skill)) for skill in skills.values())]
    field = form.choice(name, label, options, current.id if current else "", in_grid=in_grid)
    return field, skills[field.value].ref if field.value else None
