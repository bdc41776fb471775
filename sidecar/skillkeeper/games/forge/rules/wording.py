"""The words and history entries that several pages share."""

from fractions import Fraction

from skillkeeper.core.steps import NOTHING, HistoryEntry
from skillkeeper.core.text import Text, say
from skillkeeper.games.forge.rules.growth import TOP_BASE, Rank
from skillkeeper.games.forge.rules.records import Kind, ListedSkill
from skillkeeper.games.forge.rules.sheet import ForgeSkill


def kind_text(kind: Kind) -> Text:
    return say(f"forge.kind.{kind}")


def success_text(listed: ListedSkill) -> Text:
    return say("forge.success.declared" if listed.declared else "forge.success.d100")


def score_text(score: Fraction | None) -> str:
    return NOTHING if score is None else f"{float(score):.1f}"


def base_text(base: int) -> str:
    return f"{base}%"


def rank_text(leveled: bool, rank: Rank) -> Text:
    return say("forge.rank", level=rank.level, base=rank.base) if leveled else base_text(rank.base)


def current_rank_text(skill: ForgeSkill) -> Text:
    return say("forge.known") if skill.base is None else rank_text(skill.leveled, skill.rank)


def bonus_text(listed: ListedSkill, amount: float) -> Text:
    if not amount:
        return ""
    if listed.bonus_to_chance and not listed.bonus_label:
        return say("forge.bonus.toChance", amount=f"{amount:+g}")
    return say("forge.bonus.amount", amount=f"{amount:+g}", label=listed.bonus_label)


def end_text(skill: ForgeSkill) -> Text:
    """Why a skill cannot rise."""
    if skill.listed.kind == "basic":
        return say("forge.end.basic")
    if skill.base is None:
        return say("forge.end.noBase")
    if not skill.leveled:
        return say("forge.end.mastered")
    return say("forge.end.maxLevel" if skill.base == TOP_BASE else "forge.end.dead")


def rank_entry(skill: ForgeSkill, after: Rank) -> HistoryEntry:
    return HistoryEntry(
        label=skill.name,
        before=current_rank_text(skill),
        after=rank_text(skill.leveled, after),
        skill=skill.ref,
        value_before=_height(skill.leveled, skill.rank),
        value_after=_height(skill.leveled, after),
    )


def _height(leveled: bool, rank: Rank) -> float:
    # A new level lowers the base, which must not look like a fall on the skill's chart.
    return round(rank.level + rank.base / TOP_BASE, 2) if leveled else rank.base


def entry_text(entry: HistoryEntry) -> Text:
    if entry.before == NOTHING:
        return say("forge.added", label=entry.label, after=entry.after)
    return say("forge.change", label=entry.label, before=entry.before, after=entry.after)
