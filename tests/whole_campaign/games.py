"""Each game's model, documents and moves, put together."""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

from tests.whole_campaign.forge import documents as forge_documents
from tests.whole_campaign.forge import model as forge_model
from tests.whole_campaign.forge import moves as forge
from tests.whole_campaign.future_perfect import documents as future_perfect_documents
from tests.whole_campaign.future_perfect import model as future_perfect_model
from tests.whole_campaign.future_perfect import moves as future_perfect
from tests.whole_campaign.gurps import documents as gurps_documents
from tests.whole_campaign.gurps import model as gurps_model
from tests.whole_campaign.gurps import moves as gurps
from tests.whole_campaign.moves import asking, clocks, recovery, rolls, roster, steps

SHARED_MOVES = [*rolls.move, *steps.move, *clocks.move, *roster.move, *recovery.move, *asking.move]


@dataclass(frozen=True)
class Game:
    rules: type
    documents: ModuleType
    moves: list
    main_step: Callable  # The move that takes uses.
    end_session: Callable
    adjust: Callable


GAMES = {
    "forge": Game(
        forge_model.Rules,
        forge_documents,
        [*SHARED_MOVES, *forge.move],
        forge.advance,
        steps.end_a_plain_session,
        forge.adjust,
    ),
    "future-perfect": Game(
        future_perfect_model.Rules,
        future_perfect_documents,
        [*SHARED_MOVES, *future_perfect.move],
        future_perfect.end_the_session,
        future_perfect.end_the_session,
        future_perfect.adjust,
    ),
    "gurps": Game(
        gurps_model.Rules,
        gurps_documents,
        [*SHARED_MOVES, *gurps.move],
        gurps.downtime,
        steps.end_a_plain_session,
        gurps.adjust,
    ),
}
