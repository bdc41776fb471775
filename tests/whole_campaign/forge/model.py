"""Forge: Out of Chaos. A sheet holds each skill's (level, base), and a balance the credits that the GM gave."""

from dataclasses import dataclass

KINDS = {"Pike": "leveled", "Sling": "leveled", "Eeling": "percentage", "Knots": "percentage", "Swimming": "basic"}
SCORES = {"strength": 10.5, "dexterity": 10, "intellect": 7.1, "insight": 8.2}
FORMULA, FORMULA_VALUE = "STR + DEX * 2", 30
NOTHING_TO_GAIN = "nothing-to-gain"
TAKEN = "taken"  # In a balance, the (skill, use) of each credit that the GM took from a use.


@dataclass
class Rules:
    gain: int = 1
    penalty: str = "levels_gained"

    tags = (NOTHING_TO_GAIN,)
    secret_tags = frozenset(tags)

    def skills(self, character):
        return sorted(character.sheet)

    def can_rise(self, character, skill):
        _, base = character.sheet[skill]
        return {"basic": False, "percentage": base < 100, "leveled": base > 0}[KINDS[skill]]

    def earns(self, character, use, *, public=False):
        skill = character.skill_of(use)
        pointless = NOTHING_TO_GAIN in use.tags and not public
        if not skill or pointless or use.helped or (skill, use.id) in character.balance.get(TAKEN, ()):
            return False
        return use.succeeded and self.can_rise(character, skill)

    def credits(self, character, skill, *, public=False):
        earned = [use for use in character.uses_of(skill, public=public) if self.earns(character, use, public=public)]
        return len(earned) + character.balance.get(skill, 0)

    def take_credits(self, character, skill, count):
        """Given ones go first, then those of the newest uses, secret ones last. Returns those uses."""
        given = character.balance.get(skill, 0)
        earning = [use for use in reversed(character.uses_of(skill)) if self.earns(character, use)]
        uses = sorted(earning, key=lambda use: use.secret)[: max(0, count - given)]
        character.balance[skill] = max(0, given - count)
        character.balance[TAKEN] = character.balance.get(TAKEN, set()) | {(skill, use.id) for use in uses}
        return uses

    def progress(self, books, character):
        return {skill: self.credits(character, skill, public=True) for skill in character.sheet}

    def advance(self, character, faces):
        """`faces` has, by skill, a die for each credit. Returns how many of them are rolled."""
        rolled = 0
        for skill, dice in faces.items():
            for face in dice:
                if self.can_rise(character, skill):
                    character.sheet[skill] = self._after(KINDS[skill], *character.sheet[skill], face)
                    rolled += 1
        character.balance = {}
        return rolled

    def _after(self, kind, level, base, face):
        if kind == "percentage":
            return level, base + (face > base)
        base += self.gain * (face <= base)
        if base < 100:
            return level, base
        return level + 1, max(0, FORMULA_VALUE - 4 * (level + (self.penalty == "level")))
