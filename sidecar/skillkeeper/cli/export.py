"""`skillkeeper export`"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

from skillkeeper.campaign.campaign import Campaign
from skillkeeper.campaign.history_export import history_csv
from skillkeeper.cli.campaigns import describe
from skillkeeper.cli.options import add_data_dir, data_folder
from skillkeeper.core.errors import Refusal
from skillkeeper.ledger.folder import DataFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("campaign", metavar="CAMPAIGN", help="its id or title, as `skillkeeper campaigns` lists them")
    parser.add_argument("file", type=Path, nargs="?", metavar="FILE", help="a new file (default: standard output)")
    parser.add_argument("--csv", action="store_true", help="write the history, for a spreadsheet")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    folder = data_folder(args)
    campaign_id = _find(folder, args.campaign)
    with folder.reading(campaign_id) as ledger:
        ledger.verify(campaign_id)
        pieces = [history_csv(Campaign(ledger))] if args.csv else map(str.encode, ledger.export())
        if args.file:
            _write_new_file(args.file, pieces)
        else:
            sys.stdout.buffer.writelines(pieces)


def _write_new_file(path: Path, pieces: Iterable[bytes]) -> None:
    file = path.open("xb")
    try:
        with file:
            file.writelines(pieces)
    except BaseException:
        path.unlink()  # Half an export would be taken for a safe copy.
        raise


def _find(folder: DataFolder, name: str) -> str:
    known = folder.campaigns()
    found = (
        [name]
        if name in known
        else [campaign_id for campaign_id in known if describe(folder, campaign_id).get("title") == name]
    )
    if len(found) != 1:
        problem = "More than one campaign is" if found else f"No campaign in {folder.root} is"
        raise Refusal(f"{problem} called {name}. Give an id from `skillkeeper campaigns`.")
    return found[0]
