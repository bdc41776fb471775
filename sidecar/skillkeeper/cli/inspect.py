"""`skillkeeper inspect`"""

import argparse
import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from skillkeeper import limits
from skillkeeper.english import english
from skillkeeper.errors import Unreadable
from skillkeeper.rules.play import Character
from skillkeeper.screens.form import File
from skillkeeper.systems.adapter import Adapter
from skillkeeper.systems.documents import Document
from skillkeeper.systems.registry import GAMES
from skillkeeper.text import Text, say


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("actor", type=Path, metavar="ACTOR.json", help="from the actor's Export Data")
    parser.add_argument("messages", type=Path, nargs="*", metavar="MESSAGE.json", help="one chat message each")
    parser.add_argument("--gcs", type=Path, metavar="F", help="the character's GCS file")
    parser.add_argument("--json", action="store_true", help="print JSON")


def run(args: argparse.Namespace) -> None:
    actor = _document(args.actor)
    adapter = next((game.adapter for game in GAMES.values() if game.adapter.recognises(actor)), None)
    if adapter is None:
        raise Unreadable(say("inspect.unknownActor", name=str(args.actor)))
    rules = adapter.rules
    settings, profile = rules.settings_model(), rules.profile_model()
    sheet = adapter.read_sheet(actor, profile, settings)
    character = Character(
        f"Actor.{actor.get('_id')}", str(actor.get("name") or args.actor.stem), sheet, profile, rules.balance_model()
    )
    if args.gcs:
        profile = adapter.read_companion(File(args.gcs.name, _content(args.gcs)), character)
        character = replace(character, profile=profile, sheet=adapter.read_sheet(actor, profile, settings))
    skills = [{"name": skill.name, **skill.figures()} for skill in character.sheet.skills]
    rolls = [_roll(adapter, character, _document(path)) for path in args.messages]
    if args.json:
        print(json.dumps({"character": character.name, "skills": skills, "rolls": rolls}, indent=2))
        return
    print(character.name)
    for skill in character.sheet.skills:
        figures = ", ".join(f"{name} {value}" for name, value in skill.figures().items() if value is not None)
        print(f"  {skill.name}: {figures}")
    for path, roll in zip(args.messages, rolls, strict=True):
        outcome = (roll["outcome"] or "no outcome").replace("_", " ")
        print(f"{path.name}: {roll['skill'] or 'no skill'}, {outcome}. {roll['reason']}")


def _roll(adapter: Adapter[Any, Any], character: Character[Any, Any, Any], message: Document) -> dict[str, str | None]:
    if "terms" in message and "rolls" not in message:
        message = {"rolls": [message]}
    try:
        attempt = adapter.read_roll(message)
    except Unreadable as error:
        return {"skill": None, "outcome": None, "reason": str(error)}
    if attempt is None:
        return {"skill": None, "outcome": None, "reason": english(say("inspect.noAttempt"))}
    match = adapter.match(attempt, character)
    reason: Text = match.reason or say("inspect.matched", rolled=attempt.rolled)
    if match.suggestion and not match.skill:
        reason = say("inspect.suggestion", reason=reason, skill=match.suggestion.name)
    return {"skill": match.skill.name if match.skill else None, "outcome": attempt.outcome, "reason": english(reason)}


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
