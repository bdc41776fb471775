"""Clocks that are wrong. None of them changes what a roll earns."""

from tests.whole_campaign.moves import rolls
from tests.whole_campaign.play import Moves

move = Moves()
A_DAY = 24 * 3600 * 1000


@move(1)
def roll_stamped_a_year_ahead(play):
    rolls.make_roll(play, play.someone(), {"at": play.world.now + 365 * A_DAY})


@move(1)
def take_a_step_with_a_wrong_clock(play):
    play.world.clock_error = play.pick([-A_DAY, A_DAY, 365 * A_DAY])
    play.note("the GM's is ahead by", play.world.clock_error // A_DAY, "days")
    play.make(play.game.main_step)
    play.world.clock_error = 0


@move(1, "SetCountFrom")
def count_rolls_from_an_earlier_day(play):
    """The whole chat log is offered again, and nothing in it counts twice."""
    play.world.press("characters", "count-from", {"count-from": "2020-01-01"})
