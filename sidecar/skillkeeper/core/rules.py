"""What a campaign asks of a game's rules outside steps."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic

from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import Frozen, JsonObject
from skillkeeper.core.play import CharacterT, RollOutcome, SettingsT, Sheet, Skill, SkillRef, Use, Verdict
from skillkeeper.core.ranks import SkillRank
from skillkeeper.core.tally import Tally
from skillkeeper.core.text import Text, say


class Empty(Frozen):
    """For a rule set that has no settings, profile or balance."""


@dataclass(frozen=True)
class Tag:
    """A mark that the GM can put on a use with one click on its chat card."""

    id: str
    label: Text
    secret: bool = False  # Players see the use as if it were untagged, until a step consumes it.
    outcomes: tuple[RollOutcome, ...] = ()  # The only outcomes whose cards offer it. Empty for all.
    players_ask: bool = False  # Whether a player may put one of their rolls forward for it.
    hint: Text = ""  # When it applies, shown wherever it is chosen.

    def is_offered_for(self, outcome: RollOutcome | None) -> bool:
        return not self.outcomes or outcome in self.outcomes


class Rules(ABC, Generic[SettingsT, CharacterT]):
    """The three models must have a default for every field, and are stored as JSON.

    Fields of the settings that are a bool, a bounded int, a str or a Literal get a control on the Rules page, labelled
    by the phrase `<game>.setting.<field>`; a Literal's options by `<game>.option.<field>.<value>`.
    """

    settings_model: type[SettingsT]
    profile_model: type[Frozen] = Empty
    balance_model: type[Frozen] = Empty
    tags: Sequence[Tag] = ()
    needs_outcome = True  # Whether the GM is asked how a roll went, where that could not be read.
    spent_verdict: Text = say("verdict.spent")  # Under a roll that counted, once a step has used it.

    @abstractmethod
    def judge(self, use: Use, character: CharacterT, settings: SettingsT) -> Verdict:
        """Whether a use earns anything, and why. `character.uses` is empty here.

        The reason goes into the history, so it says what the roll was worth, and promises nothing.
        """

    def tally(self, skill: SkillRef, character: CharacterT, settings: SettingsT) -> Tally:
        """An empty one, for the open uses of that skill."""
        return Tally()

    def reason_after_step(self, reason: Text) -> Text:
        """Why a use did not count, without anything that may have stopped being true since a step used it."""
        return reason

    def ranks(self, character: CharacterT) -> Mapping[str, SkillRank]:
        """By skill id, for the moment that shows a player a rise or a fall."""
        return {}

    def new_ranks(self, character: CharacterT, changes: Sequence[object]) -> Iterable[tuple[SkillRef, SkillRank]]:
        """The ranks that a step's changes give, for the skills whose rise or fall deserves a moment."""
        return ()

    def public_balance(self, balance: JsonObject) -> JsonObject:
        """A stored balance as players may read it."""
        return balance

    def outlook(self, character: CharacterT, settings: SettingsT) -> Text:
        """For a session's recap: what is close to rising, or still at risk."""
        return ""

    def lowered(self, character: CharacterT, names: Sequence[str] | None) -> Sheet[Skill]:
        """For `skillkeeper inspect`: the sheet once the named skills, or with None all, have lost a level."""
        raise Refusal(say("inspect.noLowering"))
