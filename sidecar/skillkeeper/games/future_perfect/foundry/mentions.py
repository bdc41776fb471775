"""The places where a SWADE sheet refers to a skill by name, and which a rename would break."""

import re
from collections.abc import Iterator, Mapping

from skillkeeper.core.documents import Document, children, dig, text_at
from skillkeeper.games.future_perfect.rules.sheet import Mention

_EFFECT_KEY = re.compile(r"(@skill\{)(.+)(\}\[.*)", re.IGNORECASE | re.DOTALL)

Entry = tuple[str, ...]


def item_traits(item: Document) -> dict[str, str]:
    """The trait that an item rolls, under "", and that each of its actions does, under the action's key and name."""
    traits = {"": text_at(item, "system.actions.trait") or text_at(item, "system.arcane")}
    for key, action in _actions(item):
        traits[key] = text_at(action, "override")
        traits.setdefault(text_at(action, "name"), traits[key])
    return {action: trait.strip() for action, trait in traits.items() if trait.strip()}


def mentions(actor: Document) -> tuple[Mention, ...]:
    found = [(item, name) for item in children(actor, "items") for name in _trait_fields(item).values()]
    for _, effect in _effects(actor):
        keys = (_EFFECT_KEY.fullmatch(text_at(change, "key")) for change in effect_changes(effect)[1])
        found += [(effect, key[2].strip()) for key in keys if key]
    return tuple(Mention(holder=text_at(holder, "name"), skill=name) for holder, name in found)


def redirected(actor: Document, names: Mapping[str, str]) -> Iterator[tuple[Entry, Document, Document]]:
    """Each item or effect that uses one of the old names, with its entry and its new fields."""
    for item in children(actor, "items"):
        if fields := {path: names[name] for path, name in _trait_fields(item).items() if name in names}:
            yield ("items", text_at(item, "_id")), item, fields
    for entry, effect in _effects(actor):
        path, changes = effect_changes(effect)
        renamed = [_redirect(change, names) for change in changes]
        if renamed != changes:
            yield entry, effect, {path: renamed}


def _redirect(change: Document, names: Mapping[str, str]) -> Document:
    key = _EFFECT_KEY.fullmatch(text_at(change, "key"))
    return change | {"key": key[1] + names[key[2].strip()] + key[3]} if key and key[2].strip() in names else change


def _actions(item: Document) -> list[tuple[str, Document]]:
    actions = dig(item, "system.actions.additional")
    # A resist action names a trait of the target, who may not have been converted. A damage action's is a formula.
    return (
        [(key, action) for key, action in actions.items() if dig(action, "type") == "trait"]
        if isinstance(actions, dict)
        else []
    )


def _trait_fields(item: Document) -> dict[str, str]:
    paths = ["system.actions.trait", "system.arcane"]
    paths += [f"system.actions.additional.{key}.override" for key, _ in _actions(item)]
    return {path: name for path in paths if (name := text_at(item, path).strip())}


def _effects(actor: Document) -> Iterator[tuple[Entry, Document]]:
    for effect in children(actor, "effects"):
        yield ("effects", text_at(effect, "_id")), effect
    for item in children(actor, "items"):
        for effect in children(item, "effects"):
            yield ("items", text_at(item, "_id"), "effects", text_at(effect, "_id")), effect


def effect_changes(effect: Document) -> tuple[str, list[Document]]:
    """An effect's changes, and the path that they are at: Foundry 14 moved them under `system`."""
    path = "system.changes" if isinstance(dig(effect, "system.changes"), list) else "changes"
    return path, children(effect, path)
