"""What a GM installs, from outside the checkout. These tests fetch the dependencies from the package registries."""

import io
import json
import os
import shutil
import subprocess
import sys
import zipfile
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect
from uv import find_uv_bin

from skillkeeper import __version__
from tests.browser.harness.home import open_home
from tests.browser.harness.room import open_room
from tests.browser.harness.site import ROOT, serve_site
from tests.support.process import SidecarProcess


def run(*command, cwd, **environment):
    done = subprocess.run(command, cwd=cwd, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def uv(*arguments, cwd, **environment):
    run(find_uv_bin(), *arguments, "--python", sys.executable, cwd=cwd, **environment)


@pytest.fixture
def source(tmp_path):
    """The work tree as a new clone would have it: no bundles, and no node_modules."""
    folder = tmp_path / "source"
    for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT).split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def install_from_wheel(source, folder, tool_folders):
    uv("build", "--sdist", "--out-dir", folder, cwd=source)
    assert not (source / "foundry-module/node_modules/fvtt-types").exists()
    without_node = {"PATH": str(folder)}
    uv("build", "--wheel", next(folder.glob("*.tar.gz")), "--out-dir", folder, cwd=folder, **without_node)
    uv("tool", "install", next(folder.glob("*.whl")), cwd=folder, **without_node, **tool_folders)


def install_from_git(source, folder, tool_folders):
    run("git", "init", cwd=source)
    run("git", "add", ".", cwd=source)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    run("git", *identity, "commit", "--message", "Source", cwd=source)
    uv("tool", "install", f"git+{source.as_uri()}", cwd=folder, **tool_folders)


@pytest.mark.long
@pytest.mark.parametrize("install", [install_from_wheel, install_from_git])
def test_an_installed_copy_serves_and_installs_a_module_that_loads(install, source, tmp_path, browser, bundles):
    install(source, tmp_path, {"UV_TOOL_DIR": str(tmp_path / "tools"), "UV_TOOL_BIN_DIR": str(tmp_path / "bin")})
    shutil.rmtree(source)
    command = tmp_path / "bin/skillkeeper"
    run(command, "install", "--foundry-data", tmp_path, cwd=tmp_path)
    module = tmp_path / "Data/modules/skillkeeper"
    assert json.loads((module / "module.json").read_bytes())["version"] == __version__
    english = "from skillkeeper.core import english, text; print(english.english(text.say('form.date')))"
    python = tmp_path / "tools/skillkeeper/bin/python"
    assert run(python, "-c", english, cwd=tmp_path) == "Choose a date.\n"

    with SidecarProcess(tmp_path / "campaigns", python=python) as sidecar:
        own_url = f"http://127.0.0.1:{sidecar.port}"
        with build_opener(ProxyHandler({})).open(f"{own_url}/module.zip") as response:
            archive = zipfile.ZipFile(io.BytesIO(response.read()))
        assert sorted(name.rpartition("/")[2] for name in archive.namelist() if not name.endswith("/")) == sorted(
            path.name for path in module.rglob("*") if path.is_file()
        )
        with serve_site(module) as site, open_room(browser, site.url, sidecar) as room:
            gm = room.open("gurps").pair("gurps")
            expect(gm.open_party()).to_contain_text(gm.evaluate("game.actors.contents[0].name"))
        with open_room(browser, own_url, sidecar) as room:
            expect(room.open("forge", sidecar=None).window()).to_contain_text("Start the campaign")
            open_home(room.context, sidecar.home_link)
