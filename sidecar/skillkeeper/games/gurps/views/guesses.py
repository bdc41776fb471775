"""The fields in which the GM corrects what Skillkeeper has had to guess."""

from collections.abc import Collection, Iterator, Sequence

from skillkeeper.core import limits
from skillkeeper.core.text import Text, say
from skillkeeper.games.gurps.rules.changes import Changes
from skillkeeper.games.gurps.rules.guesses import DefaultGuess, Knowledge, LinkGuess
from skillkeeper.games.gurps.rules.sheet import GurpsSkill, Weapon
from skillkeeper.games.gurps.rules.sheet_changes import outdated_guesses
from skillkeeper.ui.blocks import Block, Grid, Line, Notice, Row
from skillkeeper.ui.inputs import open_choice_input, text_input

LINK = open_choice_input("*/*/follows")
DEFAULT = text_input("*/*/default", most=limits.FORMULA_CHARACTERS)


def links_at_stake(known: Knowledge, skills: Collection[GurpsSkill]) -> list[LinkGuess]:
    """Those that were guessed to follow one of these skills. A correction does not take one off the list."""
    moving = {recipe.skill.id for recipe in known.now.recipes.with_followers(skill.id for skill in skills)}
    return [guess for guess in known.links if guess.guessed and guess.guessed.id in moving and not guess.chosen]


def link_fields(known: Knowledge, guesses: Sequence[LinkGuess]) -> Row:
    sheet, fields = known.character.sheet, list[Block]()
    labels = {skill.id: sheet.label(skill) for skill in sheet.skills if skill.kind == "skill"} if guesses else {}
    for guess in guesses:
        group = "physical" if isinstance(guess.followers[0], Weapon) else "mental"
        skills = [
            skill for skill in sheet.skills if skill.id in labels and (skill.group == group or skill == guess.skill)
        ]
        options: list[tuple[str, Text]] = [
            ("", say("gurps.links.none" if guess.guessed or guess.chosen else "gurps.links.unknown"))
        ]
        options += sorted(((skill.id, labels[skill.id]) for skill in skills), key=lambda option: option[1].casefold())
        label, chosen = say("gurps.links.skillOf", name=guess.label), guess.skill.id if guess.skill else ""
        fields.append(LINK.field(label, chosen, known.character.id, guess.link, options=options))
    return Row(fields)


def default_field(known: Knowledge, guess: DefaultGuess) -> Block:
    label = say("gurps.defaults.of", skill=known.character.sheet.label(guess.skill))
    hint = say("gurps.defaults.leftOut", typed=guess.left_out) if guess.left_out else ""
    return DEFAULT.field(label, guess.text, known.character.id, guess.skill.id, hint=hint, error=guess.problem)


def guess_fields(changes: Changes) -> Iterator[Block]:
    """For a step that changes a few skills for certain."""
    known = changes.known
    links = links_at_stake(known, changes.skills)
    if links and known.by_gm:
        yield Line(say("gurps.links.hint"), "muted")
        yield link_fields(known, links)
    elif links:
        yield Line(say("gurps.links.forPlayer", names=[guess.label for guess in links]), "muted")
    for skill in changes.skills if known.by_gm else ():
        if skill.id in known.defaults and not (skill.points and changes.of(skill).points):
            yield default_field(known, known.defaults[skill.id])


def unexplained_notice(known: Knowledge) -> Iterator[Block]:
    outdated = outdated_guesses(known)
    rows: list[list[Block]] = [
        [skill.name, str(skill.level or 0), str(max(0, known.now.levels[skill.id] or 0))]
        for skill in known.unexplained()
        if skill not in outdated
    ]
    if rows:
        grid = Grid([say(f"gurps.column.{name}") for name in ("skill", "levelOnSheet", "levelByFile")], rows)
        yield Notice(say("gurps.unexplained.notice", name=known.character.name), "plain", [grid])
