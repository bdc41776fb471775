"""`skillkeeper odds gurps`: the exact chance that each number of skills drops in a downtime."""

import argparse

from skillkeeper.core.english import english
from skillkeeper.core.errors import Refusal
from skillkeeper.core.lengths import MOST_DAYS
from skillkeeper.core.text import percent, say
from skillkeeper.games.gurps.rules.records import Settings
from skillkeeper.games.gurps.rules.roll import HIGHEST_CAP, NO_CAP, drop_odds
from skillkeeper.games.gurps.rules.target import Target
from skillkeeper.games.odds_options import check_range

_RANGES = {"base": (0, 999), "skills": (1, 100_000), "days": (0, MOST_DAYS), "bonus": (-999, 999)}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--base", type=int, required=True, metavar="N", help="DX, IQ or whatever else is rolled against"
    )
    parser.add_argument("--skills", type=int, required=True, metavar="N", help="at-risk skills in the group")
    parser.add_argument("--days", type=int, required=True, metavar="N", help="length of the downtime")
    parser.add_argument("--bonus", type=int, default=0, metavar="N", help="memory, Talent and other modifiers together")
    parser.add_argument("--most-losses", type=int, metavar="N", help="the most skills that one roll can lower")
    parser.add_argument("--better-row", action="store_true", help="between rows of the count table, take the better")
    parser.add_argument("--yearly", action="store_true", help="after the first year, -1 a year and not -1 a month")


def run(args: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    for option, (low, high) in _RANGES.items():
        check_range(f"--{option}", getattr(args, option), low, high)
    if args.most_losses is not None and not 1 <= args.most_losses <= HIGHEST_CAP:
        raise Refusal(say("gurps.odds.cap", high=HIGHEST_CAP))
    settings = Settings(
        between_rows="better" if args.better_row else "worse", long_downtime="yearly" if args.yearly else "monthly"
    )
    target = Target(args.base, say("gurps.odds.base"), args.skills, args.skills, "none", 0, args.bonus, settings)
    drops = drop_odds(target.after(args.days), args.skills, args.most_losses or NO_CAP)
    lines = [english(target.working(args.days))]
    lines += [
        english(say("gurps.odds.drops", chance=percent(chance).rjust(5), count=count))
        for count, chance in enumerate(drops)
        if chance
    ]
    return {"target": target.after(args.days), "drops": drops}, lines
