"""The built app takes every command. The release workflow runs this file on each system."""

import os
import subprocess
from contextlib import closing

import pytest

from skillkeeper import __version__
from skillkeeper.cli.main import COMMANDS
from skillkeeper.games.registry import GAMES
from skillkeeper.home.settings import HomeSettings
from tests.support.app import free_port, unpack
from tests.support.home import AskingWorld, HomeWire
from tests.support.waiting import eventually


@pytest.fixture
def program(app_archive, tmp_path):
    return unpack(app_archive, tmp_path / "Mes téléchargements")


@pytest.mark.long
def test_it_is_small_and_takes_every_command(app_archive, program):
    assert app_archive.stat().st_size <= 30_000_000
    assert subprocess.check_output([program, "--version"], text=True).strip() == __version__
    for command in COMMANDS:
        assert f"usage: skillkeeper {command}" in subprocess.check_output([program, command, "--help"], text=True)


@pytest.mark.long
def test_it_serves_every_game_and_stops(program, tmp_path):
    port, data = free_port(), tmp_path / "data"
    # So that it finds no real Foundry to update.
    elsewhere = dict.fromkeys(("HOME", "LOCALAPPDATA", "XDG_DATA_HOME"), str(tmp_path))
    process = subprocess.Popen(
        [program, "app", "--no-browser", "--port", str(port), "--data-dir", data], env=os.environ | elsewhere
    )
    try:
        eventually(lambda: HomeSettings.load(data).address, seconds=60)
        with closing(HomeWire(port, HomeSettings.load(data).key)) as home:
            for name, game in GAMES.items():
                with closing(AskingWorld(f"ws://127.0.0.1:{port}", world=name)) as world:
                    world.world["system"] = game.system or "any"
                    world.ask()
                    home.answer(allow=True, rule_set=name)
                    assert home.page(world.call("pair")["campaign"], "party").view["tabs"][0]["page"] == "party"
            home.socket.send(home.frame("stop"))
        assert process.wait(60) == 0
    finally:
        process.kill()
