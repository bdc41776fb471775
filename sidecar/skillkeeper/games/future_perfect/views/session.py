"""The session end's fields and preview."""

from collections.abc import Sequence

from skillkeeper.core.play import SUCCESSES
from skillkeeper.core.steps import as_proposed
from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules import awards, session
from skillkeeper.games.future_perfect.rules.growth import Progress
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.session import NO_AWARD, CharacterSession, SessionEnd, SessionInputs
from skillkeeper.games.future_perfect.rules.wording import (
    arrow,
    award_meaning,
    award_name,
    die_name,
    line_meaning,
    line_name,
    priced_line,
    xp_gain,
)
from skillkeeper.games.future_perfect.rules.working import stopped
from skillkeeper.games.future_perfect.views.parts import die_shape, meter, outlook, rise_line
from skillkeeper.games.future_perfect.views.session_card import card
from skillkeeper.ui.blocks import Badge, Block, Columns, Field, Figure, Grid, Line, Notice, Row, Section
from skillkeeper.ui.cards import character_card, some_badges
from skillkeeper.ui.form import Form
from skillkeeper.ui.inputs import choice_input, tick_input
from skillkeeper.ui.views import StepKind

_MOST_UNFOLDED = 8  # Characters. Past this, all their skills at once are slow to draw and hard to read.
_PLAIN_AWARDS = ("failure", "success", NO_AWARD)  # Their names say it all.

GROUP_LINE = tick_input("group/*")
OWN_LINE = tick_input("line/*/*")
AWARD = choice_input("award/*/*", [*awards.IXP_AWARDS, NO_AWARD])


def read(form: Form) -> SessionInputs:
    return SessionInputs(
        group_lines=form.by_key(GROUP_LINE), own_lines=form.by_two_keys(OWN_LINE), awards=form.by_two_keys(AWARD)
    )


def preview(proposal: SessionEnd) -> list[Block]:
    settings, party = proposal.settings, proposal.party
    group = [
        GROUP_LINE.field(priced_line(line, settings), line in proposal.group_lines, line, hint=line_meaning(line))
        for line in awards.GROUP_LINES
    ]
    own_meanings = [
        Line(say("future-perfect.whose", name=line_name(line), what=line_meaning(line)), "muted")
        for line in awards.CHARACTER_LINES
    ]
    options: list[tuple[str, Text]] = [
        (award, say("future-perfect.session.option", ixp=settings.ixp[award], award=award_name(award)))
        for award in awards.IXP_AWARDS
    ]
    meanings: list[list[Block]] = [[label, award_meaning(award)] for award, label in options]
    options.append((NO_AWARD, say("future-perfect.session.noAward")))
    picking = [
        Section(say("future-perfect.session.meanings"), [Grid(["", ""], meanings)], folded=True),
        *(_skills_section(earned, options, crowded=len(party) > _MOST_UNFOLDED) for earned in party),
    ]
    return [
        Columns([_glance(earned, settings) for earned in party]),
        Section(say("future-perfect.session.pick"), picking, folded=True),
        Section(say("future-perfect.session.group"), [Columns(group)]),
        Section(say("future-perfect.session.characters"), [_lines_grid(party, settings), *own_meanings]),
        Notice(_xp_against_the_usual(party)),
    ]


def _glance(earned: CharacterSession, settings: Settings) -> Block:
    character = earned.growth.character
    gains = [
        Badge(say("future-perfect.session.skillGain", skill=one.used.progress.skill.name, ixp=settings.ixp[one.award]))
        for one in sorted(earned.skills, key=lambda one: -settings.ixp.get(one.award, 0))
        if one.award != NO_AWARD
    ]
    blocks: list[Block] = [
        Figure(f"+{earned.xp}", say("future-perfect.xp"), "good" if earned.xp else "plain"),
        *map(rise_line, earned.growth.risen()),
        some_badges(gains) if gains else Line(say("future-perfect.session.noIxp"), "muted"),
    ]
    if not earned.present:
        blocks.append(Line(say("future-perfect.session.absent"), "muted"))
    if _spans_sessions(earned):
        blocks.append(Notice(say("future-perfect.session.several"), "warning"))
    return character_card(character.id, character.name, blocks)


def _xp_against_the_usual(party: Sequence[CharacterSession]) -> Text:
    usual = say("future-perfect.session.usual", least=awards.USUAL_XP[0], most=awards.USUAL_XP[1])
    gains = {earned.xp for earned in party if earned.present}
    if not gains:
        return say("future-perfect.session.givesNobody", usual=usual)
    if len(gains) == 1:
        return say("future-perfect.session.gives", xp=min(gains), usual=usual)
    return say("future-perfect.session.givesRange", least=min(gains), most=max(gains), usual=usual)


def _spans_sessions(earned: CharacterSession) -> bool:
    return len({skill.used.session for skill in earned.skills}) > 1


def _whose(earned: CharacterSession, what: Text) -> Text:
    return say("future-perfect.whose", name=earned.growth.character.name, what=what)


def _die_change(progress: Progress) -> Text:
    return arrow(die_name(progress.skill.die), die_name(progress.die))


def _lines_grid(party: Sequence[CharacterSession], settings: Settings) -> Grid:
    rows: list[list[Block]] = []
    if len(party) > 1:
        for_everyone = (_tick_for_everyone(line, party) for line in awards.CHARACTER_LINES)
        rows.append([Line(say("future-perfect.session.everyone"), "strong"), *for_everyone, ""])
    for earned in party:
        character = earned.growth.character
        ticks = (
            OWN_LINE.field(_whose(earned, line_name(line)), line in earned.own_lines, character.id, line, in_grid=True)
            for line in awards.CHARACTER_LINES
        )
        rows.append([character.name, *ticks, Badge(xp_gain(earned.xp), "good" if earned.earned_lines else "muted")])
    lines = [priced_line(line, settings) for line in awards.CHARACTER_LINES]
    columns = [say("future-perfect.column.character"), *lines, say("future-perfect.column.earns")]
    return Grid(columns, rows, say("future-perfect.session.nobody"))


def _tick_for_everyone(line: str, party: Sequence[CharacterSession]) -> Field[bool]:
    """Those who stayed at home have earned nothing, so only the line for being present reaches them."""
    reached = party if line == awards.PRESENT else [earned for earned in party if earned.present] or party
    return Field(
        f"everyone/{line}",
        say("future-perfect.session.forEveryone", line=line_name(line)),
        "tick",
        all(line in earned.own_lines for earned in reached),
        in_grid=True,
        sets=[OWN_LINE.name_for(earned.growth.character.id, line) for earned in reached],
    )


def _skills_section(earned: CharacterSession, options: Sequence[tuple[str, Text]], *, crowded: bool) -> Section:
    growth = earned.growth
    several = _spans_sessions(earned)
    rows: list[list[Block]] = []
    for awarded in earned.skills:
        used, progress, skill = awarded.used, awarded.used.progress, awarded.used.progress.skill
        next_die = growth.next_die(progress)
        successes = sum(use.outcome in SUCCESSES for use in used.uses)
        name = (
            say("future-perfect.session.inSession", skill=skill.name, session=used.session) if several else skill.name
        )
        rows.append(
            [
                Row([die_shape(skill.die), name]),
                say("future-perfect.session.successes", successes=successes, uses=len(used.uses)),
                AWARD.field(
                    _whose(earned, skill.name),
                    awarded.award,
                    growth.character.id,
                    used.key,
                    options=options,
                    hint="" if awarded.award in _PLAIN_AWARDS else award_meaning(awarded.award),
                    in_grid=True,
                ),
                meter(progress, next_die)
                if next_die and progress.die == skill.die
                else Badge(_die_change(progress), "good"),
                outlook(growth, progress, next_die) if next_die else Line(stopped(progress), "muted"),
            ]
        )
    columns = [say(f"future-perfect.column.{name}") for name in ("skill", "successes", "award", "after", "pace")]
    blocks: list[Block] = [Grid(columns, rows, say("future-perfect.session.noUses"))]
    aside = Line(say("future-perfect.session.used", count=len(rows)), "muted")
    return Section(growth.character.name, blocks, [aside], folded=crowded or not rows)


SESSION_END = StepKind(
    "session",
    say("future-perfect.session.title"),
    say("future-perfect.session.commit"),
    SessionInputs,
    read,
    session.propose,
    as_proposed,
    preview,
    card,
    scope="session",
    consumes=True,
)
