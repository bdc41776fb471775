"""The session end: one IXP award for each skill used, general XP, and the dice that rise."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import StringConstraints

from skillkeeper.core.play import Use
from skillkeeper.core.steps import CertainProposal, StepInputs
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules import awards
from skillkeeper.games.future_perfect.rules.changes import Change
from skillkeeper.games.future_perfect.rules.growth import Growth, Progress
from skillkeeper.games.future_perfect.rules.records import Settings
from skillkeeper.games.future_perfect.rules.sheet import Character, Context

CLOSE_SESSIONS = 3  # A skill is close to rising if this many sessions with a success would finish it.
NO_AWARD = "none"
Award = Annotated[str, StringConstraints(pattern=f"^({'|'.join([*awards.IXP_AWARDS, NO_AWARD])})$")]


class SessionInputs(StepInputs):
    group_lines: dict[str, bool] = {}
    own_lines: dict[str, dict[str, bool]] = {}  # By character id, then by line.
    awards: dict[str, dict[str, Award]] = {}  # The GM's picks, by character id and then by `SkillSession.key`.


@dataclass(frozen=True)
class SkillSession:
    """One session's uses of one skill."""

    session: int
    progress: Progress
    uses: list[Use]

    @property
    def key(self) -> str:
        return f"{self.session}/{self.progress.skill.id}"


@dataclass(frozen=True)
class SkillAward:
    used: SkillSession
    award: str
    gives_away_secret: bool  # Its name states an outcome that only a secret roll had.


@dataclass(frozen=True)
class CharacterSession:
    growth: Growth  # With everything awarded.
    own_lines: Sequence[str]
    earned_lines: Sequence[str]  # Their own, and the group's if they were there.
    skills: Sequence[SkillAward]

    @property
    def xp(self) -> int:
        return self.growth.xp - self.growth.character.balance.xp

    @property
    def present(self) -> bool:
        return awards.PRESENT in self.own_lines


@dataclass(frozen=True, kw_only=True)
class SessionEnd(CertainProposal[Change]):
    settings: Settings
    group_lines: Sequence[str]
    party: Sequence[CharacterSession]


def skill_sessions(growth: Growth) -> list[SkillSession]:
    """Oldest session first, then by name. Skills that cannot rise are left out."""
    found: dict[tuple[int, str], SkillSession] = {}
    for use in growth.character.uses:
        if skill := growth.character.sheet.find(use.skill):
            if (use.session, skill.id) not in found:
                found[use.session, skill.id] = SkillSession(use.session, growth.progress_of(skill), [])
            found[use.session, skill.id].uses.append(use)
    rising = (used for used in found.values() if growth.next_die(used.progress))
    return sorted(rising, key=lambda used: (used.session, used.progress.skill.name.casefold()))


def is_close(ixp_short: int, settings: Settings) -> bool:
    return ixp_short <= CLOSE_SESSIONS * settings.ixp["success"]


def propose(context: Context, inputs: SessionInputs) -> SessionEnd:
    group = [line for line in awards.GROUP_LINES if inputs.group_lines.get(line)]
    party = [_award_character(character, context.settings, inputs, group) for character in context.characters]
    return SessionEnd(
        results=[character.growth.result() for character in party],
        settings=context.settings,
        repeatable=inputs,
        group_lines=group,
        party=party,
        summary=say("future-perfect.session.summary", count=sum(len(character.growth.risen()) for character in party)),
    )


def _award_character(
    character: Character, settings: Settings, inputs: SessionInputs, group: Sequence[str]
) -> CharacterSession:
    ticked = {awards.PRESENT: character.present and not character.companion} | inputs.own_lines.get(character.id, {})
    own = [line for line in awards.CHARACTER_LINES if ticked.get(line)]
    earned = awards.earned_lines(own, group)
    growth = Growth(character, settings)
    growth.xp += sum(settings.xp[line] for line in earned)
    growth.sessions += len({use.session for use in character.uses}) or awards.PRESENT in own
    # A die that was due already, because someone raised the attribute by hand, must not swallow this session's award.
    growth.raise_due_skills()
    picked = inputs.awards.get(character.id, {})
    skills = [_skill_award(used, picked.get(used.key), settings) for used in skill_sessions(growth)]
    for skill in skills:
        growth.award(skill.used.progress, settings.ixp.get(skill.award, 0))
    return CharacterSession(growth, own, earned, skills)


def _skill_award(used: SkillSession, picked: str | None, settings: Settings) -> SkillAward:
    earned = awards.best_award(used.uses, settings.ixp)
    if picked not in (None, earned):
        return SkillAward(used, str(picked), gives_away_secret=False)
    public = [use for use in used.uses if not use.secret]
    return SkillAward(used, earned, gives_away_secret=not public or awards.best_award(public, settings.ixp) != earned)
