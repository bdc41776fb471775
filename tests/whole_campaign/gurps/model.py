"""GURPS. A sheet holds each skill's (level, points) and the unspent points. A balance holds what may be spent."""

from dataclasses import dataclass, field

# All are Average skills with no defaults, and DX and IQ are both 12.
GROUPS = {"physical": ("Broadsword", "Climbing", "Riding", "Stealth"), "mental": ("Acting", "Merchant", "Smuggling")}
SKILLS = [skill for skills in GROUPS.values() for skill in skills]
ATTRIBUTE = 12
UNSPENT = "unspent"
COUNT_ROWS = {1: 1, 2: 0, 3: -1, 5: -2}
MEMORY = {"none": 0, "eidetic": 5, "photographic": 10}
TIME = {7: 5, 14: 4, 30: 2, 90: 0, 180: -3, 360: -9}
UNTRAINED = (None, 0)  # Its level is a guess at a default, which the model leaves to the product.
COSTS = (1, 2, *range(4, 400, 4))


def with_points(points):
    return (ATTRIBUTE - 2 + sum(cost <= points for cost in COSTS), points) if points else UNTRAINED


@dataclass
class Rules:
    between_rows: str = "worse"
    critical_points: str = "own"
    occupation: set = field(default_factory=set)  # The skills of the campaign's one occupation.

    secret_tags = frozenset()

    def skills(self, character):
        return SKILLS

    def earns(self, character, use):
        return character.skill_of(use) is not None

    def at_risk(self, character, group, *, public=False):
        """In the order of loss."""
        safe = self.occupation if character.profile.get("employed") else ()
        unused = [skill for skill in GROUPS[group] if skill not in safe and not character.uses_of(skill, public=public)]
        trained = [skill for skill in unused if character.sheet[skill] != UNTRAINED]
        return sorted(trained, key=lambda skill: (-character.sheet[skill][0], -character.sheet[skill][1], skill))

    def progress(self, books, character):
        at_risk = [skill for group in GROUPS for skill in self.at_risk(character, group, public=True)]
        skills = {skill: (len(character.uses_of(skill, public=True)), skill in at_risk) for skill in SKILLS}
        return skills | {group: points for group, (points, _) in character.balance.items() if points}

    def target(self, character, count, days):
        worse = min(row for row in COUNT_ROWS if row >= count)
        better = max(row for row in COUNT_ROWS if row <= count)
        for_count = COUNT_ROWS[worse if self.between_rows == "worse" else better]
        return ATTRIBUTE + for_count + MEMORY[character.profile.get("memory", "none")] + TIME[days]

    def downtime(self, character, days, rolls):
        """`rolls` has a total for each group."""
        character.balance = {}
        for group, roll in rolls.items():
            if not (skills := self.at_risk(character, group)):
                continue
            target = self.target(character, len(skills), days)
            if roll <= 4 or (roll <= 6 and target >= roll + 10):
                character.balance[group] = max(0, (target - roll) // 2), skills
            elif roll >= 17 or roll > target:
                miss = max(1, roll - target)
                critical = roll == 18 or (roll == 17 and target <= 15) or miss >= 10
                for skill in skills[: miss if critical else 1 + miss // 2]:
                    paid = [cost for cost in COSTS if cost <= character.sheet[skill][1]]
                    character.sheet[skill] = with_points(paid[-2] if len(paid) > 1 else 0)

    def spend(self, character, group, skill, points):
        allowed, skills = character.balance[group]
        character.balance[group] = allowed - points, skills
        character.sheet[skill] = with_points(character.sheet[skill][1] + points)
        character.sheet[UNSPENT] -= points if self.critical_points == "own" else 0
