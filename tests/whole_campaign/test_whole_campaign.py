"""Seeded campaigns of each game, through the real sidecar, against a model that is written apart from it.

`model.py` and each game's own say what the books should hold. A move does one thing to the world and the same to the
model, and `checks.py` then compares the two. To give a new command its rule, write a move that names and sends it.
"""

import ast
from pathlib import Path

import pytest

from skillkeeper.campaign.commands.dispatcher import SHARED_COMMANDS
from skillkeeper.games import registry
from tests.support.thread import SidecarThread
from tests.whole_campaign.games import GAMES
from tests.whole_campaign.play import Play
from tests.whole_campaign.world import World


def pytest_generate_tests(metafunc):
    if "number" in metafunc.fixturenames:
        metafunc.parametrize("number", range(1, metafunc.config.getoption("campaigns") + 1))


@pytest.mark.long
@pytest.mark.parametrize("rule_set", GAMES)
def test_the_books_stay_right_through_a_whole_campaign(rule_set, number, dice, tmp_path, pytestconfig):
    seed = pytestconfig.getoption("campaign_seed")
    with SidecarThread(tmp_path / "data") as sidecar:
        world = World(sidecar)
        play = Play(world, dice, GAMES[rule_set], f"{seed}/{number}")
        try:
            play.run(pytestconfig.getoption("campaign_moves"))
            # Among many campaigns, one may well get into a state that some command has no use for.
            if pytestconfig.getoption("campaigns") == 1:
                play.run_until_every_command_is_sent()
        except Exception as error:
            where = f"Campaign {number} of --campaign-seed {seed} went wrong at move {play.count}."
            error.add_note("\n".join([*play.log, where]))
            raise
        finally:
            world.close()


def test_every_command_has_a_rule():
    """The short campaigns above go on until they have sent every command that their moves name."""
    own = [command for registered in registry.GAMES.values() for command in registered.game.commands]
    ruled = {command for game in GAMES.values() for move in game.moves for command in move.sends}
    assert ruled == {command.__name__ for command in (*SHARED_COMMANDS, *own)}
    assert GAMES.keys() == registry.GAMES.keys()


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.rglob("model.py")), ids=lambda path: path.parent.name)
def test_the_model_imports_nothing_of_the_product(path):
    nodes = list(ast.walk(ast.parse(path.read_text())))
    imported = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    imported += [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    assert not [module for module in imported if module.startswith(("skillkeeper", "tests"))]
