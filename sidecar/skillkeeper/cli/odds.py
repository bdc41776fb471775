"""`skillkeeper odds`. A game has a form of this command if its folder has a module `odds_command`."""

import argparse
import json
from importlib import import_module
from importlib.util import find_spec

from skillkeeper.games.registry import GAMES


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(dest="rule_set", required=True)
    for name, registered in GAMES.items():
        if find_spec(f"{registered.package}.odds_command"):
            module = import_module(f"{registered.package}.odds_command")
            command = games.add_parser(name)
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print JSON")
            command.set_defaults(odds=module.run)


def run(args: argparse.Namespace) -> None:
    document, lines = args.odds(args)
    print(json.dumps(document) if args.json else "\n".join(lines))
