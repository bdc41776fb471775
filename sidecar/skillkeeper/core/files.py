"""A file that a user has chosen, or is given to save."""

import base64
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from skillkeeper.core import limits
from skillkeeper.core.errors import Refusal, Unreadable
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.text import say

GZIP_SIGNATURE = b"\x1f\x8b"
CHARACTERS_AT_A_TIME = 2**18


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


class EncodedFile(Frozen):
    """A file on its way. A player's travels through Foundry's socket, which carries only JSON."""

    name: str
    base64: str


def decode_upload(upload: EncodedFile | None) -> File:
    """Raises `Refusal` where there is no file, or it is past the limit."""
    file = _decode(upload)
    if len(file.content) > limits.FILE_BYTES:
        raise Refusal(say("form.fileTooLarge", name=file.name, most=limits.FILE_BYTES // 2**20))
    return file


def decode_export(upload: EncodedFile | None) -> File:
    """As `decode_upload`, for a whole campaign. The browser compresses a large one, so that it fits in a frame."""
    file = _decode(upload)
    if not file.content.startswith(GZIP_SIGNATURE):
        return file
    try:
        with gzip.open(io.BytesIO(file.content)) as packed:
            content = packed.read(limits.EXPORT_BYTES + 1)
    except (OSError, EOFError, zlib.error):
        raise Unreadable(say("transfer.notExport", name=file.name)) from None
    if len(content) > limits.EXPORT_BYTES:
        most, most_packed = limits.EXPORT_BYTES // 2**20, limits.PACKED_EXPORT_BYTES // 2**20
        raise Refusal(say("storage.tooLargeToImport", name=file.name, most=most, packed=most_packed))
    return File(file.name, content)


def importable_export(name: str, pieces: Iterable[str]) -> File:
    """Raises `Refusal`, as soon as that is known, for a campaign that could not come back through the window."""
    content, packed_size = io.BytesIO(), 0
    packer = zlib.compressobj(level=1)  # The weakest, so that no browser does worse.
    for piece in map(str.encode, pieces):
        content.write(piece)
        packed_size += len(packer.compress(piece))
        if content.tell() > limits.EXPORT_BYTES or packed_size > limits.PACKED_EXPORT_BYTES:
            break
    if content.tell() > limits.EXPORT_BYTES or packed_size + len(packer.flush()) > limits.PACKED_EXPORT_BYTES:
        raise Refusal(say("storage.tooLargeToDownload"))
    return File(name, content.getvalue())


def _decode(upload: EncodedFile | None) -> File:
    if upload is None:
        raise Refusal(say("form.noFile"))
    try:
        return File(upload.name, b"".join(_from_base64(upload.base64)))
    except ValueError:
        raise Refusal(say("form.noFile")) from None


def _from_base64(text: str) -> Iterator[bytes]:
    """In pieces, since no other thread runs during one."""
    waiting = ""
    for start in range(0, len(text), CHARACTERS_AT_A_TIME):
        waiting += "".join(text[start : start + CHARACTERS_AT_A_TIME].split())
        whole = len(waiting) - len(waiting) % 4
        yield base64.b64decode(waiting[:whole])
        waiting = waiting[whole:]
    yield base64.b64decode(waiting)
