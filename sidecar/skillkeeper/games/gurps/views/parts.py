"""Fields and blocks that several pages share."""

from functools import lru_cache

from skillkeeper.core.text import percent, say
from skillkeeper.games.gurps.rules.changes import Changes, WeaponSkills
from skillkeeper.games.gurps.rules.records import GurpsCharacter
from skillkeeper.games.gurps.rules.wording import describe
from skillkeeper.ui.blocks import Block, Line, Meter, Row
from skillkeeper.ui.inputs import tick_input

GUESS = tick_input("*/*/follows")


def guess_ticks(character: GurpsCharacter, weapons: WeaponSkills) -> Row:
    return Row(
        [
            GUESS.field(
                say("gurps.follows", weapon=guess.weapon.name, skill=character.sheet.label(guess.skill)),
                guess.accepted,
                character.id,
                guess.weapon.id,
            )
            for guess in weapons.guesses
        ]
    )


def change_lines(changes: Changes) -> list[Block]:
    return [*(describe(change, changes.character) for change in changes.direct), *following_lines(changes)]


def following_lines(changes: Changes) -> list[Block]:
    return [Line(describe(change, changes.character), "muted") for change in changes.following()]


def chance_meter(chance: float) -> Meter:
    return Meter(chance, 1, chance_text(chance), "bad" if chance >= 0.5 else "warning" if chance >= 0.1 else "good")


# Three dice allow only a few hundred chances, and a preview prints thousands.
chance_text = lru_cache(maxsize=256)(percent)
