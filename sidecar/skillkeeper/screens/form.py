"""Declares a page's inputs and reads them, in one pass.

A page is a function that is run to draw it and run again when one of its buttons is pressed. So a field is described
once, and nobody can press a button that their own page does not show.
"""

import base64
import binascii
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from skillkeeper import limits
from skillkeeper.errors import Refusal
from skillkeeper.frozen import Frozen
from skillkeeper.screens.blocks import Button, Field, Link, Tone
from skillkeeper.text import Text, say

T = TypeVar("T")
OptionT = TypeVar("OptionT", bound=str)


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


@dataclass(frozen=True)
class Done:
    """What a button did. A rule set's page stores nothing itself: it returns the new `settings` or `profile`."""

    notice: Text = ""
    settings: Frozen | None = None
    profile: Frozen | None = None  # Of the character whose page it is.
    download: File | None = None
    then: Link | None = None  # The page to show next, in the same window.


@dataclass
class Form:
    """`params` come from the link that opened the page; `values` are the fields that the reader has changed.

    A field with bad input gets an error, keeps its default so that the page can still be drawn, and blocks the buttons.
    """

    params: Mapping[str, str] = field(default_factory=dict)
    values: Mapping[str, Any] = field(default_factory=dict)
    errors: list[Text] = field(default_factory=list)
    fields: list[Field[Any]] = field(default_factory=list)
    actions: dict[str, Callable[[], Done | None]] = field(default_factory=dict)

    def text(
        self, name: str, label: Text, default: str = "", *, hint: Text = "", bare: bool = False, lines: bool = False
    ) -> Field[str]:
        return self._read(Field(name, label, "lines" if lines else "text", default, hint=hint, bare=bare), _text)

    def number(
        self, name: str, label: Text, default: int, *, low: int, high: int, hint: Text = "", bare: bool = False
    ) -> Field[int]:
        declared = Field(name, label, "number", default, hint=hint, bare=bare)
        return self._read(declared, lambda typed: _whole_number(typed, low, high))

    def optional_number(
        self, name: str, label: Text, default: int | None, *, low: int, high: int, hint: Text = "", bare: bool = False
    ) -> Field[int | None]:
        declared: Field[int | None] = Field(name, label, "number", default, hint=hint, bare=bare)
        return self._read(declared, lambda typed: _whole_number(typed, low, high) if _text(typed) else None)

    def tick(
        self, name: str, label: Text, default: bool = False, *, hint: Text = "", bare: bool = False
    ) -> Field[bool]:
        return self._read(Field(name, label, "tick", default, hint=hint, bare=bare), lambda typed: typed is True)

    def choice(
        self,
        name: str,
        label: Text,
        options: Sequence[tuple[OptionT, Text]],
        default: OptionT | None = None,
        *,
        hint: Text = "",
        bare: bool = False,
    ) -> Field[OptionT]:
        """One of `options`, which may not be empty. The default is the first."""

        def chosen(typed: Any) -> OptionT:
            for value, _ in options:
                if value == typed:
                    return value
            raise Refusal(say("form.choice"))

        first = default if default is not None and any(default == value for value, _ in options) else options[0][0]
        return self._read(Field(name, label, "choice", first, options, hint=hint, bare=bare), chosen)

    def dice(
        self, name: str, label: Text, *, sides: int, hint: Text = "", bare: bool = False
    ) -> Field[tuple[int, ...]]:
        """Dice rolled at the table, typed with spaces, commas or plus signs between. Empty if none were typed."""

        def faces(typed: Any) -> tuple[int, ...]:
            parts = re.findall(r"[^\s,;+]+", str(typed))[: limits.CREDITS_PER_STEP]
            # Percentile dice show a hundred as two noughts.
            return tuple(100 if (part, sides) == ("00", 100) else _whole_number(part, 1, sides) for part in parts)

        return self._read(Field(name, label, "text", (), hint=hint, bare=bare), faces)

    def day(self, name: str, label: Text, default: str, *, hint: Text = "") -> Field[str]:
        """A date, as YYYY-MM-DD."""
        return self._read(Field(name, label, "date", default, hint=hint), _iso_date)

    def actor(self, name: str, label: Text, *, hint: Text = "") -> Field[str]:
        """The UUID of any actor in the world, or an empty string."""
        return self._read(Field(name, label, "actor", "", hint=hint), _text)

    def item(self, name: str, label: Text, *, hint: Text = "") -> Field[dict[str, Any] | None]:
        """A dropped item, as `{uuid, data}`. The GM's tab looks the data up, so a player cannot make it up."""
        declared: Field[dict[str, Any] | None] = Field(name, label, "item", None, hint=hint)
        return self._read(declared, _item)

    def reject(self, bad: Field[Any], cause: Text) -> None:
        """Marks a field as wrong for a reason that only its page knows."""
        bad.error = cause
        self.errors.append(say("form.error", label=bad.label, cause=cause))

    def button(
        self,
        name: str,
        label: Text,
        action: Callable[[], Done | None],
        *,
        tone: Tone = "plain",
        disabled: bool = False,
        pressed: bool | None = None,
        confirm: Text = "",
        reads_fields: bool = True,
    ) -> Button:
        """`name` must say what is acted on, by id and not by position. The action may raise a `SkillkeeperError`."""

        def checked() -> Done | None:
            if reads_fields and self.errors:
                raise Refusal(self.errors[0])
            return action()

        if not disabled:
            self.actions[name] = checked
        return Button(name, label, tone, disabled, pressed, confirm)

    def upload(self, name: str, label: Text, accept: str, action: Callable[[File], Done | None]) -> Button:
        """A button that takes a chosen or dropped file. `accept` lists endings, as in ".csv,.txt"."""
        self.actions[name] = lambda: action(_file(self.values.get(name)))
        return Button(name, label, accept=accept)

    def _read(self, declared: Field[T], parse: Callable[[Any], T]) -> Field[T]:
        self.fields.append(declared)
        if declared.name in self.values:
            try:
                declared.value = parse(self.values[declared.name])
            except Refusal as refusal:
                self.reject(declared, refusal.text)
        return declared


def _text(typed: Any) -> str:
    text = "" if typed is None else str(typed).strip()
    if len(text) > limits.FIELD_CHARACTERS:
        raise Refusal(say("form.tooLong", most=limits.FIELD_CHARACTERS))
    return text


def _whole_number(typed: Any, low: int, high: int) -> int:
    text = unicodedata.normalize("NFKC", _text(typed)).replace("−", "-")
    if not re.fullmatch(r"[+-]?\d{1,12}", text) or not low <= int(text) <= high:
        raise Refusal(say("form.number", typed=text[:20], low=low, high=high))
    return int(text)


def _iso_date(typed: Any) -> str:
    try:
        return date.fromisoformat(_text(typed)).isoformat()
    except ValueError:
        raise Refusal(say("form.date")) from None


def _item(typed: Any) -> dict[str, Any] | None:
    if not typed:
        return None
    if not isinstance(typed, dict) or not isinstance(typed.get("data"), dict):
        raise Refusal(say("form.item"))
    return typed


def _file(sent: Any) -> File:
    try:
        received = File(str(sent["name"]), base64.b64decode(sent["base64"]))
    except (KeyError, TypeError, ValueError, binascii.Error):
        raise Refusal(say("form.noFile")) from None
    if len(received.content) > limits.FILE_BYTES:
        raise Refusal(say("form.fileTooLarge", name=received.name, most=limits.FILE_BYTES // 2**20))
    return received
