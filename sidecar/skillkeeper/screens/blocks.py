"""The vocabulary that every window and chat card is written in. The module has one drawing function per kind."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from skillkeeper.text import Phrase, Text

Tone = Literal["plain", "muted", "strong", "good", "bad", "warning"]
ValueT = TypeVar("ValueT", covariant=True)


def _kind(name: str) -> Any:
    # A factory, because a plain default would stay on the class and be left out when the block is sent.
    return field(default_factory=lambda: name, kw_only=True)


@dataclass
class Line:
    text: Text
    tone: Tone = "plain"
    kind: Literal["line"] = _kind("line")


@dataclass
class Badge:
    """A word or a figure in a pill: an outcome, a die, a count."""

    text: Text
    tone: Tone = "plain"
    kind: Literal["badge"] = _kind("badge")


@dataclass
class Notice:
    """A boxed remark, with the controls that answer it."""

    text: Text
    tone: Tone = "plain"
    controls: Sequence[Block] = ()
    kind: Literal["notice"] = _kind("notice")


@dataclass
class Row:
    """Blocks side by side, wrapping where there is no room."""

    blocks: Sequence[Block]
    kind: Literal["row"] = _kind("row")


@dataclass
class Section:
    """A titled group. With `folded` True or False the reader can open and close it, and `aside` must be text only."""

    title: Text
    blocks: Sequence[Block]
    aside: Sequence[Block] = ()
    folded: bool | None = None
    kind: Literal["section"] = _kind("section")


@dataclass
class Grid:
    """A table. With no rows it shows `empty`, which should say what to do next."""

    columns: Sequence[Text]
    rows: Sequence[Sequence[Block]]
    empty: Text = ""
    kind: Literal["grid"] = _kind("grid")


@dataclass
class Meter:
    """A bar filled to `value` of `most`, with `text` beside it."""

    value: float
    most: float
    text: Text
    tone: Tone = "plain"
    kind: Literal["meter"] = _kind("meter")


@dataclass
class Point:
    label: Text
    value: float
    caption: Text
    marked: bool = False


@dataclass
class Chart:
    """A small chart of up to about 30 bars, or of any number of steps."""

    title: Text
    points: Sequence[Point]
    style: Literal["bars", "steps"] = "bars"
    kind: Literal["chart"] = _kind("chart")


@dataclass
class Field(Generic[ValueT]):
    """An input, made by a `Form`. A `bare` one keeps its label for screen readers only, as in a grid's cell."""

    name: str
    label: Text
    control: Literal["text", "lines", "number", "tick", "choice", "date", "actor", "item"]
    value: ValueT
    options: Sequence[tuple[str, Text]] = ()
    hint: Text = ""
    error: Text = ""
    bare: bool = False
    disabled: bool = False
    kind: Literal["field"] = _kind("field")


@dataclass
class Button:
    """Runs an action of its page, made by a `Form`. With `accept` it first asks for a file of those endings."""

    name: str
    label: Text
    tone: Tone = "plain"
    disabled: bool = False
    pressed: bool | None = None
    confirm: Text = ""
    accept: str = ""
    kind: Literal["button"] = _kind("button")


@dataclass
class Link:
    """Opens another page."""

    label: Text
    page: str
    params: dict[str, str] = field(default_factory=dict)
    tone: Tone = "plain"
    kind: Literal["link"] = _kind("link")


@dataclass
class Command:
    """Runs one of the module's own commands in the reader's browser, so it works with no sidecar and no GM."""

    label: Text
    command: str
    params: dict[str, Any] = field(default_factory=dict)
    tone: Tone = "plain"
    hotbar: Text = ""  # The name of the macro that dragging it to the hotbar makes.
    kind: Literal["command"] = _kind("command")


Block = (
    str | Phrase | Line | Badge | Notice | Row | Section | Grid | Meter | Chart | Field[Any] | Button | Link | Command
)


@dataclass
class View:
    title: Text
    blocks: Sequence[Block]
    tabs: Sequence[Link] = ()
    footer: Sequence[Block] = ()
    # A preview must stay as the GM read it, so it is not redrawn when play goes on behind it.
    live: bool = True
