"""The generated campaigns, for tests that hold for every rule set."""

import random

from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps

GAMES = [gurps, future_perfect, forge]


def start(table, game, *, characters=2, skills=8, seed=1):
    """Returns the party's actors, and the generator that made them."""
    rng = random.Random(seed)
    actors = [game.actor(rng, f"actor{index:011}", f"Hero {index + 1}", skills) for index in range(characters)]
    table.start(game.RULE_SET, game.SYSTEM, actors)
    game.prepare(table, skills)
    return actors, rng
