"""One character taken through a game's real rules, views and adapter, with no campaign around them."""

import copy
from dataclasses import dataclass, replace
from typing import ClassVar

from skillkeeper.core.documents import descendant, dig
from skillkeeper.core.play import Character, RuleContext
from skillkeeper.core.steps import Dice
from skillkeeper.core.tally import SkillTotal
from skillkeeper.games.game import Game
from skillkeeper.ui.form import Form
from tests.support.documents import put
from tests.support.pages import Page, words


@dataclass
class Preview:
    proposal: object
    page: Page

    @property
    def text(self):
        return self.page.text

    @property
    def refusal(self):
        """Why it cannot be committed, whether a field or the rules say so."""
        return self.page.problem or words(self.proposal.refusal)


@dataclass
class Committed:
    outcome: object
    card: list
    dice: list

    @property
    def text(self):
        return words(self.card)


class Solo:
    """Each game's tests add ways to read its sheets. The character's id is "hero"."""

    game: ClassVar[Game]

    def __init__(self, actor, *, settings=None, profile=None, balance=None, gm=True):
        rules = self.game.rules
        self.actor, self.gm = copy.deepcopy(actor), gm
        self.settings = settings or rules.settings_model()
        self.profile = profile or rules.profile_model()
        self.balance = balance or rules.balance_model()
        self.uses, self.answers, self.updates = [], {}, []
        self.rolled, self.clock_days = False, 0

    @property
    def sheet(self):
        return self.game.adapter.read_sheet(self.actor, self.profile, self.settings)

    @property
    def character(self):
        present = self.rolled or bool(self.uses)
        without_uses = Character(
            "hero", self.actor["name"], self.sheet, self.profile, self.balance, (), present, self.answers
        )
        counted = [use for use in self.uses if self.game.rules.judge(use, without_uses, self.settings).counts]
        return replace(without_uses, uses=counted)

    @property
    def context(self):
        return RuleContext(self.settings, [self.character], self.gm, self.clock_days)

    @property
    def summary(self):
        return self.game.progress(self.context).summary(self.totals)

    @property
    def progress(self):
        return words(self.game.progress(self.context).page(self.totals))

    @property
    def totals(self):
        totals, tallies = {}, {}
        for use in self.character.uses:
            skill = self.character.sheet.find(use.skill).ref
            tally = tallies.setdefault(skill.id, self.game.rules.tally(skill, self.character, self.settings))
            tally.add(use)
            totals[skill.id] = SkillTotal(skill, tally.amount)
        return totals

    def match(self, message):
        return self.game.adapter.match(self.game.adapter.read_roll(message), self.character)

    def step_kind(self, kind):
        return next(step for step in self.game.steps if step.kind == kind)

    def preview(self, kind, values=None, **params):
        step, form = self.step_kind(kind), Form(params, values or {})
        # As a button carries them.
        inputs = step.inputs_model.model_validate(step.read(form).entered())
        proposal = step.propose(self.context, inputs)
        return Preview(proposal, _page(step.preview(proposal), form))

    def commit(self, kind, values=None, dice=(), **params):
        """`dice` are the faces that are rolled. Any further die shows a 3."""
        step, preview = self.step_kind(kind), self.preview(kind, values, **params)
        assert not preview.refusal, preview.refusal
        faces = iter(dice)
        rolled = Dice(lambda sides: next(faces, 3))
        outcome = step.resolve(preview.proposal, rolled)
        self.updates = []
        for result in outcome.results:
            self.updates = self.game.adapter.updates(self.actor, self.character, result.changes)
            assert len({update.entry for update in self.updates}) == len(self.updates)
            if result.balance is not None:
                self.balance = type(result.balance).model_validate_json(result.balance.model_dump_json())
            self.profile = result.profile or self.profile
            self.answers |= {answer.link: answer.skill for answer in result.answers}
            self.apply(self.updates)
        if step.scope == "session":
            self.uses, self.rolled = [], False
        return Committed(outcome, step.card(outcome), rolled.log)

    def page(self, name, values=None, **params):
        form = Form(params, values or {})
        return _page(next(page for page in self.game.pages if page.name == name).draw(self.context, form), form)

    def press(self, name, button, values=None, file=None, **params):
        data = self.page(name, values, **params).command(button, file)
        model = next(model for model in self.game.commands if model.__name__ == data["type"])
        saved = model.model_validate({key: value for key, value in data.items() if key != "type"}).apply(self.context)
        self.settings, self.profile = saved.settings or self.settings, saved.profile or self.profile
        self.answers = {link: skill for link, skill in self.answers.items() if link not in saved.forgotten}
        return saved

    def apply(self, updates):
        self.actor = copy.deepcopy(self.actor)
        for update in copy.deepcopy(updates):
            if update.before is None:
                self.actor["items"].append(update.after)
            elif update.after is None:
                self.actor["items"].remove(update.before)
            else:
                location = self.game.adapter.locator(self.actor, self.profile)(update.entry)
                document = descendant(self.actor, location.embedded)
                for field, value in update.after.items():
                    path = ".".join(filter(None, (location.path, field)))
                    assert dig(document, path) == update.before[field]
                    put(document, path, value)


def _page(blocks, form):
    problem = form.check(blocks)
    return Page({"blocks": blocks, "problem": problem})
