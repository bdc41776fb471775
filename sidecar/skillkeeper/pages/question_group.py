"""Uses that wait for the same kind of answer, and how many of them a page lists."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from skillkeeper.campaign.assessment import AssessedUse
from skillkeeper.campaign.batches import Batch, batch_digest, grouped, question_key
from skillkeeper.campaign.commands.uses import VoidUses
from skillkeeper.core.frozen import replace
from skillkeeper.core.text import Text, say
from skillkeeper.ui.blocks import Button, button

MOST_ROWS = 10  # For questions that are rows of one table.
MOST_NOTICES = 3  # For those that have a box each.


@dataclass(frozen=True)
class QuestionGroup:
    """Some uses that have one kind of question, oldest first, and the batch that names them in a command."""

    uses: Sequence[AssessedUse]
    batch: Batch

    @cached_property
    def digest(self) -> str:
        return batch_digest(self.uses)

    def by_key(self) -> dict[str, "QuestionGroup"]:
        groups = grouped(self.uses, question_key)
        return {key: self.one(key, uses) for key, uses in groups.items()}

    def one(self, key: str, uses: Sequence[AssessedUse]) -> "QuestionGroup":
        return QuestionGroup(
            uses, replace(self.batch, key=key, characters=tuple(grouped(uses, lambda use: use.character)))
        )

    def void_button(self, name: str, label: Text) -> Button:
        """It asks first where counting them again by hand would be a chore."""
        void = VoidUses(batch=self.batch, expects=self.digest) if self.uses else None
        confirm = say("question.voidConfirm", count=len(self.uses)) if len(self.uses) > MOST_ROWS else ""
        return button(name, label, void, confirm=confirm)

    def following_choices(self, buttons: Sequence[Button]) -> list[Button]:
        """Their commands follow the choices beside them, but may never come to act on uses that were not shown."""
        return [replace(one, reads_fields=True, shown=self.digest) for one in buttons]
