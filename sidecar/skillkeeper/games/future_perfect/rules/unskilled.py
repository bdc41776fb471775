"""Knows the placeholder item that a sheet may hold for every untrained attempt. It is no skill."""

import unicodedata
from functools import lru_cache

from skillkeeper.games.future_perfect.rules.skill_list import skill_key


@lru_cache(maxsize=4096)
def _plain_key(name: str) -> str:
    """Without accents, which people leave out as often as not."""
    return "".join(
        letter for letter in unicodedata.normalize("NFKD", skill_key(name)) if not unicodedata.combining(letter)
    )


# The item is made by hand or by a translation, so these are the usual words, and no official list.
_NAMES = {
    "English": ("unskilled", "unskilled attempt", "untrained"),
    "German": ("untrainiert", "ungeübt", "ungelernt"),
    "French": ("non entraîné", "non qualifié", "sans compétence", "inexpérimenté"),
    "Spanish": ("desentrenada", "desentrenado", "sin entrenar", "sin entrenamiento", "no entrenada", "sin habilidad"),
    "Portuguese": ("sem perícia", "sem treinamento", "não treinado", "não treinada", "destreinado"),
    "Italian": ("non addestrato", "senza addestramento", "senza abilità", "inesperto"),
    "Dutch": ("ongetraind", "ongeoefend"),
    "Polish": ("niewyszkolony", "niewytrenowany", "bez umiejętności"),
    "Russian": ("без навыка", "неумелая попытка", "необученный"),
    "Chinese": ("未受训", "无技能"),
    "Japanese": ("技能なし", "未習得"),
}
_KEYS = frozenset(_plain_key(name) for names in _NAMES.values() for name in names)


def means_unskilled(name: str) -> bool:
    return _plain_key(name) in _KEYS


def mentions_unskilled(name: str) -> bool:
    """As "Untrainierter Versuch" does. A true skill's name might too, so this needs the placeholder's die beside it."""
    key = _plain_key(name)
    return any(word in key for word in _KEYS)
