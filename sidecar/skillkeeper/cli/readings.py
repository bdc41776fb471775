"""What a new campaign would make of some exported messages, for `skillkeeper inspect`."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass

from skillkeeper.campaign.assessment import Assessor, CampaignRules, Timeline
from skillkeeper.core.documents import Document, dig, text_at
from skillkeeper.core.errors import Unreadable
from skillkeeper.core.frozen import Frozen, replace
from skillkeeper.core.play import AnyCharacter, Attempt, SkillRef
from skillkeeper.core.text import Text, say
from skillkeeper.games.game import AnyGame
from skillkeeper.ledger.records import CharacterRecord, RollRecord


@dataclass(frozen=True)
class Reading:
    reason: Text
    attempt: Attempt | None = None
    skill: SkillRef | None = None
    needs_gm: bool = False


def read_messages(
    game: AnyGame, settings: Frozen, character: AnyCharacter, messages: Sequence[Document]
) -> list[Reading]:
    """One reading for each message. They are taken as the rolls of one session, oldest first."""
    readings = [_read(game, character, message) for message in messages]
    rolls = [
        RollRecord(id=text_at(message, "_id") or str(at), revision=at, rolled_at=at, by="", attempt=reading.attempt)
        for at, (message, reading) in enumerate(zip(messages, readings, strict=True), 1)
    ]
    record = CharacterRecord(id=character.id, name=character.name)
    for use in Assessor(CampaignRules(game, settings, Timeline()), record, character).assess(rolls):
        index = use.rolled_at - 1
        if use.question and not readings[index].needs_gm:
            readings[index] = replace(readings[index], reason=use.reason, needs_gm=True)
    return readings


def label_of(ref: SkillRef, character: AnyCharacter) -> str:
    skill = character.sheet.find(ref)
    return character.sheet.label(skill) if skill else ref.name


def _read(game: AnyGame, character: AnyCharacter, message: Document) -> Reading:
    if "terms" in message and "rolls" not in message:
        message = {"rolls": [message]}
    readings = [_read_one(game, character, part) for part in _own_parts(game, character, message)]
    return max(
        readings,
        key=lambda reading: (reading.needs_gm, reading.attempt is not None),
        default=Reading(say("inspect.noAttempt")),
    )


def _own_parts(game: AnyGame, character: AnyCharacter, message: Document) -> list[Document]:
    """Of a card for several tokens, a copy for each of this character's, as the module would send them."""
    for layout in game.adapter.filter.parts:
        holder = dig(message, layout.path)
        keys = [key for key in holder if key.startswith(layout.key_prefix)] if isinstance(holder, dict) else []
        actors = {key: actor for key in keys if (actor := text_at(holder[key], layout.actor_path))}
        if len(actors) > 1 and character.id:
            own = [key for key, actor in actors.items() if character.id == f"Actor.{actor}"]
            return [_without(message, layout.path, actors.keys() - {key}) for key in own]
    return [message]


def _without(message: Document, path: str, keys: set[str]) -> Document:
    message = copy.deepcopy(message)
    for key in keys:
        del dig(message, path)[key]
    return message


def _read_one(game: AnyGame, character: AnyCharacter, message: Document) -> Reading:
    try:
        attempt = game.adapter.read_roll(message)
    except Unreadable as error:
        return Reading(error.text, needs_gm=True)
    if attempt is None:
        return Reading(say("inspect.noAttempt"))
    match = game.adapter.match(attempt, character)
    reason: Text = match.reason or say("inspect.matched", rolled=attempt.rolled)
    if match.suggestion and not match.skill:
        reason = say("inspect.suggestion", reason=reason, skill=label_of(match.suggestion, character))
    return Reading(reason, attempt, match.skill, needs_gm=match.doubt and not match.skill)
