"""The GM's pages: the values of awards, the campaign's own skills, and what a sheet cannot say about a character."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from skillkeeper.errors import Refusal
from skillkeeper.rules.future_perfect import awards, costs
from skillkeeper.rules.future_perfect.model import Ancestry, Attribute, Profile, Table
from skillkeeper.rules.future_perfect.purchases import attribute_field, name_field
from skillkeeper.rules.future_perfect.skill_list import AttributeKey, ListedSkill, name_key
from skillkeeper.rules.future_perfect.wording import attribute_name, award_name, die_name, line_name, rank_name
from skillkeeper.rules.rule_set import Page
from skillkeeper.screens.blocks import Block, Field, Grid, Line, Row, Section
from skillkeeper.screens.form import Done, Form
from skillkeeper.text import Text, say

_MOST_AWARD = 240
_MOST_STEPS = 4


def _awards(table: Table, form: Form) -> list[Block]:
    settings = table.settings

    def fields(
        kind: str, keys: Iterable[str], name: Callable[[str], Text], now: Mapping[str, int]
    ) -> dict[str, Field[int]]:
        return {key: form.number(f"{kind}/{key}", name(key), now[key], low=0, high=_MOST_AWARD) for key in keys}

    ixp = fields("ixp", awards.IXP_AWARDS, award_name, settings.ixp)
    own = fields("xp", awards.CHARACTER_LINES, line_name, settings.xp)
    group = fields("xp", awards.GROUP_LINES, line_name, settings.xp)

    def save() -> Done:
        values = {
            "ixp": {key: field.value for key, field in ixp.items()},
            "xp": {key: field.value for key, field in (own | group).items()},
        }
        return Done(say("saved"), settings=settings.model_copy(update=values))

    return [
        Section(say("future-perfect.awards.ixp"), [Row(list(ixp.values()))]),
        Section(say("future-perfect.session.characters"), [Row(list(own.values()))]),
        Section(say("future-perfect.session.group"), [Row(list(group.values()))]),
        form.button("save", say("save"), save, tone="strong"),
    ]


def _own_skills(table: Table, form: Form) -> list[Block]:
    own = table.settings.own_skills
    name, attribute = name_field(form, say("future-perfect.buy.skillName")), attribute_field(form)

    def replace(old: str, *new: ListedSkill) -> Done:
        kept = [skill for skill in own if name_key(skill.name) != name_key(old)]
        return Done(settings=table.settings.model_copy(update={"own_skills": (*kept, *new)}))

    def add() -> Done:
        if not name_key(name.value):
            raise Refusal(say("future-perfect.buy.needsName"))
        return replace(name.value, ListedSkill(name=name.value, attribute=attribute.value))

    def row(skill: ListedSkill) -> list[Block]:
        label = say("future-perfect.own.remove", skill=skill.name)
        remove = form.button(f"remove/{name_key(skill.name)}", label, partial(replace, skill.name), reads_fields=False)
        return [skill.name, attribute_name(skill.attribute), remove]

    columns = [say(f"future-perfect.column.{column}") for column in ("skill", "attribute", "change")]
    return [
        Line(say("future-perfect.own.hint"), "muted"),
        Row([name, attribute, form.button("add", say("future-perfect.own.add"), add, tone="strong")]),
        Grid(columns, [row(skill) for skill in own], say("future-perfect.own.none")),
    ]


def _traits(table: Table, form: Form) -> list[Block]:
    character = table.character
    ranks: list[tuple[str, Text]] = [("", say("future-perfect.traits.noRank"))]
    ranks += [(str(rank), rank_name(rank)) for rank in range(len(costs.RANKS))]
    now = "" if character.profile.rank is None else str(character.profile.rank)
    rank = form.choice(
        "rank", say("future-perfect.traits.rank"), ranks, now, hint=say("future-perfect.traits.rankHint")
    )
    shifts = {key: _ancestry(key, attribute, form) for key, attribute in character.sheet.attributes.items()}
    ticks = [(skill, form.tick(f"language/{skill.id}", skill.name, skill.language)) for skill in character.sheet.skills]

    def save() -> Done:
        # Only departures from the sheet are kept, so that a change of ancestry there is still noticed.
        seen = {key: Ancestry(steps=each.steps_seen) for key, each in character.sheet.attributes.items()}
        changed = {skill.id: tick.value for skill, tick in ticks if tick.value != skill.language}
        profile = Profile(
            rank=int(rank.value) if rank.value else None,
            ancestry={key: ancestry for key, (ancestry, _) in shifts.items() if ancestry != seen[key]},
            languages=character.profile.languages | changed,
        )
        return Done(say("saved"), profile=profile)

    columns = [
        say(f"future-perfect.column.{name}") for name in ("attribute", "seen", "steps", "included", "withAncestry")
    ]
    ancestry: list[Block] = [
        Line(say("future-perfect.traits.ancestryHint"), "muted"),
        Grid(columns, [row for _, row in shifts.values()]),
    ]
    languages: list[Block] = [
        Line(say("future-perfect.traits.languagesHint"), "muted"),
        Row([tick for _, tick in ticks]),
    ]
    return [
        rank,
        Section(say("future-perfect.traits.ancestry"), ancestry),
        Section(say("future-perfect.traits.languages"), languages, folded=True),
        form.button("save", say("save"), save, tone="strong"),
    ]


def _ancestry(key: AttributeKey, attribute: Attribute, form: Form) -> tuple[Ancestry, list[Block]]:
    name, now = attribute_name(key), attribute.ancestry
    label = say("future-perfect.traits.steps", attribute=name)
    steps = form.number(f"{key}/steps", label, now.steps, low=-_MOST_STEPS, high=_MOST_STEPS, bare=True)
    ancestry = Ancestry(steps=steps.value)
    included: Block = ""
    if steps.value:
        # With no effect in sight, the likeliest story is that someone typed the shifted die in.
        default = now.in_stored_die if now.steps else not attribute.steps_seen
        label = say("future-perfect.traits.included", attribute=name)
        included = tick = form.tick(f"{key}/included", label, default, bare=True)
        ancestry = Ancestry(steps=steps.value, in_stored_die=tick.value)
    seen = f"{attribute.steps_seen:+}" if attribute.steps_seen else "—"
    stored = say("future-perfect.withDie", name=name, die=die_name(attribute.stored))
    return ancestry, [
        stored,
        seen,
        steps,
        included,
        die_name(Attribute(stored=attribute.stored, ancestry=ancestry).die),
    ]


AWARDS = Page("awards", say("future-perfect.awards.title"), _awards, "campaign")
OWN_SKILLS = Page("own-skills", say("future-perfect.own.title"), _own_skills, "campaign")
TRAITS = Page("traits", say("future-perfect.traits.title"), _traits, "character")
