"""Names as people type and paste them."""

import re
import unicodedata
from functools import lru_cache

_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1b\x7f\u200b\ufeff]")


def tidy(text: str) -> str:
    """The text with single spaces, nothing invisible, and one spelling for each accented letter."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    """The same for two spellings of one name, whatever their case, spacing or kind of apostrophe."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())
