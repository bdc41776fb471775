"""`skillkeeper import`"""

import argparse
from contextlib import closing
from pathlib import Path

from skillkeeper.campaign.campaign import import_campaign
from skillkeeper.cli.options import add_data_dir, data_folder
from skillkeeper.core.errors import Refusal


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="from `skillkeeper export`, or the GM's download")
    parser.add_argument("--replace", action="store_true", help="move the campaign's present ledger to the backups")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> None:
    folder = data_folder(args)
    campaign = import_campaign(args.file.read_bytes(), str(args.file))
    record = campaign.record
    with folder.locked(), closing(campaign.ledger):
        if folder.path(record.id).exists() and not args.replace:
            raise Refusal(f"{record.title} is already here. Add --replace to move its present ledger to the backups.")
        folder.install(record.id, campaign.ledger)
    print(f"Imported {record.title} ({record.id}).")
