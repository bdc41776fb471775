"""How steps change a character's credits."""

from collections.abc import Mapping, Sequence

from skillkeeper.core.frozen import replace
from skillkeeper.core.play import Use
from skillkeeper.games.forge.rules.records import Balance
from skillkeeper.games.forge.rules.sheet import ForgeCharacter


def with_carried(balance: Balance, credits: Mapping[str, int]) -> Balance:
    """With these in the place of what it carried for the same skills."""
    return replace(balance, credits={key: count for key, count in {**balance.credits, **credits}.items() if count})


def with_added(balance: Balance, skill_id: str, added: int, uses: Sequence[Use]) -> Balance:
    """Credits are taken from those carried, then from the newest uses.

    Secret uses go last, so that the player's count falls just as it would without them.
    """
    carried = balance.credits.get(skill_id, 0) + added
    in_order = sorted((use for use in reversed(uses) if use.skill.id == skill_id), key=lambda use: use.secret)
    taken = in_order[: max(0, -carried)]
    return replace(
        with_carried(balance, {skill_id: max(0, carried)}),
        taken=_extended(balance.taken, skill_id, [use.id for use in taken if not use.secret]),
        secret=_extended(balance.secret, skill_id, [use.id for use in taken if use.secret]),
    )


def after_advancement(character: ForgeCharacter, held_back: Mapping[str, int]) -> Balance:
    """The uses of a removed skill may still be waiting for the GM's answer, so they stay taken."""
    balance, known = character.balance, character.sheet.by_id
    emptied = Balance(
        taken={key: ids for key, ids in balance.taken.items() if key not in known},
        secret={key: ids for key, ids in balance.secret.items() if key not in known},
    )
    return with_carried(emptied, held_back)


def _extended(taken: dict[str, tuple[str, ...]], skill_id: str, ids: Sequence[str]) -> dict[str, tuple[str, ...]]:
    return taken | {skill_id: (*taken.get(skill_id, ()), *ids)} if ids else taken
