"""A small form for long runs of similar blocks. Foundry sends every stored card to every browser, on every load."""

from collections.abc import Sequence

from pydantic import JsonValue

from skillkeeper.ui.blocks import Block, Packed

LIST = -1  # In the place of a shape's index.
_FIELDS_OF_A_SHAPE = ("kind", "key", "tone", "sides")  # These take few values, however many blocks there are.


def packed(blocks: Sequence[Block]) -> Packed:
    shapes: dict[tuple[tuple[str, str | int | None], ...], int] = {}

    def pack(value: object) -> JsonValue:
        if value is None or isinstance(value, str | int | float):
            return value
        if isinstance(value, list | tuple):
            return [LIST, *map(pack, value)]
        fields = value if isinstance(value, dict) else vars(value)
        shape = tuple(
            (name, part if name in _FIELDS_OF_A_SHAPE and isinstance(part, str | int) else None)
            for name, part in fields.items()
        )
        return [shapes.setdefault(shape, len(shapes)), *(pack(fields[name]) for name, held in shape if held is None)]

    values = pack(blocks)
    return Packed([dict(shape) for shape in shapes], values)
