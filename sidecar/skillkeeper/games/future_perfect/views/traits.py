"""The GM's page for what a sheet cannot say about a character: Rank, ancestry and languages."""

from skillkeeper.core.steps import NOTHING
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.commands import (
    SaveTraits,
)
from skillkeeper.games.future_perfect.rules.records import Ancestry
from skillkeeper.games.future_perfect.rules.sheet import Attribute, Context
from skillkeeper.games.future_perfect.rules.skill_list import AttributeKey
from skillkeeper.games.future_perfect.rules.wording import (
    attribute_name,
    die_name,
    rank_name,
)
from skillkeeper.ui.blocks import Block, Footer, Grid, Line, Row, Section, save_button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import GamePage

_MOST_STEPS = 4


def _draw(context: Context, form: Form) -> list[Block]:
    character = context.character
    ranks: list[tuple[str, Text]] = [("", say("future-perfect.traits.noRank"))]
    ranks += [(str(rank), rank_name(rank)) for rank in range(len(costs.RANKS))]
    now = "" if character.profile.rank is None else str(character.profile.rank)
    rank = form.choice(
        "rank", say("future-perfect.traits.rank"), ranks, now, hint=say("future-perfect.traits.rankHint")
    )
    shifts = {key: _ancestry(key, attribute, form) for key, attribute in character.sheet.attributes.items()}
    ticks = [
        (skill, form.tick(f"language/{skill.id}", skill.name, skill.language))
        for skill in character.sheet.skills
        if not skill.why_no_skill
    ]

    save = SaveTraits(
        character=character.id,
        expects=context.fingerprint,
        rank=int(rank.value) if rank.value else None,
        ancestry={key: ancestry for key, (ancestry, _) in shifts.items()},
        languages={skill.id: tick.value for skill, tick in ticks},
    )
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
        Footer([save_button(save)]),
    ]


def _ancestry(key: AttributeKey, attribute: Attribute, form: Form) -> tuple[Ancestry, list[Block]]:
    name, now = attribute_name(key), attribute.ancestry
    label = say("future-perfect.traits.steps", attribute=name)
    steps = form.number(f"{key}/steps", label, now.steps, low=-_MOST_STEPS, high=_MOST_STEPS, in_grid=True)
    ancestry = Ancestry(steps=steps.value)
    included: Block = ""
    if steps.value:
        # With no effect in sight, the likeliest story is that someone typed the shifted die in.
        default = now.in_stored_die if now.steps else not attribute.steps_seen
        label = say("future-perfect.traits.included", attribute=name)
        included = tick = form.tick(f"{key}/included", label, default, in_grid=True)
        ancestry = Ancestry(steps=steps.value, in_stored_die=tick.value)
    seen = f"{attribute.steps_seen:+}" if attribute.steps_seen else NOTHING
    stored = say("future-perfect.withDie", name=name, die=die_name(attribute.stored))
    return ancestry, [
        stored,
        seen,
        steps,
        included,
        die_name(Attribute(stored=attribute.stored, ancestry=ancestry).die),
    ]


TRAITS = GamePage("traits", say("future-perfect.traits.title"), _draw, "character")
