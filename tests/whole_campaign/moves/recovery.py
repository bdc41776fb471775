"""A world and its ledger come apart, and the GM brings them together."""

from copy import deepcopy

import pytest

from tests.support.documents import upload
from tests.support.pages import Refused
from tests.whole_campaign.checks import same
from tests.whole_campaign.moves import rolls, steps
from tests.whole_campaign.play import Moves

move = Moves()


def _remedy(play, status, button, **options):
    same(play.world.status, status, "The world's status")
    play.note(status, "and the GM chooses", button)
    play.world.press("party", button, **options)
    if button == "import" and play.world.status != "open":
        play.world.press("party", "use-export")  # After a look at what it would change.
    same(play.world.status, "open", "The world's status afterwards")


def _admit_all(play):
    for character in filter(play.books.unaccepted, play.books.party):
        rolls.admit(play, character)


@move(1, "StartCampaign", "ExportHistory", "RevokeBrowser")
def do_what_changes_nothing(play):
    """Starting a second time is refused."""
    with pytest.raises(Refused):
        play.world.send({"type": "StartCampaign", "rule_set": play.documents.RULE_SET, "count_from": "2020-01-01"})
    assert play.world.press("upkeep", "export-history")["content"]
    play.world.send({"type": "RevokeBrowser", "browser": "another"})
    with play.world.stopped():
        pass


@move(4, "ReplaySteps", "RewindSteps")
def restore_the_world(play):
    world, books = play.world, play.books
    backup, earlier = world.back_up_world(), deepcopy(books)
    answers_before = play.edits_written_over
    if play.chance(0.4):
        play.make(steps.undo)
    play.meanwhile(3)
    lost_steps = world.world_state["lastStep"] != backup["world_state"]["lastStep"]
    lost_rolls = [key for key, card in world.messages.items() if key not in backup["messages"] and not card["secret"]]
    play.note("the world is restored")
    world.restore_world(backup)
    if not (lost_steps or lost_rolls):
        return
    answer = play.pick(["replay", *["rewind"] * 2 * lost_steps, *world.buttons("rewind-and-void")])
    _remedy(play, "world_behind", answer)
    if answer == "replay" and play.edits_written_over > answers_before and world.buttons("write/"):
        # The edit has come back with the world, and is not written over a second time unasked.
        steps.settle_differences(play, "write")
    if answer != "replay":
        books.go_back_to(earlier)
    if answer == "rewind-and-void":
        books.forget_sessions_since(earlier)
        # A secret roll before the first public one may have been made before the backup, for all the GM can know.
        for character in books.party:
            for use in character.open_uses:
                use.set_aside |= use.id >= lost_rolls[0]


@move(1, "ExportCampaign", "ImportCampaign")
def lose_the_ledger_and_import_an_export(play):
    """A roll made since comes back from its player's copy. What did not count may have been voided since."""
    books = play.books
    exported = upload("campaign.json", play.world.press("upkeep", "export")["content"])
    character = play.someone()
    since = rolls.make_roll(play, character) if play.chance() else None
    play.world.write_pending()
    play.world.lose_ledger()
    _remedy(play, "missing", "import", file=exported)
    if since:
        if books.rules.earns(character, since):
            since.ruled_skill, since.ruled_success = since.rolled, since.success
        for character in books.characters:
            for use in character.open_uses:
                use.accepted |= books.counts(character, use)
        books.doubt_all_uses()


@move(1, "BackUp", "RestoreBackup")
def damage_the_ledger_and_restore_a_backup(play):
    play.world.press("upkeep", "back-up")
    play.world.lose_ledger(leaving=b"no ledger" * 999)
    _remedy(play, "damaged", "restore")


@move(1, "RebuildFromSheets")
def take_the_balances_from_the_sheets(play):
    """With the chat cleared too, what is left is what the players could see."""
    world, books, paused = play.world, play.books, play.chance()
    _admit_all(play)
    if paused:
        world.press("party", "pause")
    world.messages.clear()
    world.lose_ledger()
    _remedy(play, "missing", "from-sheets")
    if paused:
        world.press("party", "resume")
    books.keep_only_what_players_see()


@move(1, "CarryOn")
def put_an_older_ledger_in_place(play):
    """The GM goes on with it, and so without the session end that it lacks."""
    world, earlier, sheets = play.world, deepcopy(play.books), deepcopy(play.world.actors)
    with world.stopped() as path:
        older = path.read_bytes()
    play.make(play.game.end_session)
    if world.actors != sheets or len(play.books.steps) == len(earlier.steps):
        return
    world.messages.clear()
    world.lose_ledger(leaving=older)
    _remedy(play, "ledger_behind", "carry-on")
    play.books = earlier
    earlier.doubt_all_uses()
    _admit_all(play)


@move(1, "MoveCampaign", "BranchCampaign")
def copy_the_world(play):
    """Play goes on in the copy, with the same history either way."""
    play.world.world = play.new_id()
    play.world.connect()
    _remedy(play, "copied", play.pick(["moved", "branch"]))


@move(1, "AddAddress")
def open_the_world_at_another_address(play):
    play.world.origin = f"http://localhost:{30000 + play.count}"
    play.world.pair()
    _remedy(play, "other_address", play.pick(["same-world", "same-world", "branch"]))
