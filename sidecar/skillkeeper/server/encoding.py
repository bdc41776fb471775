"""A frame as msgpack: whole, or in fragments where it may be large."""

import asyncio
import base64
import math
import struct
from collections.abc import AsyncIterator, Iterator
from dataclasses import is_dataclass

import msgpack

from skillkeeper.core.files import File

BYTES_IN_A_FRAGMENT = 3 * 2**16  # A multiple of 3, so that base64 pads only the end of a file.


def encode(value: object) -> bytes:
    encoded: bytes = msgpack.packb(value, default=vars, unicode_errors="replace")
    return encoded


async def encode_in_fragments(frame: dict[str, object]) -> AsyncIterator[bytes]:
    """With a turn for the other connections after each. Encoded and sent whole, an export would take a second."""
    unsent = bytearray()
    for piece in _pieces(frame):
        unsent += piece
        while len(unsent) > BYTES_IN_A_FRAGMENT:
            yield bytes(unsent[:BYTES_IN_A_FRAGMENT])
            del unsent[:BYTES_IN_A_FRAGMENT]
            await asyncio.sleep(0)
    yield bytes(unsent)


def _pieces(value: object) -> Iterator[bytes]:
    if isinstance(value, File):
        yield from _pieces_of_file(value)
    elif isinstance(value, dict) or is_dataclass(value):
        members = value if isinstance(value, dict) else vars(value)
        yield msgpack.Packer().pack_map_header(len(members))
        for name, member in members.items():
            yield encode(name)
            yield from _pieces(member)
    else:
        yield encode(value)


def _pieces_of_file(file: File) -> Iterator[bytes]:
    """It arrives as an `EncodedFile`."""
    yield msgpack.Packer().pack_map_header(2) + encode("name") + encode(file.name) + encode("base64")
    yield struct.pack(">BI", 0xDB, 4 * math.ceil(len(file.content) / 3))  # The header of msgpack's `str 32`.
    for start in range(0, len(file.content), BYTES_IN_A_FRAGMENT):
        yield base64.b64encode(file.content[start : start + BYTES_IN_A_FRAGMENT])
