"""The manual's commands run, its words are those on the screen, and its links lead somewhere.

In the manual, **this** is a label on some screen, and __this__ is only emphasis.
"""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import trustme

from skillkeeper.cli.main import COMMANDS, main
from skillkeeper.core.english import catalogue
from tests.games.gurps import documents as gurps
from tests.games.gurps.builds import character, skill
from tests.games.gurps.gcs_files import saved
from tests.games.gurps.gcs_model import imported

ROOT = Path(__file__).parents[1]
PAGES = {
    path: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), ROOT / "foundry-module/practice-table/README.md"]
}
USERS_PAGES = [
    ROOT / f"docs/{name}.md"
    for name in (
        *("install", "game-master", "players", "gurps", "future-perfect", "forge"),
        *("forecast", "data-safety", "troubleshooting", "hosting"),
    )
]
TRANSCRIPTS = [found for text in PAGES.values() for found in re.findall(r"```console\n\$ (.*)\n([^`]*)```", text)]
EXPORT = ROOT / "tests/ledger/formats/2/gurps.export.json"
CAMPAIGN = json.loads(EXPORT.read_bytes())["campaign"][0]["record"]["id"]

LABELS_OF_OTHER_PROGRAMS = {
    *("Game Settings", "Manage Modules", "Install Module", "Manifest URL"),  # Foundry
    *("skillkeeper", "Extract All", "More info", "Run anyway"),  # Windows
    *("Done", "System Settings", "Privacy & Security", "Open Anyway"),  # macOS
    *("My Foundry", "Games Configuration", "Table Tools", "Summon Import Wizard", "Analyze"),  # The Forge
    "Install found packages from the Bazaar",
}
# Labels that are put together on the screen, with the part of each that is in the language file.
JOINED_LABELS = {"Plan ahead: Downtime": "Plan ahead: {title}", "Undo": "Undo: {title}"}

# What the tests type in place of the manual's placeholders, and of its folders, ports and addresses.
ARGUMENTS = {
    "N": "10",
    "RULE-SET": "gurps --base 12 --skills 4 --days 90",
    "SKILL": "Saber",
    "F": "hero.gcs",
    "CAMPAIGN": CAMPAIGN,
    "...": "",
    **dict.fromkeys(["D", "/path/to/foundrydata"], "foundry"),
    **dict.fromkeys(["H", "0.0.0.0"], "127.0.0.1"),
    **dict.fromkeys(["P", "30418"], "0"),
    "/var/lib/skillkeeper": "service",
}


def command_lines():
    """Each command with none of its [options], and with all of them. A link that only names a command is left out."""
    in_text = r"(?<!\[)`skillkeeper( [^`]+)`"
    in_block = r"^(?:skillkeeper|.*/opt/skillkeeper/skillkeeper)( [a-z]+(?: --.*)?)$"
    for text in PAGES.values():
        for form in re.findall(in_text, text) + re.findall(in_block, text, re.MULTILINE):
            shortest = form
            while "[" in shortest:
                shortest = re.sub(r" \[[^][]*\]", "", shortest)
            yield from (f"skillkeeper{line}" for line in (shortest, re.sub(r"[][]", "", form)))


def arguments_of(line):
    return [typed for word in line.split()[1:] for typed in ARGUMENTS.get(word, word).split()]


COMMAND_LINES = sorted(set(command_lines()))
SERVING = [line for line in COMMAND_LINES if line.split()[1:2] in ([], ["serve"], ["app"])]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere, the user's own folders cannot be replaced.")


@pytest.fixture
def computer(tmp_path, monkeypatch):
    """A home folder with every file that the manual's commands name. It is also the working folder."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith("XDG_")]:
        monkeypatch.delenv(name)
    for name, value in {"HOME": str(tmp_path), "BROWSER": "true", "SKILLKEEPER_PORT": "0"}.items():
        monkeypatch.setenv(name, value)
    for folder in ("foundry", ".local/share/FoundryVTT"):
        (tmp_path / folder / "Data").mkdir(parents=True)

    hero = character(skill("Saber", "dx/a", 8, "dx-5"))
    Path("hero.gcs").write_bytes(saved(hero))
    Path("ACTOR.json").write_text(json.dumps(imported(hero)))
    Path("MESSAGE.json").write_text(json.dumps(gurps.skill_roll(imported(hero), "Saber")))
    certificate = trustme.CA().issue_cert("127.0.0.1")
    certificate.cert_chain_pems[0].write_to_path("chain.pem")
    certificate.private_key_pem.write_to_path("key.pem")


@on_linux
@pytest.mark.parametrize("line", [line for line in COMMAND_LINES if line not in SERVING])
def test_a_command_runs(line, computer, bundles, capfd):
    arguments = arguments_of(line)
    if arguments[0] == "import":
        shutil.copy(EXPORT, "FILE")
    else:
        main(["import", str(EXPORT)])
    capfd.readouterr()
    main(arguments)
    printed = capfd.readouterr().out
    assert json.loads(printed) if "--json" in arguments else printed or Path("FILE").stat().st_size


@on_linux
@pytest.mark.parametrize("line", SERVING)
def test_a_command_that_serves_starts_and_stops(line, computer):
    command = [sys.executable, "-m", "skillkeeper", *arguments_of(line)]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
        assert any("Pairing code" in printed for printed in process.stdout)
        process.send_signal(signal.SIGINT)
        assert "Everything is saved." in process.stdout.read()


@pytest.mark.parametrize(("command", "output"), TRANSCRIPTS, ids=[command for command, _ in TRANSCRIPTS])
def test_a_transcript_is_what_its_command_prints(command, output, capsys):
    main(shlex.split(command)[1:])
    assert capsys.readouterr().out == output


def test_every_command_is_in_the_manual():
    assert COMMANDS.keys() <= {word for line in COMMAND_LINES for word in line.split()[1:2]}


def test_every_make_target_exists():
    named = set(re.findall(r"(?:^|`)make ([\w-]+)(?=`| +[A-Z#])", "\n".join(PAGES.values()), re.MULTILINE))
    targets = set(re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(encoding="utf-8"), re.MULTILINE))
    assert {"test", "soak", "release"} <= named <= targets


def test_an_export_has_the_tables_that_the_manual_lists(tmp_path):
    main(["import", str(EXPORT), "--data-dir", str(tmp_path)])
    main(["export", CAMPAIGN, str(tmp_path / "export"), "--data-dir", str(tmp_path)])
    tables = {key: rows for key, rows in json.loads((tmp_path / "export").read_bytes()).items() if type(rows) is list}
    rows = re.findall(r"^\| `(\w+)` \| (`.*?) \|", PAGES[ROOT / "docs/commands.md"], re.MULTILINE)
    listed = {table: re.findall(r"\w+", keys) for table, keys in rows}
    assert listed.keys() == tables.keys()
    assert [table for table, rows in tables.items() if rows and list(rows[0]) != listed[table]] == []


def on_one_line(page):
    return " ".join(PAGES[page].split())


@pytest.mark.parametrize("page", [*USERS_PAGES, ROOT / "docs/api.md"], ids=lambda path: path.name)
def test_every_bold_label_is_on_a_screen(page):
    labels = {JOINED_LABELS.get(label, label) for label in re.findall(r"\*\*(\w.*?)\*\*", on_one_line(page))}
    assert labels
    assert labels - LABELS_OF_OTHER_PROGRAMS - set(catalogue().values()) == set()


def test_troubleshooting_quotes_messages_that_exist():
    page = on_one_line(ROOT / "docs/troubleshooting.md")
    quotes = [part.strip() for quote in re.findall(r'"(.*?)"', page) for part in quote.split("…")]
    terminal = (ROOT / "sidecar/skillkeeper/cli/serve.py").read_text(encoding="utf-8")
    messages = "\n".join([*catalogue().values(), terminal]).replace("{port}", "30417")
    assert len(quotes) > 20
    assert [quote for quote in quotes if quote not in messages] == []


@pytest.mark.parametrize("page", USERS_PAGES, ids=lambda path: path.name)
def test_a_users_page_has_none_of_the_codes_words(page):
    prose = re.sub(r"`[^`]*`", "", on_one_line(page))
    assert re.findall(r"\b(?:sidecar|ledger|commit|lease|consum|upkeep|provisional)\w*", prose, re.IGNORECASE) == []


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda path: str(path.relative_to(ROOT)))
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
