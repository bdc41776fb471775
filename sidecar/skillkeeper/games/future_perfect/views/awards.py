"""The GM's page for the values of IXP awards and of the lines that give XP."""

from collections.abc import Callable, Iterable, Mapping

from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import awards
from skillkeeper.games.future_perfect.rules.commands import (
    MOST_AWARD,
    SaveAwards,
)
from skillkeeper.games.future_perfect.rules.sheet import Context
from skillkeeper.games.future_perfect.rules.wording import (
    award_meaning,
    award_name,
    line_meaning,
    line_name,
)
from skillkeeper.ui.blocks import Block, Field, Footer, Grid, Line, Section, save_button
from skillkeeper.ui.form import Form
from skillkeeper.ui.views import GamePage


def _draw(context: Context, form: Form) -> list[Block]:
    settings = context.settings

    def fields(
        kind: str, keys: Iterable[str], name: Callable[[str], Text], now: Mapping[str, int]
    ) -> dict[str, Field[int]]:
        return {
            key: form.number(f"{kind}/{key}", name(key), now[key], low=0, high=MOST_AWARD, in_grid=True) for key in keys
        }

    ixp = fields("ixp", awards.IXP_AWARDS, award_name, settings.ixp)
    own = fields("xp", awards.CHARACTER_LINES, line_name, settings.xp)
    group = fields("xp", awards.GROUP_LINES, line_name, settings.xp)

    save = SaveAwards(
        ixp={key: field.value for key, field in ixp.items()},
        xp={key: field.value for key, field in (own | group).items()},
        expects=context.fingerprint,
    )

    def explained(values: Mapping[str, Field[int]], meaning: Callable[[str], Text]) -> list[Block]:
        rows: list[list[Block]] = [[field.label, field, Line(meaning(key), "muted")] for key, field in values.items()]
        return [Grid(["", "", ""], rows)]

    return [
        Section(say("future-perfect.awards.ixp"), explained(ixp, award_meaning)),
        Section(say("future-perfect.session.characters"), explained(own, line_meaning)),
        Section(say("future-perfect.session.group"), explained(group, line_meaning)),
        Footer([save_button(save)]),
    ]


AWARDS = GamePage("awards", say("future-perfect.awards.title"), _draw, "campaign")
