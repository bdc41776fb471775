"""`skillkeeper code`"""

import argparse
from contextlib import closing

from skillkeeper.cli.options import add_data_dir, data_folder
from skillkeeper.core import limits
from skillkeeper.server.pairing import Pairings

add_arguments = add_data_dir


def show_code(pairings: Pairings) -> None:
    print(f"Pairing code: {pairings.new_code()}  (good once, for {limits.CODE_SECONDS // 60} minutes)")


def run(args: argparse.Namespace) -> None:
    folder = data_folder(args)
    folder.prepare()
    with closing(Pairings(folder.root)) as pairings:
        show_code(pairings)
