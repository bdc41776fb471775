"""Options that several commands share."""

import argparse
from pathlib import Path

from skillkeeper.ledger.folder import DataFolder


def add_data_dir(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data-dir", type=Path, metavar="D", help="where campaigns are kept (default: your user data)")


def data_folder(args: argparse.Namespace) -> DataFolder:
    if args.data_dir:
        return DataFolder(args.data_dir.expanduser())
    from platformdirs import user_data_path

    return DataFolder(user_data_path("skillkeeper", appauthor=False))
