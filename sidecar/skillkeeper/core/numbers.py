"""Numbers as people type them and as sheets store them."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say

_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,15}(?:[.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_THOUSANDS_OR_DECIMALS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_LARGEST_STORED = 10**6


def _plain(typed: object) -> str:
    return unicodedata.normalize("NFKC", str(typed)).replace("−", "-").strip()


def _parse(text: str) -> Decimal | None:
    return Decimal(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


def read_number(typed: object, *, low: int, high: int, decimals: int = 0) -> Fraction:
    """Takes a point or a comma for the decimals, and a percent sign at the end. Raises `Refusal`."""
    text = _plain(typed)
    number = None if _THOUSANDS_OR_DECIMALS.fullmatch(text) else _parse(text.removesuffix("%").rstrip())
    if number is not None and low <= number <= high and (Fraction(number) * 10**decimals).denominator == 1:
        return Fraction(number)
    if decimals:
        raise Refusal(say("form.decimal", typed=text[:20], low=low, high=high, count=decimals))
    raise Refusal(say("form.number", typed=text[:20], low=low, high=high))


def read_int(typed: object, *, low: int, high: int) -> int:
    return int(read_number(typed, low=low, high=high))


def as_int(stored: object) -> int | None:
    """A document's number, which may be stored as text, without its fraction. None for anything else."""
    number = _parse(_plain(stored)) if isinstance(stored, str) else stored
    if isinstance(number, bool) or not isinstance(number, (int, float, Decimal, Fraction)):
        return None
    return int(number) if -_LARGEST_STORED < number < _LARGEST_STORED else None


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def in_type_of(stored: object, number: int) -> int | str:
    """`number` in the type of the value that it replaces, which is the type that the next import will write."""
    return str(number) if isinstance(stored, str) else number
