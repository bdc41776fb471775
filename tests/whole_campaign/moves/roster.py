"""What happens to actors: edited, retired, deleted and made again."""

from tests.whole_campaign.checks import same
from tests.whole_campaign.model import Character
from tests.whole_campaign.moves import rolls
from tests.whole_campaign.moves.steps import settle_differences, undo
from tests.whole_campaign.play import Moves, NotNow

move = Moves()
NEWCOMER = "Dask"


@move(1)
def edit_a_sheet(play):
    character = play.someone()
    _edit(play, character, play.pick(play.books.rules.skills(character)))


@move(1, "ResolveDifferences")
def edit_what_a_step_changed_and_undo_it(play):
    play.make(play.game.adjust)
    changed = [
        (character, skill)
        for step in play.books.steps[-1:]
        for character in play.books.party
        for skill in play.books.rules.skills(character)
        if character.name in step.before and step.before[character.name][0][skill] != character.sheet[skill]
    ]
    if changed:
        _edit(play, *play.pick(changed))
        play.make(undo)


def _edit(play, character, skill):
    """The sheet is the truth, unless the GM is asked and prefers what the last step left."""
    value = play.documents.edit_skill(play.rng, play.actor(character), skill)
    play.note(character.name, skill, value)
    play.world.sync()
    if not play.world.buttons("keep/") or settle_differences(play) == "keep":
        character.sheet[skill] = value


@move(1, "SetTracked")
def retire_for_a_while(play):
    character, world = play.someone(), play.world
    play.note(character.name)
    world.press("characters", f"retire/{character.uuid}")
    character.tracked = False
    play.meanwhile(3)
    use = rolls.new_use(play, character, set_aside=True)
    world.roll(play.documents.card(play.actor(character), use), id=use.id)
    character.uses.append(use)
    world.press("characters", f"track/{character.uuid}")
    character.tracked = True
    world.connect()


@move(1, "MoveHistory")
def delete_an_actor_and_make_it_again(play):
    """The new one may sit through a session end first, and the GM may undo the move and make it again."""
    character, world, books = play.someone(), play.world, play.books
    old, heir = character.uuid, play.documents.made_again(play.actor(character)) | {"_id": play.new_id()}
    play.note(character.name)
    del world.actors[character.actor_id]
    world.copies.pop(old, None)
    character.actor_id = heir["_id"]
    world.actors[heir["_id"]] = heir
    world.sync()
    for use in character.open_uses:
        use.accepted |= books.counts(character, use)
    if play.chance() and not any(map(books.held, books.party)):
        play.note("a session ends first")
        character.tracked = False
        play.game.end_session(play)
        character.tracked = True
        if books.steps[-1].before:  # In this game it takes uses, and it has passed these by.
            for use in character.open_uses:
                use.late = use.session <= books.sessions_closed
                use.waiting = "late" if use.late and not use.accepted else use.waiting

    own_sheet = play.documents.read_sheet(heir)
    world.press("characters", f"hand-over/{old}", {f"heir/{old}": character.uuid})
    if play.chance():
        play.note("the move is undone and made again")
        world.undo()
        same(play.documents.read_sheet(heir), own_sheet, "The new actor's sheet after the undo")
        world.press("characters", f"hand-over/{old}", {f"heir/{old}": character.uuid})
    books.steps.clear()  # The model has no deleted actors for earlier steps to go back to.


@move(1)
def give_a_player_an_actor_of_the_gms(play):
    """What the GM rolled for it earns nothing. The party stays small, so this happens once."""
    world, books = play.world, play.books
    if any(character.name == NEWCOMER for character in books.characters):
        raise NotNow
    actor = play.documents.actor(play.rng, play.new_id(), NEWCOMER)
    newcomer = Character(NEWCOMER, actor["_id"], play.documents.read_sheet(actor))
    use = rolls.new_use(play, newcomer, success=True, set_aside=True)
    world.post(play.documents.card(actor, use), id=use.id)
    play.make(rolls.roll)
    world.actors[actor["_id"]] = actor
    newcomer.uses.append(use)
    books.characters.append(newcomer)
    world.connect()
    world.press("party", f"separate/{newcomer.uuid}")
