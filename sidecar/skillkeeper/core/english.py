"""Phrases in English, for the terminal and for exported files."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path

from skillkeeper.core.text import Phrase, Text

PACKAGE = Path(__file__).parents[1]
TIME_FORMATS = {"when": "%Y-%m-%d %H:%M", "date": "%Y-%m-%d"}


@cache
def catalogue() -> dict[str, str]:
    """Every phrase by its key. The module's build joins the same files into its language file."""
    files = PACKAGE.rglob("*.en.json")
    return {key: template for file in files for key, template in json.loads(file.read_bytes()).items()}


def english(text: Text | float | Sequence[Text]) -> str:
    if isinstance(text, str | int | float):
        return str(text)
    if not isinstance(text, Phrase):
        return ", ".join(map(english, text))
    entries = catalogue()
    singular = entries.get(f"{text.key}_one") if text.args.get("count") == 1 else None
    template = singular or entries.get(text.key, text.key)
    return re.sub(r"\{(\w+)\}", lambda found: _argument(found[1], text.args.get(found[1], found[0])), template)


def _argument(name: str, value: Text | float | Sequence[Text]) -> str:
    if name in TIME_FORMATS and isinstance(value, int):
        return datetime.fromtimestamp(value / 1000).strftime(TIME_FORMATS[name])
    return english(value)
