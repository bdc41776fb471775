"""`skillkeeper inspect`"""

import argparse
import json
from pathlib import Path

from skillkeeper.cli.readings import Reading, label_of, read_messages
from skillkeeper.core import limits
from skillkeeper.core.documents import Document, text_at
from skillkeeper.core.english import english
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.files import File
from skillkeeper.core.frozen import replace
from skillkeeper.core.play import AnyCharacter, Character
from skillkeeper.core.text import say
from skillkeeper.games.registry import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("actor", type=Path, metavar="ACTOR.json", help="from the actor's Export Data")
    parser.add_argument("messages", type=Path, nargs="*", metavar="MESSAGE.json", help="one chat message each")
    parser.add_argument("--gcs", type=Path, metavar="F", help="the character's GCS file")
    lowering = parser.add_mutually_exclusive_group()
    lowering.add_argument(
        "--lower", nargs="+", action="extend", metavar="SKILL", help="show the sheet once these have lost a level"
    )
    lowering.add_argument("--lower-all", action="store_true", help="the same for every skill that can lose one")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    actor = _document(args.actor)
    game = next((known.game for known in GAMES.values() if known.game.adapter.recognises(actor)), None)
    if game is None:
        raise Unreadable(say("inspect.unknownActor", name=str(args.actor)))
    rules, adapter = game.rules, game.adapter
    settings, profile = rules.settings_model(), rules.profile_model()
    sheet = adapter.read_sheet(actor, profile, settings)
    # An export may keep the actor's id only as its source.
    uuid = f"Actor.{actor['_id']}" if actor.get("_id") else text_at(actor, "_stats.exportSource.uuid")
    character = Character(uuid, str(actor.get("name") or args.actor.stem), sheet, profile, rules.balance_model())
    if args.gcs:
        profile = adapter.read_companion(File(args.gcs.name, _content(args.gcs)), character)
        character = replace(character, profile=profile, sheet=adapter.read_sheet(actor, profile, settings))
    shown = rules.lowered(character, args.lower) if args.lower or args.lower_all else character.sheet
    skills: list[dict[str, str | int | None]] = [{"name": skill.name, **skill.figures()} for skill in shown.skills]
    others = shown.other_entries()
    readings = read_messages(game, settings, character, list(map(_document, args.messages)))
    if args.json:
        rolls = list(map(_as_json, readings))
        print(json.dumps({"character": character.name, "skills": skills, **others, "rolls": rolls}, indent=2))
        return
    _print_list(character.name, skills)
    for title, entries in others.items() if shown is not character.sheet else ():
        _print_list(title.capitalize(), entries)
    for path, reading in zip(args.messages, readings, strict=True):
        print(f"{path.name}: {_in_words(reading, character)}")


def _print_list(title: str, entries: list[dict[str, str | int | None]]) -> None:
    print(title)
    for entry in entries:
        figures = (f"{name} {value}" for name, value in entry.items() if name != "name" and value is not None)
        print(f"  {entry['name']}: {', '.join(figures)}")


def _as_json(reading: Reading) -> dict[str, str | bool | None]:
    return {
        "skill": reading.skill.name if reading.skill else None,
        "outcome": reading.attempt.outcome if reading.attempt else None,
        "reason": english(reading.reason),
        "needs_gm": reading.needs_gm,
    }


def _in_words(reading: Reading, character: AnyCharacter) -> str:
    skill = label_of(reading.skill, character) if reading.skill else "no skill"
    outcome = ((reading.attempt and reading.attempt.outcome) or "no outcome").replace("_", " ")
    return f"{skill}, {outcome}{', needs the GM' if reading.needs_gm else ''}. {english(reading.reason)}"


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise Unreadable(say("form.fileTooLarge", name=str(path), most=limits.FILE_BYTES // 2**20))
    return content


def _document(path: Path) -> Document:
    try:
        document = json.loads(_content(path))
    except (ValueError, RecursionError) as error:
        raise Unreadable(say("transfer.notJson", name=str(path), cause=str(error))) from None
    if not isinstance(document, dict):
        raise Unreadable(say("inspect.notDocument", name=str(path)))
    return document
