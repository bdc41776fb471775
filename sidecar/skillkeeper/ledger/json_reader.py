"""Reading a large JSON document a part at a time.

`json.loads` would keep every other thread waiting for seconds, and need several times the document's size in memory.
"""

import io
import json
import re
from collections.abc import Iterator
from contextlib import suppress

CHARACTERS_AT_A_TIME = 2**18
_SPACE = re.compile(r"[ \t\r\n]*")
_NUMBER_GOES_ON = re.compile(r"[.eE+-]*\Z")
_DECODER = json.JSONDecoder()


class JsonReader:
    """Takes what `json.loads` takes. For anything else, its methods raise `ValueError`."""

    def __init__(self, content: bytes) -> None:
        self._source = io.TextIOWrapper(io.BytesIO(content), json.detect_encoding(content), "surrogatepass", newline="")
        self._text, self._position = "", 0

    def peek(self) -> str:
        """The first character of what comes next, or an empty text at the end."""
        while True:
            space = _SPACE.match(self._text, self._position)
            assert space is not None
            self._position = space.end()
            if self._position < len(self._text) or not self._read_more():
                return self._text[self._position : self._position + 1]

    def value(self) -> object:
        """The next value, whole."""
        self.peek()
        while True:
            with suppress(json.JSONDecodeError):  # The rest of it may be still to read.
                value, end = _DECODER.raw_decode(self._text, self._position)
                if not _NUMBER_GOES_ON.match(self._text, end):
                    break
            if not self._read_more():
                value, end = _DECODER.raw_decode(self._text, self._position)
                break
        self._position = end
        return value

    def elements(self) -> Iterator[object]:
        """Of the list that comes next."""
        return (self.value() for _ in self._entries("[", "]"))

    def members(self) -> Iterator[str]:
        """The keys of the object that comes next. The caller reads each one's value before asking for the next."""
        for _ in self._entries("{", "}"):
            if not isinstance(key := self.value(), str):
                raise ValueError("Expected a key")
            self._take(":")
            yield key

    def finish(self) -> None:
        self._take("")

    def _entries(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() != closing:
            yield
            while self.peek() == ",":
                self._take(",")
                yield
        self._take(closing)

    def _take(self, expected: str) -> None:
        if self.peek() != expected:
            raise ValueError(f"Expected {expected!r}")
        self._position += len(expected)

    def _read_more(self) -> bool:
        """At least as much again, so that a long value is not begun anew very often."""
        unread = self._text[self._position :]
        more = self._source.read(max(CHARACTERS_AT_A_TIME, len(unread)))
        self._text, self._position = unread + more, 0
        return bool(more)
