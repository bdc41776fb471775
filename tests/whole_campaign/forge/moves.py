"""The moves that only a Forge campaign has."""

from tests.whole_campaign.checks import same
from tests.whole_campaign.forge import documents
from tests.whole_campaign.forge.documents import listed_id
from tests.whole_campaign.forge.model import FORMULA_VALUE, KINDS
from tests.whole_campaign.moves import asking, rolls, steps
from tests.whole_campaign.play import Moves

move = Moves()
move(2, "TagUse")(rolls.tag_a_use)
move(2, "EndSession", quiet=True)(steps.end_a_plain_session)
PLENTY = 1000


@move(1)
def roll_with_help(play):
    rolls.make_roll(play, play.someone(), success=True, helped=True)


@move(4, "CommitStep", quiet=True)
def advance(play):
    _advance(play, *steps.taking_part(play))


@move(1, "OpenStep")
def let_a_player_advance(play):
    character = steps.open_to_a_player(play, "advance", {})
    _advance(play, [character], {}, player=character)


def _advance(play, party, values, player=None):
    """Either each die is typed, or the sidecar rolls them and all show one face."""
    rules, typed, face = play.books.rules, not player and play.chance(), play.rng.randint(1, 100)
    faces = {
        character.name: {
            skill: [play.rng.randint(1, 100) if typed else face for _ in range(rules.credits(character, skill))]
            for skill in character.sheet
        }
        for character in party
    }
    if typed:
        values |= {"typed": True} | {
            f"{character.uuid}/{listed_id(skill)}/dice": " ".join(map(str, dice))
            for character in party
            for skill, dice in faces[character.name].items()
            if dice
        }
    play.dice[:] = [face] * PLENTY
    play.commit("advance", values, player, player=bool(player))
    with play.books.step(party, [use for character in party for use in character.open_uses]):
        rolled = sum(rules.advance(character, faces[character.name]) for character in party)
    same(PLENTY - len(play.dice), 0 if typed else rolled, "The number of dice rolled")


@move(3, quiet=True)
def adjust(play):
    character = play.someone()
    skill = play.pick(skill for skill in character.sheet if KINDS[skill] != "basic")
    level, base, added = character.sheet[skill][0], documents.some_base(play.rng), play.rng.randint(1, 4)
    values = {f"{listed_id(skill)}/base": base, f"{listed_id(skill)}/credits": added, "note": skill}
    play.commit("adjust", values, character)
    with play.books.step([character]):
        character.sheet[skill] = level, base
        character.balance[skill] = character.balance.get(skill, 0) + added


@move(2)
def take_credits_and_perhaps_void_their_rolls(play):
    rules = play.books.rules
    character, skill = play.pick(
        (character, skill)
        for character in play.books.party
        for skill in character.sheet
        if rules.credits(character, skill)
    )
    count = play.rng.randint(1, rules.credits(character, skill))
    play.commit("adjust", {f"{listed_id(skill)}/credits": -count, "note": skill}, character)
    with play.books.step([character]):
        uses = rules.take_credits(character, skill, count)
    if play.chance():
        for use in uses:
            if use.has_card and not use.waiting:
                rolls.toggle_void(play, character, use)
        rolls.make_roll(play, character, rolled=skill, success=True)


@move(1, "RequestStep", "DeclineRequest")
def ask_for_a_new_score(play):
    """No formula reads Stamina."""
    character = play.someone()
    if play.request("enter", {"score/stamina": str(play.count % 900 + 1)}, character):
        with play.books.step([character]):
            pass


@move(1, "LeaveRequest")
def leave_a_new_score(play):
    asking.leave_a_request(play, play.someone(), "step", {"score/stamina": "999"}, kind="enter")


@move(1, "ChangeRules")
def change_the_rules(play):
    rules = play.books.rules
    rules.gain, rules.penalty = play.rng.randint(1, 3), play.pick(["levels_gained", "level"])
    play.note(rules)
    play.world.press("rules", "save", {"leveled_gain": rules.gain, "penalty": rules.penalty})


@move(1, "ExportSkillList", "ImportSkillList", "ConfirmSkillImport", "CancelSkillImport", "UndoListChange")
def import_a_wrong_list_and_take_it_back(play):
    world, skill = play.world, play.pick(skill for skill, kind in KINDS.items() if kind != "basic")
    before = world.press("forge-skills", "export")["content"]
    documents.import_list(world, f"Name,Kind\n{skill},basic".encode())
    buttons = play.pick([["cancel-import"], ["confirm-import", "undo"]])
    play.note(skill, "becomes basic:", *buttons)
    for button in buttons:
        world.press("forge-skills", button)
    same(world.press("forge-skills", "export")["content"], before, "The skill list")


@move(1)
def remove_a_skill_and_learn_it_again(play):
    """It starts afresh, with none of its old credits."""
    character, books = play.someone(), play.books
    skill = play.pick(skill for skill in character.sheet if KINDS[skill] != "basic")
    play.commit("adjust", {f"{listed_id(skill)}/remove": True, "note": skill}, character)
    play.commit("enter", {f"{listed_id(skill)}/learn": True}, character)
    if play.chance():
        play.note("both are undone")
        play.world.undo()
        play.world.undo()
        return
    books.rules.take_credits(character, skill, books.rules.credits(character, skill))
    character.sheet[skill] = 1, FORMULA_VALUE
    books.steps.clear()  # The model has no sheets with a skill missing for an undo to go back to.


@move(1, "SaveListedSkill", "RemoveListedSkill")
def list_a_skill_and_remove_it(play):
    play.world.press("forge-skill", "save", {"name": "Nets"})
    play.world.press("forge-skill", "remove", skill=listed_id("Nets"))


@move(1, "SaveCharacteristics", "RemoveCharacteristic")
def list_a_characteristic_and_remove_it(play):
    world = play.world
    world.press("forge-characteristics", "save", {"new/name": "Luck"})
    removals = [name for name in world.page("forge-characteristics").buttons if name.endswith("/remove")]
    world.press("forge-characteristics", removals[-1])
