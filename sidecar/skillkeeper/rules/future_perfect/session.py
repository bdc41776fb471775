"""The session end: one IXP award for each skill used, general XP, and the dice that rise."""

from collections.abc import Sequence
from dataclasses import dataclass

from skillkeeper.rules.future_perfect import awards
from skillkeeper.rules.future_perfect.growth import Growth, Progress
from skillkeeper.rules.future_perfect.model import Character, Settings, Table
from skillkeeper.rules.future_perfect.wording import arrow, award_name, die_name, line_name, xp_amount
from skillkeeper.rules.future_perfect.working import forecast, meter, stopped
from skillkeeper.rules.play import SUCCESSES, Use
from skillkeeper.rules.steps import Plan, Procedure, Resolution
from skillkeeper.screens.blocks import Badge, Block, Field, Grid, Line, Notice, Row, Section
from skillkeeper.screens.form import Form
from skillkeeper.text import Text, say

NO_AWARD = "none"
_MOST_UNFOLDED = 8  # Characters. Past this, all their skills at once are slow to draw and hard to read.


@dataclass(frozen=True)
class SkillSession:
    """One session's uses of one skill."""

    session: int
    progress: Progress
    uses: list[Use]


@dataclass(frozen=True)
class _Share:
    """One character's part in the session end."""

    growth: Growth
    ticks: dict[str, Field[bool]]
    lines: Sequence[str]
    picks: Sequence[tuple[SkillSession, Field[str]]]

    @property
    def name(self) -> str:
        return self.growth.character.name

    @property
    def gain(self) -> Text:
        return say("future-perfect.session.gain", xp=self.growth.xp - self.growth.character.balance.xp)


def skill_sessions(growth: Growth) -> list[SkillSession]:
    """Oldest session first, then by name. Skills that cannot rise are left out."""
    found: dict[tuple[int, str], SkillSession] = {}
    for use in growth.character.uses:
        if skill := growth.character.sheet.find(use.skill):
            if (use.session, skill.id) not in found:
                found[use.session, skill.id] = SkillSession(use.session, growth.of(skill), [])
            found[use.session, skill.id].uses.append(use)
    rising = (used for used in found.values() if growth.next_step(used.progress))
    return sorted(rising, key=lambda used: (used.session, used.progress.skill.name.casefold()))


def _plan(table: Table, form: Form) -> Plan:
    settings = table.settings
    group = {line: form.tick(f"group/{line}", _priced(line, settings)) for line in awards.GROUP_LINES}
    options: list[tuple[str, Text]] = [
        (award, say("future-perfect.session.option", ixp=settings.ixp[award], award=award_name(award)))
        for award in awards.IXP_AWARDS
    ]
    options.append((NO_AWARD, say("future-perfect.session.noAward")))
    shares = [_share(character, settings, form, _ticked(group), options) for character in table.characters]
    blocks: list[Block] = [
        *(Notice(rise, "good") for share in shares for rise in _rises(share)),
        Section(say("future-perfect.session.group"), [Row(list(group.values()))]),
        Section(say("future-perfect.session.characters"), [_lines_grid(shares, settings)]),
        *(_skills_section(share, len(shares) > _MOST_UNFOLDED) for share in shares),
    ]
    return Plan(
        blocks,
        lambda _: Resolution([share.growth.result() for share in shares], _card(shares, _ticked(group), settings)),
        summary=say("future-perfect.session.summary", count=sum(len(share.growth.risen()) for share in shares)),
    )


def _share(
    character: Character, settings: Settings, form: Form, group: list[str], options: list[tuple[str, Text]]
) -> _Share:
    def label(what: Text) -> Text:
        return say("future-perfect.whose", name=character.name, what=what)

    played = character.rolled or bool(character.uses)
    ticks = {
        line: form.tick(f"{character.id}/{line}", label(line_name(line)), played and line == awards.PRESENT, bare=True)
        for line in awards.CHARACTER_LINES
    }
    growth = Growth(character)
    lines = awards.earned_lines(_ticked(ticks), group)
    growth.xp += sum(settings.xp[line] for line in lines)
    growth.sessions += len({use.session for use in character.uses}) or ticks[awards.PRESENT].value
    # A step that was due already, because someone raised the attribute by hand, must not swallow this session's award.
    growth.settle()
    picks = []
    for used in skill_sessions(growth):
        skill = used.progress.skill
        name = f"{character.id}/{used.session}/{skill.id}"
        pick = form.choice(name, label(skill.name), options, awards.best_award(used.uses, settings.ixp), bare=True)
        growth.award(used.progress, settings.ixp.get(pick.value, 0))
        picks.append((used, pick))
    return _Share(growth, ticks, lines, picks)


def _ticked(ticks: dict[str, Field[bool]]) -> list[str]:
    return [line for line, tick in ticks.items() if tick.value]


def _priced(line: str, settings: Settings) -> Text:
    return say("future-perfect.session.priced", line=line_name(line), xp=settings.xp[line])


def _rises(share: _Share) -> list[Text]:
    return [
        say("future-perfect.session.rises", name=share.name, skill=risen.skill.name, change=_die_change(risen))
        for risen in share.growth.risen()
    ]


def _die_change(progress: Progress) -> Text:
    return arrow(die_name(progress.skill.die), die_name(progress.die))


def _lines_grid(shares: Sequence[_Share], settings: Settings) -> Grid:
    lines = [_priced(line, settings) for line in awards.CHARACTER_LINES]
    return Grid(
        [say("future-perfect.column.character"), *lines, say("future-perfect.column.earns")],
        [
            [share.name, *share.ticks.values(), Badge(share.gain, "good" if share.lines else "muted")]
            for share in shares
        ],
        say("future-perfect.session.nobody"),
    )


def _skills_section(share: _Share, crowded: bool) -> Section:
    several = len({used.session for used, _ in share.picks}) > 1
    rows: list[list[Block]] = []
    for used, pick in share.picks:
        progress, skill = used.progress, used.progress.skill
        step = share.growth.next_step(progress)
        successes = sum(use.outcome in SUCCESSES for use in used.uses)
        name = (
            say("future-perfect.session.inSession", skill=skill.name, session=used.session) if several else skill.name
        )
        standing: Block = Badge(_die_change(progress), "good")
        if step and progress.die == skill.die:
            standing = meter(progress, step)
        rows.append(
            [
                Row([name, Badge(die_name(skill.die))]),
                say("future-perfect.session.successes", successes=successes, uses=len(used.uses)),
                pick,
                standing,
                forecast(share.growth, progress, step) if step else Line(stopped(progress), "muted"),
            ]
        )
    columns = [say(f"future-perfect.column.{name}") for name in ("skill", "successes", "award", "after", "pace")]
    blocks: list[Block] = [Grid(columns, rows, say("future-perfect.session.noUses"))]
    if several:
        blocks.insert(0, Notice(say("future-perfect.session.several"), "warning"))
    aside = Line(say("future-perfect.session.used", count=len(rows)), "muted")
    return Section(share.name, blocks, [aside], folded=crowded or not rows)


def _card(shares: Sequence[_Share], group: list[str], settings: Settings) -> list[Block]:
    card: list[Block] = [Line(rise, "good") for share in shares for rise in _rises(share)]
    if group:
        card.append(say("future-perfect.session.groupEarned", lines=[_priced(line, settings) for line in group]))
    for share in shares:
        if share.lines or share.picks:
            card.append(Section(share.name, _working(share, settings), [Badge(share.gain)], folded=True))
    return card or [say("future-perfect.session.nothing")]


def _working(share: _Share, settings: Settings) -> list[Block]:
    blocks: list[Block] = [Line(_priced(line, settings), "muted") for line in _ticked(share.ticks)]
    blocks.append(say("future-perfect.session.nowHas", xp=xp_amount(share.growth.xp)))
    rows: list[list[Block]] = [
        [used.progress.skill.name, _public_award(used, pick.value, settings), f"+{settings.ixp[pick.value]}"]
        for used, pick in share.picks
        if pick.value != NO_AWARD
    ]
    if rows:
        blocks.append(Grid([say(f"future-perfect.column.{name}") for name in ("skill", "award", "ixp")], rows))
    return blocks


def _public_award(used: SkillSession, award: str, settings: Settings) -> Text:
    """An award's name states an outcome, so the card gives none that only a secret roll earned."""
    public = [use for use in used.uses if not use.secret]
    picked_by_gm = award != awards.best_award(used.uses, settings.ixp)
    return award_name(award) if picked_by_gm or (public and award == awards.best_award(public, settings.ixp)) else ""


SESSION_END = Procedure(
    "session",
    say("future-perfect.session.title"),
    say("future-perfect.session.commit"),
    _plan,
    scope="session",
    consumes=True,
)
