"""Finding the skills of a sheet that a default or a formula names."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from skillkeeper.core import limits
from skillkeeper.games.gurps.foundry.rows import SkillRow
from skillkeeper.games.gurps.rules.names import skill_key, spellings, without_tech_level
from skillkeeper.games.gurps.rules.records import SkillFacts
from skillkeeper.games.gurps.rules.sheet import ATTRIBUTES, Basis


class SkillNames:
    """By their ids in the file, and by their names on the sheet and in the file."""

    def __init__(self, rows: Sequence[tuple[SkillRow, SkillFacts | None]]) -> None:
        self._by_file_id = {known.id: row.id for row, known in rows if known}
        self._ids: defaultdict[str, list[str]] = defaultdict(list)
        self._exact_ids: defaultdict[str, list[str]] = defaultdict(list)
        for row, known in rows:
            if row.kind != "spell":
                names = (row.name, known.name) if known else (row.name,)
                for spelling in {spelling for name in names for spelling in spellings(name)}:
                    self._ids[spelling].append(row.id)
                for spelling in set(map(without_tech_level, names)):
                    self._exact_ids[spelling].append(row.id)

    def resolved(self, bases: Iterable[Basis], besides: str = "", *, exact: bool = False) -> tuple[Basis, ...]:
        """A name with no speciality stands for all of its specialities, unless it is to be `exact`."""
        return tuple(
            basis if source == basis.source else Basis(source=source, modifier=basis.modifier, halved=basis.halved)
            for basis in bases
            for source in self._sources(basis.source, self._exact_ids if exact else self._ids)
            if source != besides
        )

    def _sources(self, named: str, by_name: dict[str, list[str]]) -> Sequence[str]:
        if named in ATTRIBUTES:
            return [named]
        if named in self._by_file_id:
            return [self._by_file_id[named]]
        return by_name.get(skill_key(named), [])[: limits.SKILLS_OF_ONE_NAME]
