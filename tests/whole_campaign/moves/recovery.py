"""A world and its ledger come apart, and the GM brings them together."""

from copy import deepcopy

from tests.support.documents import upload
from tests.whole_campaign.checks import same
from tests.whole_campaign.moves.rolls import admit, roll
from tests.whole_campaign.play import Moves

move = Moves()


def remedy(play, status, button, **options):
    same(play.world.status, status, "The world's status")
    play.note(status, "and the GM chooses", button)
    play.world.press("party", button, **options)
    same(play.world.status, "open", "The world's status afterwards")


def export(play):
    return upload("campaign.json", play.world.press("upkeep", "export")["content"])


@move(1, "StartCampaign", "ExportHistory", "RevokeBrowser")
def restart_the_sidecar(play):
    assert play.world.press("upkeep", "export-history")["content"]
    play.world.send({"type": "RevokeBrowser", "browser": "another"})
    with play.world.stopped():
        pass


@move(4, "ReplaySteps", "RewindSteps")
def restore_the_world(play):
    world, books = play.world, play.books
    backup, earlier = world.back_up_world(), deepcopy(books)
    play.meanwhile(4)
    play.note("the world is restored")
    lost_a_step = world.world_state["lastStep"] != backup["world_state"]["lastStep"]
    world.restore_world(backup)
    if lost_a_step:
        answer = play.pick(["replay", "rewind"])
        if any(use.late and not use.spent for character in earlier.characters for use in character.uses):
            answer = "replay"
        remedy(play, "world_behind", answer)
        if answer == "rewind":
            books.go_back_to(earlier)


@move(1, "ExportCampaign", "ImportCampaign")
def lose_the_ledger_and_import_it(play):
    """Rolls made since the export are still in the chat log."""
    exported = export(play)
    play.make(roll)
    play.world.lose_ledger()
    remedy(play, "missing", "import", file=exported)


@move(1, "BackUp", "RestoreBackup")
def damage_the_ledger_and_restore_it(play):
    play.world.press("upkeep", "back-up")
    play.world.lose_ledger(leaving=b"no ledger" * 999)
    remedy(play, "damaged", "restore")


@move(1, "RebuildFromSheets")
def take_the_balances_from_the_sheets(play):
    """With the chat cleared too, what is left is what the players could see."""
    books = play.books
    for character in filter(books.unaccepted, books.party):
        admit(play, character)
    play.world.messages.clear()
    play.world.lose_ledger()
    remedy(play, "missing", "from-sheets")
    books.steps.clear()
    books.sessions_closed = books.sessions_played = 0
    for character in books.characters:
        for use in character.uses:
            use.tags -= books.rules.secret_tags
        public = [use for skill in character.sheet for use in character.uses_of(skill, public=True)]
        character.uses = [use for use in public if books.rules.earns(character, use)]
        for use in character.uses:
            use.ruled_skill, use.ruled_success = character.skill_of(use), use.succeeded
            use.rerolls, use.helped, use.has_card, use.late, use.accepted = {}, False, False, False, True
            use.waiting, use.session = "", books.sessions_closed + 1


@move(1, "CarryOn")
def put_an_older_ledger_in_place(play):
    """The GM goes on with it, and so without the session end that it lacks."""
    world, earlier = play.world, deepcopy(play.books)
    with world.stopped() as path:
        older = path.read_bytes()
    sheets = deepcopy(world.actors)
    play.make(play.game.end_session)
    if world.actors != sheets or len(play.books.steps) == len(earlier.steps):
        return
    world.messages.clear()
    world.lose_ledger(leaving=older)
    remedy(play, "ledger_behind", "carry-on")
    play.books = earlier
    for character in earlier.characters:
        for use in character.uses:
            use.waiting = "" if use.accepted else "recovered"
    for character in filter(earlier.unaccepted, earlier.party):
        admit(play, character)


@move(1, "MoveCampaign", "BranchCampaign")
def copy_the_world(play):
    """Play goes on in the copy, with the same history either way."""
    play.world.world = play.new_id()
    play.world.connect()
    remedy(play, "copied", play.pick(["moved", "branch"]))
