"""One character taken through steps with no campaign: the real rules and adapter, over a sheet held in memory."""

import copy
import dataclasses

from skillkeeper.english import english
from skillkeeper.rules.future_perfect.growth import Growth
from skillkeeper.rules.future_perfect.model import Balance, Profile, Settings
from skillkeeper.rules.play import Character, Table, Use
from skillkeeper.rules.steps import Dice
from skillkeeper.screens.form import Form
from skillkeeper.systems.documents import dig
from skillkeeper.systems.swade.adapter import SwadeAdapter
from skillkeeper.text import Phrase
from tests.games import future_perfect as swade

ADAPTER = SwadeAdapter()
RULES = ADAPTER.rules


class Solo:
    def __init__(self, *items, xp=0, ixp=None, settings=None, profile=None, **sheet):
        self.actor = copy.deepcopy(swade.sheet(*items, **sheet))
        self.settings, self.profile = settings or Settings(), profile or Profile()
        self.balance, self.uses, self.rolled = Balance(xp=xp), [], False
        if ixp:
            self.commit("adjust", {f"{self.skill(name).id}/ixp": amount for name, amount in ixp.items()})

    @property
    def character(self):
        sheet = ADAPTER.read_sheet(self.actor, self.profile, self.settings)
        character = Character("hero", self.actor["name"], sheet, self.profile, self.balance, rolled=self.rolled)
        counted = [use for use in self.uses if RULES.judge(use, character, self.settings).counts]
        return dataclasses.replace(character, uses=counted)

    def table(self, gm=True):
        return Table(self.settings, [self.character], gm)

    def skill(self, name):
        return self.character.sheet.meant(name)

    def item(self, name):
        return next((item for item in self.actor["items"] if item["name"] == name), None)

    def state(self, name):
        """A skill's die and IXP."""
        progress = Growth(self.character).of(self.skill(name))
        return progress.die, progress.ixp

    def use(self, name, outcome="success", *tags, session=1):
        self.rolled = True
        self.uses.append(Use(str(len(self.uses)), self.skill(name).ref, outcome, frozenset(tags), session=session))
        return self

    def plan(self, kind, values=None, gm=True, **params):
        procedure = next(each for each in RULES.procedures if each.kind == kind)
        self.form = Form(params, values or {})
        return procedure.plan(self.table(gm), self.form)

    def commit(self, kind, values=None, **params):
        plan = self.plan(kind, values, **params)
        assert not self.form.errors and not plan.refusal, english([*self.form.errors, plan.refusal])
        resolution = plan.resolve(Dice(None))
        self.updates = []
        for result in resolution.results:
            self.updates = ADAPTER.updates(self.actor, self.character, result.changes)
            assert len({update.entry for update in self.updates}) == len(self.updates)
            self.balance = Balance.model_validate_json(result.balance.model_dump_json())
            self.apply(self.updates)
        if kind == "session":
            self.uses, self.rolled = [], False
        return resolution

    def buy_skill(self, name):
        return self.commit("buy-skill", skill=self.skill(name).id, name=name)

    def page(self, name, values=None, press=None):
        page = next(each for each in RULES.pages if each.name == name)
        form = Form({}, values or {})
        blocks = page.draw(self.table(), form)
        if press:
            done = form.actions[press]()
            self.settings, self.profile = done.settings or self.settings, done.profile or self.profile
        return blocks

    def apply(self, updates):
        for update in copy.deepcopy(updates):
            if update.before is None:
                self.actor["items"].append(update.after)
            elif update.after is None:
                self.actor["items"].remove(update.before)
            else:
                self._write(update)

    def _write(self, update):
        location, document = ADAPTER.locator(self.actor)(update.entry), self.actor
        for collection, wanted in location.embedded:
            document = next(child for child in document[collection] if child["_id"] == wanted)
        for path, value in update.after.items():
            holder = dig(document, location.path)
            assert dig(holder, path) == update.before[path]
            *parents, last = path.split(".")
            for parent in parents:
                holder = holder.setdefault(parent, {})
            holder[last] = value


def dropped(item):
    return {"edge": {"uuid": f"Compendium.world.edges.Item.{item['_id']}", "data": item}}


def words(shown):
    """All the text of some blocks, in English. A phrase with no entry or an unfilled placeholder fails."""
    if isinstance(shown, Phrase):
        said = english(shown)
        assert "future-perfect." not in said and "{" not in said, said
        return said
    if dataclasses.is_dataclass(shown):
        return words([getattr(shown, field.name) for field in dataclasses.fields(shown) if field.name != "kind"])
    if isinstance(shown, list | tuple):
        return " | ".join(filter(None, map(words, shown)))
    return shown if isinstance(shown, str) else ""
