"""How a GCS file picks skills, for a bonus or a default: by tests on their names, specialities and tags."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

from skillkeeper.core import limits
from skillkeeper.core.documents import dig, text
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.text import say
from skillkeeper.games.gurps.foundry.gcs.contents import FileSkill
from skillkeeper.games.gurps.foundry.gcs.file import Node
from skillkeeper.games.gurps.rules.names import skill_key

_TESTS: dict[str, Callable[[str, str], bool]] = {
    "is": operator.eq,
    "contains": operator.contains,
    "starts_with": str.startswith,
    "ends_with": str.endswith,
}
_NEGATIONS = {
    "is_not": "is",
    "does_not_contain": "contains",
    "does_not_start_with": "starts_with",
    "does_not_end_with": "ends_with",
}


@dataclass(frozen=True)
class Criterion:
    compare: str = "any"
    wanted: str = ""

    @classmethod
    def read(cls, stored: Any, owner: Node) -> Self:
        """Older files have a default's name and speciality as plain text."""
        wanted = skill_key(owner.filled(stored))
        compare = text(dig(stored, "compare")).replace(" ", "_") if isinstance(stored, dict) or not wanted else "is"
        return cls(compare, wanted) if compare in _TESTS or compare in _NEGATIONS else cls()

    def accepts(self, value: str) -> bool:
        test = _TESTS.get(_NEGATIONS.get(self.compare, self.compare))
        return test is None or test(value, self.wanted) != (self.compare in _NEGATIONS)

    def accepts_list(self, values: Sequence[str]) -> bool:
        """For tags and colleges, of which it may name several, with commas between."""
        if self.compare == "any":
            return True
        parts = [Criterion(self.compare, part.strip()) for part in self.wanted.split(",")]
        results = (part.accepts(skill_key(value)) for part in parts for value in values or [""])
        return all(results) if self.compare in _NEGATIONS else any(results)


ANY = Criterion()


class SkillIndex:
    """Finds a file's skills without going through all of them, so that reading it takes time in step with its size."""

    def __init__(self, file_name: str, skills: Sequence[FileSkill]) -> None:
        self._file_name = file_name
        self._all = [skill for skill in skills if skill.row.kind != "spell"]
        self._exact: defaultdict[tuple[str, str | None], list[FileSkill]] = defaultdict(list)
        self._found: dict[tuple[Criterion, Criterion], list[FileSkill]] = {}
        self._loose_matches = 0
        for skill in self._all:
            for speciality in {None, skill.speciality, skill.optional_speciality}:
                self._exact[skill.name, speciality].append(skill)

    def candidates(self, name: Criterion, speciality: Criterion) -> Sequence[FileSkill]:
        """All that may meet the two, and perhaps others."""
        if name.compare != "is" or speciality.compare not in ("is", "any"):
            self.count_loose_match()
        if name.compare != "is":
            return self._all
        return self._exact.get((name.wanted, speciality.wanted if speciality.compare == "is" else None), [])

    def defaulted_to(self, name: Criterion, speciality: Criterion) -> Sequence[FileSkill]:
        """A default may name a skill by its optional speciality too."""
        if (name, speciality) not in self._found:
            fitting = (
                skill
                for skill in self.candidates(name, speciality)
                if name.accepts(skill.name)
                and any(map(speciality.accepts, {skill.speciality, skill.optional_speciality} - {""} or {""}))
            )
            self._found[name, speciality] = list(islice(fitting, limits.SKILLS_OF_ONE_NAME))
        return self._found[name, speciality]

    def count_loose_match(self) -> None:
        self._loose_matches += 1
        if self._loose_matches > limits.LOOSE_MATCHES:
            raise Unreadable(say("gurps.gcs.tooManyMatches", file=self._file_name, most=limits.LOOSE_MATCHES))
