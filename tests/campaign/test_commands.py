"""Every command, sent by the GM, by the character's owner and by another player."""

import json
from datetime import date

import pytest

from skillkeeper.campaign.commands.base import RecoveryCommand
from skillkeeper.campaign.commands.dispatcher import SHARED_COMMANDS
from skillkeeper.games.registry import GAMES
from tests.fourth_rule_set import documents as ticks_documents
from tests.games.forge import documents as forge
from tests.games.future_perfect import documents as future_perfect
from tests.games.gurps import documents as gurps
from tests.games.gurps import gcs_files
from tests.support.documents import uuid
from tests.support.games import start
from tests.support.pages import Refused

OWNERS_MAY_SEND = {"RequestStep", "ReadGcsFile", "ForgetGcsFile", "UpdateGcsFile", "CommitStep"}
OWNERS_MAY_SEND |= {"RequestPlan", "RequestMark", "LeaveRequest", "WithdrawRequest", "DismissAnswer"}


def ledger_of(table):
    export = json.loads(table.send({"type": "ExportCampaign"}, apply=False)["content"])
    return {part: rows for part, rows in export.items() if isinstance(rows, list)}


def roll(table, **options):
    return table.roll(table.game.roll(table.rng, table.hero), **options)


def attack(table, **options):
    return table.roll(future_perfect.core_roll(table.hero, "Athletics", [5, 2], **options))


def unknown_weapon(table):
    table.roll(gurps.skill_roll(table.hero, "Juggling"))
    return table.page("party").command("Confirm")


def remembered_answer(table, button):
    table.send(unknown_weapon(table))
    return table.page("answers", character=table.character).command(button)


def reroll(table):
    attack(table)
    return attack(table, rerollMode="benny")


def ambiguous_reroll(table):
    attack(table), reroll(table)
    return table.page("party").command("tie")


def disputed_roll(table):
    message = attack(table)
    table.step("session")
    table.edit(message, future_perfect.core_roll(table.hero, "Athletics", [2, 2]))
    return table.page("party").command("dismiss")


def opened_advancement(table):
    roll(table)
    table.press("step", "open", kind="advance")
    return table.page("step", kind="advance", character=table.character, player=True).command("commit")


def last_step(table):
    table.step("session")
    return table.page("undo").command("undo")


def last_part(table):
    table.step("session")
    return table.page("undo-part", character=table.character).command("undo")


def opening(table):
    roll(table)
    return table.page("step", {f"part/{table.character}": True}, kind="advance").command("open")


def plan(table):
    return table.page("plan", {"note": "Fishing"}, kind="downtime", character=table.character).command("ask")


def waiting_plan(table):
    table.send(plan(table), player=True)
    return table.page("party").command("approve")


def request(table):
    page = table.page("step", {"score/stamina": "1.5"}, kind="enter", character=table.character, player=True)
    return page.command("ask")


def waiting_request(table):
    table.send(request(table), player=True)
    return table.page("step", **table.page("party").link("Review")["params"]).command("decline")


def deleted_actor(table):
    heir = list(table.actors.values())[1]
    del table.actors[table.hero["_id"]]
    table.sync()
    return {"type": "MoveHistory", "character": table.character, "heir": uuid(heir)}


def unwritten_update(table):
    table.drop_writes = 99
    table.step("adjust", gurps.adjustment(table.rng, table.hero) | {"note": "Lost"}, character=table.character)
    return table.page("party").command("keep")


def gcs_file(table, command):
    file = gcs_files.upload(gcs_files.saved())
    table.hero.update(gcs_files.imported_actor(actor_id=table.hero["_id"]))
    table.sync()
    if command != "ReadGcsFile":
        table.send({"type": "ReadGcsFile", "character": table.character, "file": file})
    return {"character": table.character} | ({} if command == "ForgetGcsFile" else {"file": file})


def waiting_import(table):
    table.press("forge-skills", "import", file=forge.csv_upload(b"Name,Kind\nMarsh Lore,basic\n"))
    return table.page("forge-skills")


def button(page, name, values=None, **params):
    return lambda table: table.page(page, values, character=table.character, **params).command(name)


def given(**fields):
    return lambda table: fields


# For each command: a game, and how to get a campaign of it ready and make a command that the GM's would carry out.
CASES = {
    "VoidUses": (gurps, lambda table: {"uses": [roll(table)]}),
    "AcceptUses": (gurps, lambda table: {"uses": [roll(table, attended=False)]}),
    "TagUse": (forge, lambda table: {"use": roll(table), "tag": "nothing-to-gain"}),
    "IgnoreReroll": (future_perfect, lambda table: {"reroll": reroll(table)}),
    "RuleOnUse": (future_perfect, lambda table: {"use": roll(table), "target": 7}),
    "TieReroll": (future_perfect, ambiguous_reroll),
    "AnswerDoubts": (gurps, unknown_weapon),
    "ChangeAnswers": (gurps, lambda table: remembered_answer(table, "save")),
    "ForgetAnswer": (gurps, lambda table: remembered_answer(table, "forget")),
    "AddUse": (gurps, lambda table: {"character": table.character, "id": "one", "skill": "Broadsword"}),
    "DismissDispute": (future_perfect, disputed_roll),
    "SetPaused": (gurps, given(paused=True)),
    "CommitStep": (forge, opened_advancement),
    "EndSession": (gurps, given()),
    "UndoStep": (gurps, last_step),
    "UndoPart": (future_perfect, last_part),
    "OpenStep": (forge, opening),
    "CancelTerms": (forge, lambda table: {"kind": "advance", "party": [table.character]}),
    "SaveDraft": (gurps, given(key="downtime", fields={"days": "90"})),
    "DiscardDraft": (gurps, given(key="downtime")),
    "RuleOnUses": (gurps, lambda table: {"uses": [roll(table), roll(table)], "void": True}),
    "RequestPlan": (gurps, plan),
    "RequestMark": (
        future_perfect,
        lambda table: {"character": table.character, "use": attack(table), "tag": "unique"},
    ),
    "LeaveRequest": (gurps, lambda table: table.stored_page(table.hero, "plan", kind="downtime").command("ask")),
    "WithdrawRequest": (forge, lambda table: waiting_request(table) | {"type": "WithdrawRequest"}),
    "DismissAnswer": (forge, lambda table: waiting_request(table) | {"type": "DismissAnswer"}),
    "AcceptRequest": (gurps, waiting_plan),
    "RequestStep": (forge, request),
    "DeclineRequest": (forge, waiting_request),
    "SetTracked": (gurps, lambda table: {"character": table.character, "tracked": False}),
    "MoveHistory": (gurps, deleted_actor),
    "ResolveDifferences": (gurps, unwritten_update),
    "ChangeRules": (gurps, given(values={"spells_at_risk": False})),
    "SetCountFrom": (gurps, given(day="2020-01-01")),
    "BackUp": (gurps, given()),
    "ExportCampaign": (gurps, given()),
    "ExportHistory": (gurps, given()),
    "RevokeBrowser": (gurps, given(browser="another")),
    "SaveMaintenance": (gurps, button("maintenance", "save", {"memory": "eidetic"})),
    "SaveOccupations": (gurps, button("occupations", "save", {"new/name": "Medic"})),
    "ReadGcsFile": (gurps, lambda table: gcs_file(table, "ReadGcsFile")),
    "ForgetGcsFile": (gurps, lambda table: gcs_file(table, "ForgetGcsFile")),
    "UpdateGcsFile": (gurps, lambda table: gcs_file(table, "UpdateGcsFile")),
    "SaveAwards": (future_perfect, given(ixp={"failure": 2})),
    "AddOwnSkill": (future_perfect, given(name="Xeno-Cooking", attribute="spirit")),
    "RemoveOwnSkill": (future_perfect, given(name="Xeno-Cooking")),
    "SaveTraits": (future_perfect, lambda table: {"character": table.character, "rank": 2}),
    "SaveListedSkill": (forge, button("forge-skill", "save", {"name": "Nets"})),
    "RemoveListedSkill": (forge, lambda table: {"skill": forge.skill_list(9)[-1].id}),
    "ImportSkillList": (forge, given(file=forge.csv_upload(b"Name,Kind\nNets,basic\n"))),
    "ConfirmSkillImport": (forge, lambda table: waiting_import(table).command("confirm-import")),
    "CancelSkillImport": (forge, lambda table: waiting_import(table).command("cancel-import")),
    "UndoListChange": (forge, button("forge-skills", "undo")),
    "ExportSkillList": (forge, given()),
    "SaveCharacteristics": (forge, button("forge-characteristics", "save", {"new/name": "Luck"})),
    "RemoveCharacteristic": (forge, given(characteristic="stamina")),
}
RECOVERY_COMMANDS = [model for model in SHARED_COMMANDS if issubclass(model, RecoveryCommand)]
RECOVERY_FIELDS = {"StartCampaign": {"rule_set": "forge", "count_from": str(date.min)}, "RestoreBackup": {"backup": ""}}


def test_the_table_has_every_command():
    games = [registered.game for registered in GAMES.values()]
    models = {*SHARED_COMMANDS, *(model for game in games for model in game.commands)} - {*RECOVERY_COMMANDS}
    assert sorted(model.__name__ for model in models) == sorted(CASES)


@pytest.mark.parametrize("sender", ["gm", "owner", "stranger"])
@pytest.mark.parametrize("name", CASES)
def test_who_may_send_each_command(table, name, sender):
    table.game, make = CASES[name]
    (table.hero, other), table.rng = start(table, table.game)
    table.game.prepare(table, skills=9)
    table.character = uuid(table.hero)
    command = {"type": name} | make(table)
    player = {"gm": False, "owner": [table.character], "stranger": [uuid(other)]}[sender]
    if sender == "gm" and name in ("CommitStep", "RequestStep"):
        # A preview is drawn for its reader.
        values = {"score/stamina": "1.5", f"part/{table.character}": True}
        shown = table.page("step", values, kind=command["kind"], character=table.character)
        command = shown.command("commit") | {"type": name}

    before = ledger_of(table)
    if sender == "gm" or (sender == "owner" and name in OWNERS_MAY_SEND):
        assert table.send(command, player=player, apply=False)["paired"] is None
    else:
        with pytest.raises(Refused, match=r"Only the GM|a character that you own"):
            table.send(command, player=player)
        assert ledger_of(table) == before


@pytest.mark.parametrize("model", RECOVERY_COMMANDS, ids=lambda model: model.__name__)
@pytest.mark.parametrize("owns", [True, []], ids=["owner", "stranger"])
def test_only_the_gm_may_start_or_recover_a_campaign(table, model, owns):
    """`test_world_status.py` sends each of these as the GM, in every status."""
    table.pair()
    with pytest.raises(Refused, match="Only the GM"):
        table.send({"type": model.__name__} | RECOVERY_FIELDS.get(model.__name__, {}), player=owns)
    assert table.connect() == "new"


@pytest.mark.parametrize("change", [{"kind": "adjust"}, {"kind": "enter"}, {"character": ""}, {"note": "By the GM"}])
def test_an_owner_commits_only_the_step_that_was_opened_to_them(table, change):
    table.game = forge
    (table.hero, _), table.rng = start(table, forge)
    table.character = uuid(table.hero)
    command, before = opened_advancement(table), ledger_of(table)
    with pytest.raises(Refused):
        table.send(command | change, player=True)
    assert ledger_of(table) == before


@pytest.mark.parametrize(
    "bulk", ["Don't count the rest", "Accept all suggestions", "Count them all", "Don't count any"]
)
def test_a_bulk_button_leaves_alone_a_roll_that_arrived_after_its_page_was_drawn(ticks, bulk):
    name = {"Don't count the rest": "Juggle", "Accept all suggestions": "Climb a wall"}.get(bulk, "Climb")
    ticks.roll(ticks_documents.roll(ticks.ada, name), attended=name != "Climb")
    command = ticks.page("party").command(bulk)
    unseen = ticks.roll(ticks_documents.roll(ticks.bram, name), attended=name != "Climb")
    waiting = ticks.verdict(unseen).text
    ticks.send(command)
    assert ticks.verdict(unseen).text == waiting
    assert ticks.page("party").button(bulk)["command"] not in (None, command)


def test_a_request_changes_only_what_was_asked_for(table):
    (hero, _), _ = start(table, forge)
    scores, who = hero["flags"]["skillkeeper"]["forge"]["scores"], {"character": uuid(hero)}
    table.ask("enter", {"score/stamina": "1.5"}, **who)
    table.ask("enter", {"score/dexterity": "21"}, **who)
    table.approve()
    table.step("enter", {"score/strength": "30"}, **who)
    table.approve()
    assert [scores[name] for name in ("stamina", "dexterity", "strength")] == [1.5, 21, 30]


def test_ending_a_session_starts_no_campaign(table):
    table.pair()
    with pytest.raises(Refused, match="has not finished setting up"):
        table.send({"type": "EndSession"})
    assert table.connect() == "new"


@pytest.mark.parametrize(
    ("misspelt", "cause"),
    [({"tags": ["nothing to gain"]}, "nothing-to-gain"), ({"outcome": "sucess"}, "outcome"), ({"tag": "x"}, "tag")],
)
def test_a_use_with_anything_misspelt_is_refused(table, misspelt, cause):
    (hero, _), _ = start(table, forge)
    with pytest.raises(Refused, match=cause):
        table.send({"type": "AddUse", "character": uuid(hero), "id": "one", "skill": "Marsh Lore"} | misspelt)
    assert table.use_rows() == []


def test_a_players_copy_is_offered_until_it_has_been_written(ticks):
    ticks.drop_copies = 3  # One goes on the patch that comes with the answer to the roll.
    ticks.roll(ticks_documents.roll(ticks.ada, "Climb"))
    assert ticks.players_copy(ticks.ada)["pending"] == 0
    assert ticks.players_copy(ticks.ada)["pending"] == 1
    assert ticks.wire.call("pending_writes", held=ticks.held())["copies"] == {}
