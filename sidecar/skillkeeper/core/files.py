"""A file that a user has chosen, or is given to save."""

import base64
from dataclasses import dataclass
from typing import Self

from skillkeeper.core import limits
from skillkeeper.core.errors import Refusal
from skillkeeper.core.frozen import Frozen
from skillkeeper.core.text import say


@dataclass(frozen=True)
class File:
    name: str
    content: bytes


class EncodedFile(Frozen):
    """A file on its way. A player's travels through Foundry's socket, which carries only JSON."""

    name: str
    base64: str

    @classmethod
    def of(cls, file: File) -> Self:
        return cls(name=file.name, base64=base64.b64encode(file.content).decode())


def decode_upload(upload: EncodedFile | None) -> File:
    """Raises `Refusal` where there is no file, or it is past the limit."""
    if upload is None:
        raise Refusal(say("form.noFile"))
    try:
        content = base64.b64decode(upload.base64)
    except ValueError:
        raise Refusal(say("form.noFile")) from None
    if len(content) > limits.FILE_BYTES:
        raise Refusal(say("form.fileTooLarge", name=upload.name, most=limits.FILE_BYTES // 2**20))
    return File(upload.name, content)
