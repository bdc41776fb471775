"""Formulas of characteristics, computed over exact fractions and rounded down once, at the end."""

import ast
import math
import operator
import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from simpleeval import SimpleEval

from skillkeeper.core import limits
from skillkeeper.core.errors import Refusal
from skillkeeper.core.names import tidy
from skillkeeper.core.text import say
from skillkeeper.games.forge.rules.growth import LARGEST_FORMULA_VALUE
from skillkeeper.games.forge.rules.records import Characteristic

FUNCTIONS = {"min": min, "max": max}
RESERVED_WORDS = {*FUNCTIONS, "x"}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_SIGNS = {sign: sign for sign in "+-*/(),"} | {"x": "*", "×": "*", "÷": "/", "−": "-", "–": "-", ";": ","}
_LETTER = r"[^\W\d_]"


@dataclass(frozen=True, eq=False)
class Formula:
    tree: ast.expr
    numbers: dict[str, Fraction]  # By their names in the tree, as are the characteristics.
    characteristics: dict[str, Characteristic]

    def value(self, scores: Mapping[str, Fraction]) -> int:
        """`scores` are by characteristic id. Raises `Refusal` where the formula has no value for them."""
        missing = {used.name: None for used in self.characteristics.values() if used.id not in scores}
        if missing:
            raise Refusal(say("forge.formula.noScore", names=list(missing)))
        return _evaluate(self, tuple(scores[used.id] for used in self.characteristics.values()))


@lru_cache(maxsize=8192)
def _evaluate(formula: Formula, scores: tuple[Fraction, ...]) -> int:
    """Kept, because a sheet is read far more often than its characteristics change."""
    names = formula.numbers | dict(zip(formula.characteristics, scores, strict=True))
    try:
        exact: Fraction = SimpleEval(_OPERATORS, FUNCTIONS, names).eval("", formula.tree)
    except ZeroDivisionError:
        raise Refusal(say("forge.formula.zero")) from None
    if abs(exact) > LARGEST_FORMULA_VALUE:
        raise Refusal(say("forge.formula.tooLarge", most=LARGEST_FORMULA_VALUE))
    return math.floor(exact)


class FormulaReader:
    """Reads the formulas of one list of characteristics. Get one from `reader_for`, which keeps what it has parsed."""

    def __init__(self, characteristics: tuple[Characteristic, ...]) -> None:
        self._characteristics = characteristics
        self._words = sorted(
            (
                (word, characteristic)
                for characteristic in characteristics
                for word in (characteristic.name, characteristic.abbreviation)
                if word
            ),
            key=lambda entry: -len(entry[0]),
        )
        # Each word has a group of its own, since a match that ignores case cannot always be looked up by lowering it.
        words = "|".join(f"(?P<word{index}>{re.escape(word)})" for index, (word, _) in enumerate(self._words)) or "(?!)"
        any_word = re.sub(r"\?P<word\d+>", "?:", words)
        self._token = re.compile(
            rf"(?P<number>[0-9]+(?:[.,][0-9]+)?|\.[0-9]+)"
            rf"|(?:{words})(?=x?(?!{_LETTER}))"
            rf"|(?P<function>(?:{'|'.join(FUNCTIONS)})(?!{_LETTER}))"
            rf"|(?P<sign>x(?={any_word}|(?!{_LETTER}))|[^\w\s])"
            rf"|(?P<unknown>\w+)",
            re.IGNORECASE,
        )
        self.parse = lru_cache(maxsize=2048)(self._parse)

    def check(self, text: str) -> str:
        """The formula as it is stored, or a `Refusal` with the cause. An empty one is allowed."""
        text = tidy(text).removeprefix("=").strip()
        # A spreadsheet shows a plain base as a percentage.
        text = re.sub(r"^([0-9.,]+) ?%$", r"\1", text)
        if text:
            # Scores that no sum or difference cancels, so that only a fault of the formula's own shows.
            self.parse(text).value({c.id: 5 + Fraction(n * n + 1, 211) for n, c in enumerate(self._characteristics)})
        return self._token.sub(lambda token: token[0].replace(",", ".") if token["number"] else token[0], text)

    def renamed(self, text: str, renamed: Mapping[str, Characteristic]) -> str:
        """The formula in the new names of the characteristics, which are given by id."""

        def reword(token: re.Match[str]) -> str:
            old = self._characteristic(token)
            if old is None or renamed.get(old.id, old) == old:
                return token[0]
            new = renamed[old.id]
            return new.name if token[0].casefold() == old.name.casefold() else new.abbreviation or new.name

        return self._token.sub(reword, text)

    def _characteristic(self, token: re.Match[str]) -> Characteristic | None:
        group = token.lastgroup or ""
        return self._words[int(group.removeprefix("word"))][1] if group.startswith("word") else None

    def _parse(self, text: str) -> Formula:
        if len(text) > limits.FORMULA_CHARACTERS:
            raise Refusal(say("form.tooLong", most=limits.FORMULA_CHARACTERS))
        tokens = list(self._token.finditer(text))
        commas_separate = ";" not in text and any(token.lastgroup == "function" for token in tokens)
        numbers: dict[str, Fraction] = {}
        characteristics: dict[str, Characteristic] = {}
        # Python sees only signs and made-up names: never a user's own text, and no number that it would make a float.
        source: list[str] = []
        for token in tokens:
            typed, name = token[0], f"v{len(source)}"
            if used := self._characteristic(token):
                characteristics[name] = used
            elif token.lastgroup == "number":
                if "," in typed and commas_separate:
                    raise Refusal(say("forge.formula.comma", typed=typed))
                numbers[name] = Fraction(typed.replace(",", "."))
            elif typed.lower() in FUNCTIONS:
                name = typed.lower()
            elif typed.lower() in _SIGNS:
                name = _SIGNS[typed.lower()]
            elif token.lastgroup == "sign":
                raise Refusal(say("forge.formula.sign", typed=typed))
            else:
                known = [characteristic.name for characteristic in self._characteristics]
                raise Refusal(say("forge.formula.unknown", typed=typed, known=known))
            source.append(name)
        if source.count("(") != source.count(")"):
            raise Refusal(say("forge.formula.brackets"))
        try:
            tree = ast.parse(" ".join(source), mode="eval").body
        except SyntaxError:
            raise Refusal(say("forge.formula.shape")) from None
        _check_shape(tree)
        return Formula(tree, numbers, characteristics)


def _check_shape(node: ast.expr) -> None:
    match node:
        case ast.BinOp(left, _, right):
            parts = [left, right]
        case ast.UnaryOp(_, operand):
            parts = [operand]
        case ast.Call(ast.Name(name), parts) if name in FUNCTIONS and len(parts) > 1:
            pass
        case ast.Call(ast.Name(name)) | ast.Name(name) if name in FUNCTIONS:
            raise Refusal(say("forge.formula.function", name=name))
        case ast.Name():
            parts = []
        case _:
            raise Refusal(say("forge.formula.shape"))
    for part in parts:
        _check_shape(part)


@lru_cache(maxsize=32)
def reader_for(characteristics: tuple[Characteristic, ...]) -> FormulaReader:
    return FormulaReader(characteristics)
