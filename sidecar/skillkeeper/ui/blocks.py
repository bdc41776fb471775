"""The vocabulary that every window and chat card is written in. The module has one drawing function per kind."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from pydantic import JsonValue

from skillkeeper.core.commands import Command
from skillkeeper.core.frozen import JsonObject, replace
from skillkeeper.core.text import Phrase, Text, say
from skillkeeper.ui.icons import icon_for

Tone = Literal["plain", "muted", "strong", "good", "bad", "warning"]
Control = Literal["text", "lines", "number", "tick", "choice", "date", "actor", "item"]
Size = Literal["tiny", "small", "medium", "large"]
ValueT = TypeVar("ValueT", covariant=True)


KindT = TypeVar("KindT")


def _kind(name: KindT) -> KindT:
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
class Footer(Row):
    """A game's page ends with one of these. Its buttons go to the foot of the window, where they stay in sight."""


@dataclass
class Stack:
    """Blocks one above the other."""

    blocks: Sequence[Block]
    kind: Literal["stack"] = _kind("stack")


@dataclass
class Columns:
    """Blocks of equal width, as many abreast as there is room for."""

    blocks: Sequence[Block]
    kind: Literal["columns"] = _kind("columns")


@dataclass
class CharacterCard:
    """Blocks about one character. The reader's browser adds the portrait and the player's name, from the actor."""

    character: str
    name: str
    blocks: Sequence[Block]
    aside: Sequence[Block] = ()
    link: Link | None = None  # Where its name leads.
    kind: Literal["character"] = _kind("character")


@dataclass
class Figure:
    """The one number that a reader should see first, with a few words under it."""

    text: Text
    label: Text
    tone: Tone = "plain"
    kind: Literal["figure"] = _kind("figure")


@dataclass
class Die:
    """A die, drawn as its shape. It shows `face`: what it rolled, or for a trait, its size."""

    sides: int
    face: Text
    tone: Tone = "plain"
    kind: Literal["die"] = _kind("die")


@dataclass
class Throws:
    """Dice of one size, in the order in which they were rolled."""

    sides: int
    faces: Sequence[int]
    gains: Sequence[int] = ()  # The places of those that gained something.
    kind: Literal["throws"] = _kind("throws")


@dataclass
class BeforeAfter:
    """One thing that has changed, or would. A "good" one is drawn with a sign for a rise, a "bad" one for a fall."""

    label: Text
    before: Text | Die
    after: Text | Die
    tone: Tone = "plain"
    remark: Text = ""
    kind: Literal["before-after"] = _kind("before-after")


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
class Series:
    label: Text
    points: Sequence[tuple[int, ...]]  # For 0, 1, 2... along the axis: a low, a middle and a high value.


@dataclass
class SpreadChart:
    """One or two lines, each within the band that it may stray over. Its scale runs from 0 to `top`."""

    title: Text
    axis: Text
    series: Sequence[Series]
    top: int
    kind: Literal["spread"] = _kind("spread")


@dataclass
class Field(Generic[ValueT]):
    """A control for typing or choosing. One that is `in_grid` keeps its label for screen readers only."""

    name: str
    label: Text
    control: Control
    value: ValueT
    options: Sequence[tuple[str, Text]] = ()
    hint: Text = ""
    error: Text = ""
    in_grid: bool = False
    disabled: bool = False
    sets: Sequence[str] = ()  # For a tick that stands for several: their names. It has no entry of its own.
    item_type: str = ""  # For an item: the type of those that can be found by name. Empty for any.
    required: bool = False  # Whether the page's main button waits for it.
    left_out: Sequence[str] = ()  # For a choice of actor: those that it does not offer.
    kind: Literal["field"] = _kind("field")


@dataclass
class Labelled:
    """Anything that is pressed. The same words always have the same icon."""

    icon: str = field(default="", kw_only=True)

    def __post_init__(self) -> None:
        self.icon = self.icon or icon_for(vars(self)["label"])


@dataclass
class Link(Labelled):
    """Opens another page."""

    label: Text
    page: str
    params: dict[str, str] = field(default_factory=dict)
    tone: Tone = "plain"
    kind: Literal["link"] = _kind("link")


@dataclass
class Button(Labelled):
    """Sends a command. Make one with `button`."""

    name: str  # Unique on its page, and the same each time that the page is drawn.
    label: Text
    command: JsonObject | None  # None if it is disabled.
    tone: Tone = "plain"
    pressed: bool | None = None
    confirm: Text = ""
    then: Link | None = None  # The page to show afterwards, in the same window.
    # Whether its command was made from the page's fields. If they have changed since, the module draws the page again
    # and sends the new command, provided that `shown` is still the same.
    reads_fields: bool = False
    shown: str = ""
    saves_fields: bool = False  # Whether the fields start afresh afterwards.
    accept: str = ""  # If set, the module asks for a file with one of these endings, and adds it as `file`.
    slot: str = ""  # Buttons that take each other's place share one, and so keep the keyboard's focus.
    hint: Text = ""  # Shown when the pointer rests on it.
    kind: Literal["button"] = _kind("button")


@dataclass
class BrowserAction(Labelled):
    """Runs one of the module's own actions in the reader's browser, so it works with no sidecar and no GM."""

    label: Text
    command: str  # The action's name. Actors' flags and hotbar macros store it under this key.
    params: JsonObject = field(default_factory=dict)
    tone: Tone = "plain"
    hotbar: Text = ""  # The name of the macro that dragging it to the hotbar makes.
    kind: Literal["command"] = _kind("command")


@dataclass
class Recap:
    """A button that copies these blocks as Markdown, in the reader's language. They must hold no secret."""

    title: Text
    blocks: Sequence[Block]
    kind: Literal["recap"] = _kind("recap")


@dataclass
class Packed:
    """Blocks with no controls, drawn just as if they stood here themselves. Make one with `packing.packed`.

    In `values`, a list is `[-1, *items]`. An object is the index of its shape, and then the values of the fields that
    its shape leaves as None.
    """

    shapes: Sequence[dict[str, str | int | None]]
    values: JsonValue
    kind: Literal["packed"] = _kind("packed")


Block = (
    str
    | Phrase
    | Line
    | Badge
    | Notice
    | Row
    | Stack
    | Columns
    | CharacterCard
    | Figure
    | Die
    | Throws
    | BeforeAfter
    | Section
    | Grid
    | Meter
    | Chart
    | SpreadChart
    | Field[object]
    | Button
    | Link
    | BrowserAction
    | Recap
    | Packed
)


@dataclass
class View:
    title: Text
    blocks: Sequence[Block]
    tabs: Sequence[Link] = ()
    footer: Sequence[Block] = ()
    # A preview must stay as the GM read it, so it is not redrawn when play goes on behind it.
    live: bool = True
    problem: Text = ""  # The first field that was refused, and why. It blocks the buttons that read fields.
    draft: KeptFields | None = None
    tab: str = ""  # The page of the tab that it is under, if that is not the page itself.
    sections: Sequence[Link] = ()  # The other pages under that tab.
    back: Link | None = None
    manual: str = ""  # The page of the manual that explains it.
    size: Size = "large"  # The window takes it on coming from a page of another size.
    unfinished: bool = False  # Whether more is being worked out, so that the module should ask again at once.


@dataclass
class KeptFields:
    """For a page that keeps what is typed into it. The module adds each change to `save`, as `fields`, and sends it."""

    save: JsonObject
    fields: dict[str, str | bool]  # What has been kept so far, as it was typed.


def button(
    name: str,
    label: Text,
    command: Command | None,
    *,
    tone: Tone = "plain",
    confirm: Text = "",
    then: Link | None = None,
    reads_fields: bool = False,
    accept: str = "",
) -> Button:
    """With no command it is disabled."""
    data, shown = (command.as_data(), command.expects) if command else (None, "")
    return Button(name, label, data, tone, None, confirm, then, reads_fields, shown, accept=accept)


def save_button(
    command: Command | None,
    *,
    name: str = "save",
    label: Text = "",
    tone: Tone = "strong",
    confirm: Text = "",
    then: Link | None = None,
) -> Button:
    """Stores what has been typed into its page."""
    made = button(name, label or say("save"), command, tone=tone, confirm=confirm, then=then, reads_fields=True)
    return replace(made, saves_fields=True)


def all_blocks(blocks: Iterable[Block]) -> Iterator[Block]:
    """With those inside them."""
    for block in blocks:
        yield block
        if isinstance(block, Row | Stack | Columns | Section):
            yield from all_blocks(block.blocks)
        elif isinstance(block, CharacterCard):
            yield from all_blocks([*block.aside, *block.blocks])
        elif isinstance(block, Notice):
            yield from all_blocks(block.controls)
        elif isinstance(block, Grid):
            yield from all_blocks(cell for row in block.rows for cell in row)


def fields_in(blocks: Iterable[Block]) -> Iterator[Field[object]]:
    return (block for block in all_blocks(blocks) if isinstance(block, Field))


def with_footer(blocks: Sequence[Block]) -> tuple[list[Block], list[Block]]:
    """A game's blocks, as a page and the foot of its window."""
    footer = [inner for block in blocks if isinstance(block, Footer) for inner in block.blocks]
    return [block for block in blocks if not isinstance(block, Footer)], footer
