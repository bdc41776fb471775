"""The XP that the party has earned in all, and what a replacement character could start with."""

from collections.abc import Sequence

from skillkeeper.games.future_perfect.rules.sheet import Character


def average_xp(party: Sequence[Character]) -> int:
    """Of the player characters who have earned any, rounded down."""
    earned = [one.balance.lifetime_xp for one in party if one.balance.lifetime_xp and not one.companion]
    return sum(earned) // len(earned) if earned else 0


def offer_for(character: Character, party: Sequence[Character]) -> int | None:
    """The others' average, for a player character who has only just joined and is far behind it."""
    average, balance = average_xp([other for other in party if other is not character]), character.balance
    just_joined = character.joined_later and balance.sessions <= 1 and not character.companion
    return average if just_joined and 2 * balance.lifetime_xp < average else None
