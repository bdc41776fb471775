"""One seeded campaign: it deals moves, and checks the product against the model after each."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from tests.whole_campaign import checks
from tests.whole_campaign.model import Books, Character

NAMES = ("Ansa", "Borl", "Ceri")
MOST_EXTRA_TRIES = 200


@dataclass(frozen=True)
class Move:
    make: Callable  # Does one thing to the world, and the same to the model.
    weight: int
    sends: tuple  # The commands that it holds the rule for.
    quiet: bool  # Whether it only rolls, takes steps or undoes them, and so may happen inside another move.


class NotNow(Exception):
    """A move has nothing to act on, and has changed nothing."""


class Moves(list):
    def __call__(self, weight, *sends, quiet=False):
        def add(make):
            self.append(Move(make, weight, sends, quiet))
            return make

        return add


class Play:
    def __init__(self, world, dice, game, seed):
        self.world, self.dice, self.game = world, dice, game
        self.moves, self.documents = game.moves, game.documents
        self.rng = random.Random(seed)
        self.log = []
        self.count = 0
        self.edits_written_over = 0  # By an undo, at the word of the GM.
        self._depth = 0
        self._ids = 0
        actors = [self.documents.actor(self.rng, self.new_id(), name) for name in NAMES]
        party = [Character(actor["name"], actor["_id"], self.documents.read_sheet(actor)) for actor in actors]
        self.books = Books(game.rules(), party)
        world.start(self.documents.RULE_SET, self.documents.SYSTEM, actors)
        self.documents.prepare(world)

    def run(self, count):
        """Deals from a shuffled deck."""
        deck = []
        while self.count < count:
            deck = deck or self.rng.sample(self.moves, counts=self._weights, k=sum(self._weights))
            self.make(deck.pop().make)

    def run_until_every_command_is_sent(self):
        for _ in range(MOST_EXTRA_TRIES):
            if not (wanted := [move for move in self.moves if not self.world.commands.issuperset(move.sends)]):
                return
            self.make(self.pick(wanted).make)
            self.make(self.rng.choices(self.moves, self._weights)[0].make)
        raise AssertionError(f"Never sent: { {name for move in wanted for name in move.sends} - self.world.commands }")

    @property
    def _weights(self):
        return [move.weight for move in self.moves]

    def meanwhile(self, most):
        """A little more of the evening, inside another move."""
        quiet = [move for move in self.moves if move.quiet]
        for move in self.rng.choices(quiet, [move.weight for move in quiet], k=self.rng.randint(1, most)):
            self.make(move.make)

    def make(self, move):
        self.count += 1
        self.world.now += 1000
        self.log.append(f"{self.count:4} {'  ' * self._depth}{move.__name__.replace('_', ' ')}")
        self._depth += 1
        try:
            move(self)
        except NotNow:
            self.count -= 1
            self.log.pop()
        else:
            checks.everything(self)
        self._depth -= 1

    def note(self, *details):
        self.log.append(f"     {'  ' * self._depth}| {' '.join(map(str, details))}")

    def pick(self, options):
        if not (options := list(options)):
            raise NotNow
        return self.rng.choice(options)

    def chance(self, share=0.5):
        return self.rng.random() < share

    def someone(self):
        return self.pick(self.books.party)

    def some_use(self, suits=lambda use: True):
        """An open use that raises no question, with its character."""
        return self.pick(
            (character, use)
            for character in self.books.party
            for use in character.open_uses
            if not use.waiting and character.skill_of(use) and suits(use)
        )

    def actor(self, character):
        return self.world.actors[character.actor_id]

    def new_id(self):
        self._ids += 1
        return f"id{self._ids:05}"

    def commit(self, kind, values=None, character=None, *, player=False, **params):
        """Previews a step and commits it."""
        self.note(kind, character.name if character else "", _brief(values), params or "", "by a player" * player)
        who = {"character": character.uuid} if character else {}
        self.world.step(kind, values, player=player and [character.uuid], **who, **params)

    def request(self, kind, values, character, **params):
        """A player asks for a step. Returns whether the GM approved it."""
        approved = self.chance(0.6)
        self.note(character.name, "asks for", kind, values or "", params or "", "approved" if approved else "declined")
        self.world.ask(kind, values, character=character.uuid, **params)
        checks.everything(self)
        self.world.approve(button="commit" if approved else "decline")
        return approved


def _brief(values):
    return " ".join(f"{name}={value}" for name, value in (values or {}).items())
