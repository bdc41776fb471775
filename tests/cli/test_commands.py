"""The commands, each as its own process."""

import json
import random
import socket
import ssl
import subprocess
import sys

import pytest
import trustme

from tests.games.future_perfect import documents as swade
from tests.games.gurps import documents as gurps
from tests.support.games import GAMES, start
from tests.support.process import SidecarProcess
from tests.support.wire import Wire


def skillkeeper(*words):
    return subprocess.run([sys.executable, "-m", "skillkeeper", *map(str, words)], capture_output=True, text=True)


def error_of(*words):
    done = skillkeeper(*words)
    assert (done.returncode > 0, done.stdout, done.stderr.count("\n")) == (True, "", 1), done
    return done.stderr


def test_ctrl_c_stops_cleanly_with_a_tab_connected(tmp_path):
    sidecar = SidecarProcess(tmp_path).start()
    wire = Wire(sidecar.address)
    assert sidecar.stop() == 0
    assert sidecar.output[-1] == "Skillkeeper has stopped. Everything is saved.\n"
    assert f"Practice table: http://127.0.0.1:{sidecar.port}/practice/\n" in sidecar.output
    wire.close()


def test_a_port_in_use_says_what_to_do(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "choose another with --port" in error_of("--port", taken.getsockname()[1], "--data-dir", tmp_path)


def test_an_unwritable_folder_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    assert "Choose another with --data-dir" in error_of("serve", "--data-dir", tmp_path / "file" / "inside")


def test_two_sidecars_cannot_share_a_folder_but_a_code_is_always_to_be_had(table):
    folder = table.sidecar.data_dir
    assert "Another Skillkeeper app is using" in error_of("serve", "--port", 0, "--data-dir", folder)
    for command in (["code"], ["serve", "--or-code"]):
        code = skillkeeper(*command, "--data-dir", folder).stdout.split("Pairing code: ")[1][:9]
        table.sidecar.code = lambda code=code: code
        assert table.pair() == "new"


def test_a_certificate_gives_wss(tmp_path):
    authority, trust = trustme.CA(), ssl.create_default_context()
    authority.configure_trust(trust)
    # The blocking client reads and writes from two threads, and can hang on the session tickets of TLS 1.3.
    trust.maximum_version = ssl.TLSVersion.TLSv1_2
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    with SidecarProcess(tmp_path / "data", arguments=("--cert", str(tmp_path / "site.pem"))) as sidecar:
        wire = Wire(f"wss://127.0.0.1:{sidecar.port}", ssl=trust)
        assert wire.call("pair", code=sidecar.code())["token"]
        wire.close()
    assert "PEM" in error_of("--cert", __file__, "--data-dir", tmp_path)


@pytest.mark.parametrize("words", [["frobnicate"], ["odds"], ["odds", "gurps", "--base", "x"], ["--port", "99999"]])
def test_a_bad_command_line_is_one_line(words):
    assert error_of(*words).startswith("skillkeeper")


@pytest.mark.parametrize("game", GAMES)
def test_inspect_reads_an_actor_and_its_messages_in_order(game, tmp_path):
    rng = random.Random(3)
    actor = game.actor(rng, "hero000000000000", "Зоя", 6)
    documents = {"actor": actor, "roll": game.roll(rng, actor), "talk": {"content": "Hello", "rolls": []}}
    for name, document in documents.items():
        (tmp_path / name).write_text(json.dumps(document, ensure_ascii=False), encoding="utf-8-sig")
    read = json.loads(skillkeeper("inspect", tmp_path / "actor", "--json", tmp_path / "roll", tmp_path / "talk").stdout)
    roll, talk = read["rolls"]
    assert read["character"] == "Зоя"
    assert roll["skill"] in [skill["name"] for skill in read["skills"]]
    assert (talk["skill"], talk["outcome"]) == (None, None)
    assert (roll["needs_gm"], talk["needs_gm"]) == (False, False)


def test_inspect_says_which_rolls_the_gm_would_be_asked_about(tmp_path):
    actor = gurps.sheet(gurps.skill("Bow", 13, 4), gurps.skill("Bow", 12, 2, uuid="another"))
    roll = gurps.skill_roll(actor, "Bow", target=12)
    messages = {
        "plain": roll,
        "attribute": gurps.message(actor, gurps.attribute_action("DX"), "DX"),
        "dice": roll | {"content": "10"},
        "misspelt": gurps.skill_roll(actor, "Boww", target=13),
        "unknown": roll | {"content": "<p>Bow</p>"},
        "damaged": roll | {"rolls": ["{"]},
    }
    for name, document in ({"actor": actor} | messages).items():
        (tmp_path / name).write_text(json.dumps(document))
    files = [tmp_path / name for name in ("actor", *messages)]
    rolls = json.loads(skillkeeper("inspect", *files, "--json").stdout)["rolls"]
    assert [reading["needs_gm"] for reading in rolls] == [False, False, False, True, True, True]

    lines = skillkeeper("inspect", *files).stdout.splitlines()[-len(messages) :]
    assert ["needs the GM" in line for line in lines] == [reading["needs_gm"] for reading in rolls]
    assert lines[0].startswith("plain: Bow (level 12, points 2), success.")
    assert lines[3].endswith("It is probably Bow (level 13, points 4).")


def inspected(folder, *documents):
    files = [folder / f"{index}.json" for index in range(len(documents))]
    for file, document in zip(files, documents, strict=True):
        file.write_text(json.dumps(document))
    rolls = json.loads(skillkeeper("inspect", *files, "--json").stdout)["rolls"]
    return [(roll["skill"], roll["outcome"], roll["needs_gm"]) for roll in rolls]


@pytest.mark.parametrize("exported", [False, True])
def test_inspect_reads_the_actors_own_part_of_a_shared_card(tmp_path, exported):
    hero = swade.sheet(swade.skill("Notice"))
    others = [swade.token_bar_part(swade.sheet(actor_id=f"other{n:011}"), "Notice", [2, 3]) for n in range(2)]
    mine, waiting = swade.token_bar_part(hero, "Notice", [5, 2]), swade.token_bar_part(hero, "Notice")
    cards = [swade.token_bar_card(*parts) for parts in ([*others, mine], [others[0], waiting], others)]
    if exported:
        hero["_stats"] = {"exportSource": {"uuid": f"Actor.{hero.pop('_id')}"}}
    assert inspected(tmp_path, hero, *cards) == [("Notice", "success", False), *[(None, None, False)] * 2]


@pytest.mark.parametrize("earlier", [1, 2])
def test_inspect_asks_about_a_reroll_that_fits_several_rolls(tmp_path, earlier):
    hero = swade.sheet(swade.skill("Notice"))
    first, again = swade.core_roll(hero, "Notice", [2, 3]), swade.core_roll(hero, "Notice", [5, 2], rerollMode="benny")
    expected = [*[("Notice", "failure", False)] * earlier, ("Notice", "success", earlier > 1)]
    assert inspected(tmp_path, hero, *[first] * earlier, again) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("{", "not valid JSON"),
        ("[]", "a single Foundry document"),
        ("{}", "not a kind of actor"),
    ],
)
def test_inspect_names_what_is_wrong_with_a_file(tmp_path, content, cause):
    if content:
        (tmp_path / "actor.json").write_text(content)
    assert cause in error_of("inspect", tmp_path / "actor.json")


def test_a_campaign_is_listed_exported_and_imported_unchanged(table, tmp_path):
    game = GAMES[0]
    (hero, _), rng = start(table, game)
    table.roll(game.roll(rng, hero))
    table.step(game.STEP)
    here, there, file = ("--data-dir", table.sidecar.data_dir), ("--data-dir", tmp_path / "there"), tmp_path / "c.json"
    (listed,) = json.loads(skillkeeper("campaigns", "--json", *here).stdout)
    assert (listed["id"], listed["rule_set"], listed["steps"]) == (table.world_state["campaign"], game.RULE_SET, 1)

    assert skillkeeper("export", "Test world", file, *here).returncode == 0
    assert "File exists" in error_of("export", "Test world", file, *here)
    assert "No campaign" in error_of("export", "Other", *here)
    assert "Hero 1" in skillkeeper("export", listed["id"], "--csv", *here).stdout

    assert "Stop it first" in error_of("import", file, *here)
    assert skillkeeper("import", file, *there).returncode == 0
    assert "--replace" in error_of("import", file, *there)
    assert skillkeeper("import", file, "--replace", *there).returncode == 0
    assert json.loads(skillkeeper("export", listed["id"], *there).stdout) == json.loads(file.read_bytes())
