import argparse
import plistlib
import subprocess
import sys
from pathlib import Path

import pytest

from skillkeeper.cli import launcher
from skillkeeper.core.errors import SkillkeeperError

HOME = Path("/home/Zoë $1 100%")
FOLDERS = launcher.Folders(HOME, HOME / "Desktop", HOME / "data", HOME / "config")


def run(*arguments):
    parser = argparse.ArgumentParser()
    launcher.add_arguments(parser)
    launcher.run(parser.parse_args(arguments))


@pytest.fixture
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_DESKTOP_DIR"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / "Desktop").mkdir()
    return tmp_path


@pytest.mark.parametrize(
    ("at_login", "place"), [(False, "Desktop"), (True, "data/Microsoft/Windows/Start Menu/Programs/Startup")]
)
def test_windows_gets_a_batch_file(at_login, place):
    files = launcher.launcher_files("win32", r"C:\Users\Zoë 100%\python.exe", FOLDERS, at_login=at_login)
    assert list(files) == [HOME / place / "Skillkeeper.cmd"]
    assert files[HOME / place / "Skillkeeper.cmd"].split("\r\n")[1:] == [
        "chcp 65001 >nul",
        "title Skillkeeper",
        r'"C:\Users\Zoë 100%%\python.exe" -P -m skillkeeper serve --or-code || pause',
        "",
    ]


def test_macos_gets_a_command_file_or_an_agent_that_opens_one_in_terminal():
    clicked = launcher.launcher_files("darwin", "/python", FOLDERS, at_login=False)
    at_login = launcher.launcher_files("darwin", "/python", FOLDERS, at_login=True)
    agent = plistlib.loads(at_login[HOME / "Library/LaunchAgents/skillkeeper.sidecar.plist"].encode())
    *opener, script = agent.pop("ProgramArguments")
    assert agent == {"Label": "skillkeeper.sidecar", "RunAtLoad": True}
    assert opener == ["/usr/bin/open", "-a", "Terminal"]
    assert clicked == {HOME / "Desktop/Skillkeeper.command": at_login[Path(script)]}


@pytest.mark.parametrize(
    ("at_login", "place", "script"),
    [(False, "data/applications", "start.sh"), (True, "config/autostart", "at-login.sh")],
)
def test_linux_gets_a_desktop_entry_that_opens_a_terminal(at_login, place, script):
    files = launcher.launcher_files("linux", "/python", FOLDERS, at_login=at_login)
    entry = HOME / place / "skillkeeper.desktop"
    assert set(files) == {entry, HOME / "data/skillkeeper-launcher" / script}
    assert "Terminal=true" in files[entry].splitlines()
    assert rf'Exec=/bin/sh "/home/Zoë \\$1 100%%/data/skillkeeper-launcher/{script}"' in files[entry].splitlines()


@pytest.mark.parametrize(("status", "wait"), [(0, ""), (1, "Press Enter to close. ")])
def test_the_written_script_runs_the_sidecar_and_waits_after_an_error(home, monkeypatch, status, wait):
    python = home / "it's $python"
    python.write_text(f'#!/bin/sh\necho "$@"\nexit {status}\n')
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    run()
    (script,) = (path for path in home.rglob("*") if path.suffix in (".sh", ".command"))
    output = subprocess.run([script], input="\n", capture_output=True, text=True, check=True).stdout
    assert output == f"-P -m skillkeeper serve --or-code\n{wait}"


def test_each_kind_is_removed_on_its_own(home, capsys):
    def written():
        return {path for path in home.rglob("*") if path.is_file()}

    run()
    clicked = written()
    assert any(path.parent == home / "Desktop" for path in clicked)
    run("--at-login")
    assert written() > clicked
    run("--at-login", "--remove")
    assert written() == clicked
    run("--remove")
    run("--remove")
    assert written() == set()
    assert capsys.readouterr().out.endswith("There was no such launcher to remove.\n")


def test_a_place_that_cannot_be_written_is_named(home):
    for name in (".local", "Library"):
        (home / name).touch()
    with pytest.raises(SkillkeeperError, match=f"could not be written.*{home}"):
        run("--at-login")
