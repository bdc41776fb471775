"""What the GM notes down for later and what players ask for, none of which changes the books by itself."""

from tests.support.pages import Page
from tests.whole_campaign.checks import same
from tests.whole_campaign.play import Moves

move = Moves()


@move(1, "SaveDraft", "DiscardDraft")
def note_a_title_and_think_better_of_it(play):
    world, title = play.world, f"Evening {play.count}"
    world.draft("session", {"title": title})
    world.connect()
    same(world.page("step", kind="session").fields["title"]["value"], title, "The draft's title")
    world.press("step", "discard", kind="session")


def leave_a_request(play, character, page, values, **params):
    """It is sent twice, as after a lost answer, and then withdrawn or declined."""
    world, actor, player = play.world, play.actor(character), [character.uuid]
    command = world.stored_page(actor, page, **params).command("ask") | {"id": f"left{play.count}", "values": values}
    before = len(world.waiting())
    for _ in range(2):
        world.send(command, player=player)
    same(len(world.waiting()), before + 1, "How many things wait for the GM")
    if play.chance():
        world.send(Page(world.players_copy(actor)["view"]).command("withdraw"), player=player)
    else:
        world.press("party", "decline")
        world.send(Page(world.players_copy(actor)["view"]).command("dismiss"), player=player)
    world.send(command, player=player)
    same(len(world.waiting()), before, "How many things wait for the GM afterwards")
