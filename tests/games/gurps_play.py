"""Plays GURPS steps through the real rules and adapter, without a campaign around them."""

import copy
import dataclasses
from dataclasses import dataclass, field

from skillkeeper.english import english
from skillkeeper.rules.gurps.records import Balance, Profile, Settings
from skillkeeper.rules.play import Character, Table, Use
from skillkeeper.rules.steps import Dice
from skillkeeper.screens.form import Form
from skillkeeper.systems.documents import children, dig
from skillkeeper.systems.game_aid.adapter import GameAidAdapter
from skillkeeper.text import Phrase

ADAPTER = GameAidAdapter()
PROCEDURES = {procedure.kind: procedure for procedure in ADAPTER.rules.procedures}
PAGES = {page.name: page for page in (*ADAPTER.rules.pages, *ADAPTER.pages)}


@dataclass
class Hero:
    """One actor, with all that a campaign would keep for it. Its character id is "hero"."""

    actor: dict
    profile: Profile = field(default_factory=Profile)
    settings: Settings = field(default_factory=Settings)
    balance: Balance = field(default_factory=Balance)
    uses: list = field(default_factory=list)
    links: dict = field(default_factory=dict)
    updates: list = field(default_factory=list)

    @property
    def sheet(self):
        return ADAPTER.read_sheet(self.actor, self.profile, self.settings)

    @property
    def character(self):
        name = self.actor["name"]
        return Character("hero", name, self.sheet, self.profile, self.balance, self.uses, bool(self.uses), self.links)

    def table(self, **more):
        return Table(self.settings, [self.character], **more)

    def skill(self, name):
        sheet = self.sheet
        return next(skill for skill in (*sheet.skills, *sheet.techniques) if skill.name == name)

    def refs(self, *names):
        return tuple(self.skill(name).ref for name in names)

    def levels(self):
        sheet = self.sheet
        return {skill.name: (skill.level, skill.points) for skill in (*sheet.skills, *sheet.techniques)}

    def weapons(self):
        return {weapon.name: (weapon.level, weapon.parry, weapon.block) for weapon in self.sheet.weapons}

    def use(self, *names, outcome="success"):
        self.uses += [Use(f"use-{len(self.uses)}-{ref.id}", ref, outcome) for ref in self.refs(*names)]
        return self

    def match(self, message):
        return ADAPTER.match(ADAPTER.read_roll(message), self.character)

    def plan(self, kind, values=None, **table):
        form = Form(values=values or {})
        plan = PROCEDURES[kind].plan(self.table(**table), form)
        assert not form.errors, english(form.errors)
        return plan

    def commit(self, kind, values=None):
        """Any die that was not typed shows a 3. Returns the card's words."""
        plan = self.plan(kind, values)
        assert not plan.refusal, english(plan.refusal)
        resolution = plan.resolve(Dice(lambda sides: 3))
        [result] = resolution.results
        self.updates = ADAPTER.updates(self.actor, self.character, result.changes)
        self.actor, self.balance = applied(self.actor, self.updates), result.balance
        return words(resolution.card)

    def downtime(self, days=90, physical=9, mental=9, **values):
        dice = {"hero/physical/dice": str(physical), "hero/mental/dice": str(mental)}
        return self.commit("downtime", {"days": days} | dice | values)

    def page(self, name, values=None):
        return PAGES[name].draw(self.table(), Form(values=values or {}))

    def press(self, name, button, values=None):
        form = Form(values=values or {})
        PAGES[name].draw(self.table(), form)
        done = form.actions[button]()
        self.profile, self.settings = done.profile or self.profile, done.settings or self.settings
        return done


def applied(actor, updates):
    changed = copy.deepcopy(actor)
    for update in updates:
        location = ADAPTER.locator(changed)(update.entry)
        document = changed
        for collection, wanted in location.embedded:
            document = next(each for each in children(document, collection) if each.get("_id") == wanted)
        entry = dig(document, location.path)
        assert {name: entry.get(name) for name in update.before} == update.before
        entry |= update.after
    return changed


def words(shown):
    """All the English in some blocks, a piece a line."""
    if isinstance(shown, str | Phrase):
        return english(shown)
    if dataclasses.is_dataclass(shown):
        parts = (
            "title",
            "label",
            "text",
            "hint",
            "caption",
            "aside",
            "columns",
            "rows",
            "blocks",
            "controls",
            "points",
        )
        return words([getattr(shown, name) for name in parts if hasattr(shown, name)])
    return "\n".join(filter(None, map(words, shown)))
