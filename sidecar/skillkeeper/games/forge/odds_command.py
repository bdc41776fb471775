"""`skillkeeper odds forge`: what a number of credits comes to."""

import argparse
from typing import get_args

from skillkeeper.core import limits
from skillkeeper.core.english import english
from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import percent, say
from skillkeeper.games.forge.rules.growth import HIGHEST_LEVEL, LARGEST_FORMULA_VALUE, TOP_BASE, Ladder, Rank
from skillkeeper.games.forge.rules.odds import spread
from skillkeeper.games.forge.rules.records import MOST_GAIN, Penalty


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--base", type=int, required=True, help="the skill's present base")
    parser.add_argument("--credits", type=int, required=True, help="how many credits are rolled")
    parser.add_argument("--level", type=int, help="the present level of a leveled skill")
    parser.add_argument("--formula-value", type=int, help="what its base formula comes to; needed with --level")
    parser.add_argument("--max-level", type=int, help="its maximum level, if it has one")
    parser.add_argument("--gain", type=int, help="what a good roll adds to its base (default: 1)")
    parser.add_argument("--penalty", choices=get_args(Penalty), help="what costs 4 each (default: levels_gained)")


def run(args: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    leveled = args.level is not None
    _check(args, leveled)
    ladder = Ladder(
        leveled, args.gain or 1, args.penalty or "levels_gained", args.formula_value, args.max_level or HIGHEST_LEVEL
    )
    odds = spread(ladder, Rank(args.level or 1, args.base), args.credits, negligible=0)
    results = list(zip(odds.ranks, odds.chances, strict=True))
    first, last = odds.middle(0.999)
    lines = [
        f"{f'Level {rank.level}, ' if leveled else ''}base {rank.base:>3}: {percent(chance):>4}".capitalize()
        for rank, chance in results[first : last + 1]
    ]
    if leveled:
        lines.append(english(say("forge.odds.level", chance=percent(odds.chance_above(args.level)))))
    listed = [{"level": rank.level if leveled else None, "base": rank.base, "p": chance} for rank, chance in results]
    return {"results": listed}, lines


def _check(args: argparse.Namespace, leveled: bool) -> None:
    if leveled and args.formula_value is None:
        raise Refusal(say("forge.odds.needs", given="--level", needed="--formula-value"))
    for name in ("formula_value", "max_level", "gain", "penalty"):
        if not leveled and getattr(args, name) is not None:
            raise Refusal(say("forge.odds.needs", given=_option(name), needed="--level"))
    ranges = {
        "base": (0 if leveled else 1, TOP_BASE),
        "credits": (0, limits.CREDITS_PER_STEP),
        "level": (1, HIGHEST_LEVEL),
        "formula_value": (-LARGEST_FORMULA_VALUE, LARGEST_FORMULA_VALUE),
        "max_level": (1, HIGHEST_LEVEL),
        "gain": (1, MOST_GAIN),
    }
    for name, (low, high) in ranges.items():
        value = getattr(args, name)
        if value is not None and not low <= value <= high:
            cause = say("form.number", typed=str(value)[:20], low=low, high=high)
            raise Refusal(say("form.error", label=_option(name), cause=cause))


def _option(name: str) -> str:
    return f"--{name.replace('_', '-')}"
