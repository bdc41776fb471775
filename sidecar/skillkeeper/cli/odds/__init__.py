"""`skillkeeper odds`. Each module of this package is one rule set's form of the command."""

import argparse
import json
from importlib import import_module
from pkgutil import iter_modules


def add_arguments(parser: argparse.ArgumentParser) -> None:
    rule_sets = parser.add_subparsers(dest="rule_set", required=True)
    for found in iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        command = rule_sets.add_parser(found.name.replace("_", "-"))
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print JSON")
        command.set_defaults(odds=module.run)


def run(args: argparse.Namespace) -> None:
    document, lines = args.odds(args)
    print(json.dumps(document) if args.json else "\n".join(lines))
