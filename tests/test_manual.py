"""The manual's commands print what it says, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from skillkeeper.cli.main import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}
TRANSCRIPTS = [found for text in PAGES.values() for found in re.findall(r"```console\n\$ (.*)\n([^`]*)```", text)]


@pytest.mark.parametrize(("command", "output"), TRANSCRIPTS, ids=[command for command, _ in TRANSCRIPTS])
def test_a_transcript_is_what_its_command_prints(command, output, capsys):
    main(shlex.split(command)[1:])
    assert capsys.readouterr().out == output


def test_every_command_is_in_the_manual():
    page = PAGES[ROOT / "docs/commands.md"]
    assert [name for name in COMMANDS if not re.search(rf"`skillkeeper \[?{name}", page)] == []


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links_and_pictures_exist(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[page]):
        path = page.parent / target if target else page
        assert path.exists(), target
        assert not anchor or anchor in anchors(path), anchor


def test_the_architecture_names_files_that_exist():
    named = re.findall(r"`([\w/-]+\.(?:py|mjs))`", (ROOT / "docs/architecture.md").read_text(encoding="utf-8"))
    folders = [ROOT / "sidecar/skillkeeper", ROOT / "foundry-module/src", ROOT / "tests"]
    assert len(named) > 30
    assert [name for name in named if not any((folder / name).exists() for folder in folders)] == []
