"""`skillkeeper odds future-perfect`: the sessions that a skill needs for its next die."""

import argparse
from fractions import Fraction

from skillkeeper.core.english import english
from skillkeeper.core.errors import Refusal
from skillkeeper.core.text import say
from skillkeeper.games.future_perfect.rules import costs
from skillkeeper.games.future_perfect.rules.awards import IXP_AWARDS
from skillkeeper.games.odds_options import check_range

_LEAST_PACE, _MOST_PACE = 0.01, 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--die", type=int, required=True, metavar="N", help="the skill's sides; 0 is untrained")
    parser.add_argument("--attribute", type=int, required=True, metavar="N", help="the linked attribute's sides")
    parser.add_argument("--ixp", type=int, default=0, metavar="N", help="the IXP that it holds (default: 0)")
    parser.add_argument(
        "--per-session",
        type=float,
        default=IXP_AWARDS["success"],
        metavar="N",
        help="the IXP that it earns in a session (default: %(default)s, for a success)",
    )
    parser.add_argument(
        "--cost-percent",
        type=int,
        default=costs.AS_WRITTEN,
        metavar="N",
        help="the percentage of the written cost that the campaign charges (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> tuple[dict[str, object], list[str]]:
    for option, value, dice in ("--die", args.die, (0, *costs.DICE)), ("--attribute", args.attribute, costs.DICE):
        if value not in dice:
            raise Refusal(say("future-perfect.odds.die", option=option, dice=[str(die) for die in dice]))
    if args.ixp < 0:
        raise Refusal(say("future-perfect.odds.ixp"))
    check_range("--per-session", args.per_session, _LEAST_PACE, _MOST_PACE)
    check_range("--cost-percent", args.cost_percent, costs.LEAST_PERCENT, costs.MOST_PERCENT)
    die = costs.next_die(args.die)
    if die is None:
        return {"next_die": None, "cost": None, "sessions": None}, [english(say("future-perfect.why.d12"))]
    written = costs.skill_cost(die, args.attribute)
    cost = costs.scaled(written, args.cost_percent)
    # By way of its digits, because the float nearest to 0.1 is not a tenth.
    sessions = costs.sessions_to_earn(cost, args.ixp, Fraction(str(args.per_session)))
    lines = [say("future-perfect.odds.cost", die=die, cost=cost, ixp=args.ixp)]
    if costs.is_doubled(die, args.attribute):
        lines.append(say("future-perfect.odds.doubled", attribute=args.attribute))
    if args.cost_percent != costs.AS_WRITTEN:
        lines.append(say("future-perfect.odds.scaled", percent=args.cost_percent, written=written))
    lines.append(say("future-perfect.odds.sessions", count=sessions, pace=f"{args.per_session:g}"))
    return {"next_die": die, "cost": cost, "sessions": sessions}, [english(line) for line in lines]
