"""Numbers with decimals, as people type them and as sheets store them."""

import re
import unicodedata
from fractions import Fraction

from skillkeeper.errors import Refusal
from skillkeeper.text import say

HIGHEST_SCORE = 999


def read_figure(typed: object, *, low: int, high: int, decimals: int = 0) -> Fraction:
    """Takes a point or a comma for the decimals, and a percent sign at the end. Raises `Refusal`."""
    text = unicodedata.normalize("NFKC", str(typed)).replace("−", "-").strip()
    found = re.fullmatch(r"([+-]?(?:[0-9]{1,9}(?:[.,][0-9]{0,9})?|[.,][0-9]{1,9})) ?%?", text)
    if found:
        figure = Fraction(found[1].replace(",", "."))
        if low <= figure <= high and (figure * 10**decimals).denominator == 1:
            return figure
    if decimals:
        raise Refusal(say("forge.figure", typed=text[:20], low=low, high=high, count=decimals))
    raise Refusal(say("form.number", typed=text[:20], low=low, high=high))


def read_score(typed: object) -> Fraction:
    return read_figure(typed, low=0, high=HIGHEST_SCORE, decimals=1)
