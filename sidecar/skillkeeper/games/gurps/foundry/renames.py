"""Noticing that a weapon has a new name. Weapons have no ids, so only their figures can tell."""

from collections.abc import Mapping, Sequence

from skillkeeper.games.gurps.foundry.rows import WeaponRow


def renamed_weapons(
    before: Sequence[WeaponRow], after: Sequence[WeaponRow], known: Mapping[str, str]
) -> dict[str, str]:
    """By each renamed weapon's id, the one that it first had. Where two could be meant, neither is."""
    old_ids, new_ids = {row.id for row in before}, {row.id for row in after}
    gone = [row for row in before if row.id not in new_ids]
    come = [row for row in after if row.id not in old_ids]
    renamed = dict(known)
    for new in come:
        old = [row for row in gone if row.figures == new.figures]
        if len(old) == 1 and sum(row.figures == new.figures for row in come) == 1:
            renamed[new.id] = renamed.pop(old[0].id, old[0].id)
    return {new_id: old_id for new_id, old_id in renamed.items() if old_id not in new_ids}
