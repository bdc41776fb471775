from skillkeeper.core.play import Use
from skillkeeper.games.gurps.game import GAME
from tests.support.solo import Solo

ADAPTER = GAME.adapter


class Hero(Solo):
    game = GAME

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

    def lower(self, *names, **values):
        """A downtime in which these skills lose, or with no names, all. Returns the card's text."""
        self.uses = []
        if names:
            self.use(*(skill.name for skill in self.sheet.skills if skill.name not in names and not skill.ritual))
        return self.downtime(days=36_500, physical=18, mental=18, **values)

    def downtime(self, days=90, physical=9, mental=9, **values):
        """Returns the card's text."""
        dice = {"hero/physical/dice": str(physical), "hero/mental/dice": str(mental)}
        return self.commit("downtime", {"days": days} | dice | values).text
