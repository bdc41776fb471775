"""What all games do with steps: undo them, and settle what would hold them."""

from tests.whole_campaign.checks import same
from tests.whole_campaign.model import put
from tests.whole_campaign.moves import rolls
from tests.whole_campaign.play import Moves, NotNow

move = Moves()


@move(6, "UndoStep", quiet=True)
def undo(play):
    books = play.books
    if not books.steps or not {character.name for character in books.party} >= books.steps[-1].before.keys():
        raise NotNow
    play.world.undo()
    _settle_undo(play, books.undo())
    cancel_terms(play)


@move(2, "UndoPart", "CancelTerms")
def undo_for_one_character(play):
    """The GM leaves it undone, so its uses wait for the character's next step."""
    books = play.books
    character = play.pick(one for one in books.party if books.newest_step_of(one))
    play.note(character.name)
    play.world.undo_for(character.uuid)
    _settle_undo(play, books.undo_part(character))
    cancel_terms(play)


def cancel_terms(play):
    while buttons := play.world.buttons("close/"):
        play.world.press("party", buttons[0])


def _settle_undo(play, edited):
    same(bool(play.world.buttons("keep/")), bool(edited), "Whether the GM is asked about an edited sheet")
    if edited and settle_differences(play) == "write":
        play.edits_written_over += 1
        for character, entry, value in edited:
            put(character.sheet, entry, value)


def settle_differences(play, answer=None):
    """Gives one answer, "write" or "keep", to every question about a sheet."""
    answer = answer or play.pick(["write", "keep"])
    play.note("sheets differ:", answer)
    for _ in range(50):
        if not (buttons := play.world.buttons(f"{answer}/")):
            return answer
        play.world.press("party", buttons[-1])
    raise AssertionError(f"The answer '{answer}' does not settle the question")


def open_to_a_player(play, kind, values):
    """Returns the character whose player may now take the step."""
    character = play.pick(one for one in play.books.party if not play.books.held(one))
    ticks = {f"part/{other.uuid}": other is character for other in play.books.party}
    play.world.press("step", "open", ticks | values, kind=kind)
    with play.books.step([]):
        pass
    return character


def end_a_plain_session(play):
    """In the games where it changes nobody."""
    if play.chance() and not play.books.reopened:
        play.world.send({"type": "EndSession"})
    else:
        play.commit("session", choose_where_it_ends(play))
    with play.books.step([], ends_session=True):
        pass


def choose_where_it_ends(play):
    """A reopened session ends where it did before, or takes in the rolls since. Returns the GM's entry for that."""
    books = play.books
    if not (choice := play.world.page("step", kind="session").fields.get("through")):
        return {}
    same(books.reopened, True, "Whether the GM is asked where the session ends")
    if play.chance():
        return {"through": choice["options"][0][0]}
    play.note("it takes in the later rolls")
    for character in books.characters:
        for use in character.uses:
            use.session = min(use.session, books.sessions_closed + 1)
    return {"through": ""}


def taking_part(play):
    """Some of the characters that no question holds, and the ticks that choose them."""
    free = [character for character in play.books.party if not play.books.held(character)]
    first = play.pick(free)
    chosen = [character for character in free if character is first or play.chance(0.7)]
    return chosen, {f"part/{character.uuid}": character in chosen for character in free}


@move(1, "AcceptUses")
def roll_that_arrives_after_its_step(play):
    character = play.someone()
    if play.books.paused or play.books.reopened:
        raise NotNow
    use, taken = rolls.new_use(play, character, success=True), len(play.books.steps)
    message = play.world.post(play.documents.card(play.actor(character), use), id=use.id)
    play.make(play.game.main_step)
    play.world.wire.call("record", messages=[message])
    character.uses.append(use)
    use.late = any(character.name in step.before for step in play.books.steps[taken:])
    if use.late and play.books.rules.earns(character, use):
        play.world.press("party", f"accept/late/{character.uuid}")
        use.accepted = True
    elif use.late:
        rolls.toggle_void(play, character, use)  # Or it would be asked about if it came to earn something.
