"""The words for dice, ranks and awards that every page shares."""

from skillkeeper.core.text import Text, say
from skillkeeper.games.future_perfect.rules.costs import DICE, RANKS, STEP, UNTRAINED
from skillkeeper.games.future_perfect.rules.records import Settings


def die_name(die: int) -> Text:
    if die == UNTRAINED:
        return say("future-perfect.untrained")
    if die > DICE[-1]:
        return f"d{DICE[-1]}+{(die - DICE[-1]) // STEP}"
    return f"d{DICE[0]}−1" if die == DICE[0] - STEP else f"d{die}"


def die_with_ixp(die: int, ixp: int) -> Text:
    return say("future-perfect.dieWithIxp", die=die_name(die), ixp=ixp) if ixp else die_name(die)


def attribute_name(key: str) -> Text:
    return say(f"future-perfect.attribute.{key}")


def rank_name(rank: int) -> Text:
    return say(f"future-perfect.rank.{RANKS[rank]}")


def award_name(award: str) -> Text:
    return say(f"future-perfect.award.{award}")


def award_meaning(award: str) -> Text:
    return say(f"future-perfect.awardMeans.{award}")


def line_meaning(line: str) -> Text:
    return say(f"future-perfect.lineMeans.{line}")


def line_name(line: str) -> Text:
    return say(f"future-perfect.line.{line}")


def priced_line(line: str, settings: Settings) -> Text:
    return say("future-perfect.session.priced", line=line_name(line), xp=settings.xp[line])


def xp_gain(xp: int) -> Text:
    return say("future-perfect.session.gain", xp=xp)


def xp_amount(xp: int) -> Text:
    return say("future-perfect.xpAmount", xp=xp)


def arrow(before: Text, after: Text) -> Text:
    return say("arrow", before=before, after=after)
